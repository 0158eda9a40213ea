"""What the commentary must say. These are the only figures that it may cite."""

from collections.abc import Sequence
from decimal import Decimal

from agents.fields import Values
from agents.skills.pages.asides import is_aside
from agents.skills.variances.fields import COST, INCOME, amount

MOST_NAMED = 3
LONGEST_NAME = 6  # words


def total(lines: Sequence[Values], kind: str, name: str) -> Decimal:
    return sum((amount(line, name) or Decimal(0) for line in lines if line["kind"] == kind), Decimal("0.00"))


def gap(line: Values) -> Decimal:
    """Spending with no budget is all overspend. With no actual figure, nothing is known."""
    actual = amount(line, "actual")
    return Decimal(0) if actual is None else actual - (amount(line, "budget") or 0)


def points_for(lines: Sequence[Values], sign: str) -> tuple[str, ...]:
    def money(value: Decimal) -> str:
        return f"{sign} {abs(value):,}" if sign.isalpha() else f"{sign}{abs(value):,}"

    def against(value: Decimal) -> str:
        return f"{money(value)} {'over' if value > 0 else 'under'} budget" if value else "on budget"

    points = []
    for kind, subject in ((INCOME, "Total income was"), (COST, "Total costs were")):
        own = [line for line in lines if line["kind"] == kind]
        if len(own) > 1 and all(line["actual"] is not None for line in own):
            points.append(f"{subject} {against(sum(map(gap, own), Decimal(0)))}.")
    for line in sorted(filter(gap, lines), key=lambda line: -abs(gap(line)))[:MOST_NAMED]:
        name = line["line"] or ""
        name = "One line" if len(name.split()) > LONGEST_NAME or is_aside(name, ()) else name
        is_budgeted = amount(line, "budget")
        points.append(
            f"{name} was {against(gap(line)) if is_budgeted else money(gap(line)) + ', with no budget'}."
        )
    return tuple(points) or ("No line differs from its budget.",)
