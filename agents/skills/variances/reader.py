"""Sets one file of actual figures against its own budget, or against the one that the owner keeps."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from agents.documents.document import Document, UnreadableError
from agents.llm.prompt import Model
from agents.skills.skill import Brief, Line, Need, Reading, Reference
from agents.skills.variances.books import Book, book_of
from agents.skills.variances.columns import COLUMNS, Scope, Side
from agents.skills.variances.commentary import points_for
from agents.skills.variances.fields import COST, INCOME, line_of
from agents.skills.variances.kinds import guess_kinds, kind_by_name
from agents.skills.variances.months import spell
from agents.skills.variances.pairing import Pair, pairs_of
from agents.skills.variances.periods import period_of
from agents.tables import find_tables, tables_in
from office.wording import count

MOST_LINES = 500
MOST_WARNINGS = 5
FAR_APART = 2  # times; a budget and actuals that differ by more are probably for different periods

NO_FIGURES = "It holds no actual figures to set against a budget."
NO_BUDGET = "It has no budget in it. Add your budget on the agent’s page, and give it this again."
_COMPARES = re.compile(r"variance|actual|over budget", re.IGNORECASE)


@lru_cache(maxsize=4)
def budget_in(reference: Reference) -> Book:
    book = book_of(tables_in(reference, COLUMNS), reference.name, Side.BUDGET)
    if all(figure.value is None for figure in book.on(Side.BUDGET)):
        raise UnreadableError("No budget was found in this. Head its figures “Budget”, or with their months.")
    return book


def _describe(reference: Reference) -> str:
    figures = budget_in(reference).on(Side.BUDGET)
    months = spell(dict.fromkeys(figure.month for figure in figures if figure.month))
    return f"It has {count(len(pairs_of(figures, ())), 'line')}{months and f', for {months}'}."


BUDGET = Need(
    name="budget",
    label="Budget",
    hint="A line for each category, with one figure or one a month. A file with its own budget needs none.",
    describe=_describe,
    optional=True,
)


def read_variances(document: Document, brief: Brief, model: Model) -> Reading:
    try:
        actuals = book_of(find_tables(document, COLUMNS), document.name, Side.ACTUAL)
        if all(figure.value is None for figure in actuals.on(Side.ACTUAL)):
            is_a_report = actuals.on(Side.BUDGET) and _COMPARES.search(document.text)
            return Reading(values={}, left_out=NO_FIGURES, unsure=("actual",) if is_a_report else ())
        if actuals.on(Side.BUDGET):
            return _compared(actuals, actuals, brief, model)
        if BUDGET.name not in brief.references:
            raise UnreadableError(NO_BUDGET)
        return _compared(actuals, budget_in(brief.references[BUDGET.name]), brief, model)
    except UnreadableError as error:
        return Reading(values={}, left_out=str(error), unsure=("actual",))


def _compared(actuals: Book, budget: Book, brief: Brief, model: Model) -> Reading:
    period = period_of(actuals, budget)
    pairs = pairs_of(period.budget, actuals.on(Side.ACTUAL))
    pairs = [pair for pair in pairs if any(f.value is not None or f.doubt for f in pair.figures)]
    if len(pairs) > MOST_LINES:
        raise UnreadableError(
            f"It has more than {MOST_LINES} lines. Give each row a category from the budget."
        )
    if not any(pair.on(Side.BUDGET) and pair.on(Side.ACTUAL) for pair in pairs):
        raise UnreadableError(
            "None of its lines is in the budget. It needs a column of the budget’s categories."
        )

    kinds = {pair: _kind(pair) for pair in pairs}
    signs = {(side, kind): _sign(kinds, side, kind) for side in Side for kind in (INCOME, COST)}
    for pair in (pair for pair in pairs if not kinds[pair]):
        kinds[pair] = _kind_by_sign(pair, signs)
    guesses = guess_kinds([pair.name for pair in pairs if not kinds[pair]], brief, model)
    has_strays = any(not pair.on(Side.BUDGET) for pair in pairs)

    lines: list[Line] = []
    warnings: list[str] = []
    for pair in pairs:
        kind = kinds[pair] or guesses[pair.name]
        planned, real = ((total := pair.total(side)) and total * signs[side, kind] for side in Side)
        doubts = _doubts(pair, is_guessed=not kinds[pair])
        if actuals.is_a_list and not pair.on(Side.ACTUAL):
            real = Decimal(0)
            if has_strays:
                doubts[f"Nothing is listed for “{pair.name}”, unless it is under another name."] = "actual"
        for side, value in zip(Side, (planned, real), strict=True):
            if value is None and side not in doubts.values():
                doubts[f"“{pair.name}” has no {side} figure."] = side.value
        unsure = (*dict.fromkeys(doubts.values()), "verdict") if doubts else ()
        lines.append(Line(values=line_of(pair.name, kind, planned, real), unsure=unsure))
        warnings += doubts
    overall = [doubt for doubt in (*actuals.doubts, *budget.doubts, period.doubt) if doubt]
    if budget is not actuals and not overall and _may_differ_in_length(pairs):
        overall = ["The figures are so far from the budget that they may be for different periods."]
    if overall:
        doubted = (dict.fromkeys((*line.unsure, "budget", "verdict")) for line in lines)
        lines = [
            Line(values=line.values, unsure=tuple(names)) for line, names in zip(lines, doubted, strict=True)
        ]
    return Reading(
        values={"period": period.name or None},
        lines=tuple(lines),
        points=points_for([line.values for line in lines], actuals.sign or budget.sign),
        warning=" ".join(list(dict.fromkeys([*overall, *warnings]))[:MOST_WARNINGS]),
    )


def _kind(pair: Pair) -> str:
    return next((figure.kind for figure in pair.figures if figure.kind), "") or kind_by_name(pair.name)


def _sign(kinds: dict[Pair, str], side: Side, kind: str) -> int:
    """A bank writes costs with a minus, and some ledgers write income with one."""
    totals = [pair.total(side) or 0 for pair, known in kinds.items() if known == kind]
    totals = totals or [pair.total(side) or 0 for pair, known in kinds.items() if not known and kind == COST]
    return -1 if sum(totals) < 0 else 1


def _kind_by_sign(pair: Pair, signs: dict[tuple[Side, str], int]) -> str:
    for side in Side:
        if signs[side, INCOME] != signs[side, COST] and (total := pair.total(side)):
            return INCOME if total * signs[side, INCOME] > 0 else COST
    return ""


def _doubts(pair: Pair, *, is_guessed: bool) -> dict[str, str]:
    """Each reason for a person to look, with the field that it bears on."""
    doubts = {figure.doubt: figure.side.value for figure in pair.figures if figure.doubt}
    if is_guessed:
        doubts[f"Nothing says whether “{pair.name}” is income or a cost."] = "kind"
    if pair.also_called:
        doubts[f"“{pair.also_called}” was taken to be “{pair.name}”."] = "actual"
    for side in Side:
        places = {(figure.row.table, figure.month) for figure in pair.on(side)}
        if len(places) > len({month for _, month in places}):
            doubts[f"“{pair.name}” is in more than one table, and they were added together."] = side.value
    return doubts


def _may_differ_in_length(pairs: Sequence[Pair]) -> bool:
    if any(f.month or f.scope is Scope.A_MONTH for pair in pairs for f in pair.on(Side.BUDGET)):
        return False
    low, high = sorted(sum(abs(pair.total(side) or Decimal(0)) for pair in pairs) for side in Side)
    return high > FAR_APART * low
