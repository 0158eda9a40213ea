"""What a variance reporter hands back."""

from decimal import Decimal

from agents.fields import Field, FieldType, Formula, Values
from agents.values.amounts import canonical

INCOME, COST = "income", "cost"
FAVOURABLE, ADVERSE, ON_BUDGET = "favourable", "adverse", "on_budget"

FIELDS = (
    Field(name="period", label="Period", type=FieldType.TEXT),
    Field(name="line", label="Line", type=FieldType.TEXT, per_line=True),
    Field(name="kind", label="Income or cost", type=FieldType.CHOICE, choices=(INCOME, COST), per_line=True),
    Field(name="budget", label="Budget", type=FieldType.MONEY, per_line=True),
    Field(name="actual", label="Actual", type=FieldType.MONEY, per_line=True),
    Field(
        name="variance",
        label="Variance",
        type=FieldType.MONEY,
        per_line=True,
        formula=Formula(how="difference", of=("actual", "budget")),
    ),
    Field(
        name="verdict",
        label="Verdict",
        type=FieldType.CHOICE,
        choices=(FAVOURABLE, ADVERSE, ON_BUDGET),
        per_line=True,
    ),
    Field(name="comment", label="Commentary", type=FieldType.COMMENT),
)


def line_of(name: str, kind: str, budget: Decimal | None, actual: Decimal | None) -> Values:
    planned, real = (None if amount is None else canonical(amount) for amount in (budget, actual))
    variance = Decimal(real) - Decimal(planned) if planned and real else None
    return {
        "line": name,
        "kind": kind,
        "budget": planned,
        "actual": real,
        "variance": None if variance is None else canonical(variance),
        "verdict": None if variance is None else verdict_on(kind, variance),
    }


def amount(line: Values, name: str) -> Decimal | None:
    return None if (value := line.get(name)) is None else Decimal(value)


def verdict_on(kind: str | None, variance: Decimal) -> str:
    if not variance:
        return ON_BUDGET
    return FAVOURABLE if (variance > 0) == (kind == INCOME) else ADVERSE
