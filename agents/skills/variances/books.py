"""Every figure in a budget or a set of actuals, with the line and the month that it belongs to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import accumulate

from agents.documents.document import UnreadableError
from agents.skills.pages.asides import is_aside
from agents.skills.variances.columns import Scope, Side, Source, scope_named, side_named, sources_in
from agents.skills.variances.fields import COST
from agents.skills.variances.kinds import kind_stated
from agents.skills.variances.months import Month, month_of, span_of
from agents.tables import AmbiguousError, Row, Table
from agents.tables.figures import values_of
from agents.tables.headings import mentions, plain
from agents.values.currencies import find_currencies

LONGEST_NAME = 80
NO_NAME = "No category"
TOTAL = re.compile(r"^(?:grand |sub-? ?)?totals?\b|\b(?:sub-? ?)?totals?:?$", re.IGNORECASE)
RESULT = re.compile(
    r"(?:(?:gross|net|operating|trading) )?(?:profit|loss|surplus|deficit|margin|ebitda?)\b(?! shar).*"
    r"|net(?: (?:\w+ )?(?:income|result|position|cash ?flow|earnings))?|(?:opening |closing )?balance.*|.*%",
    re.IGNORECASE,
)
_IN_THOUSANDS = re.compile(r"(?<![\d,.])(?<!\d )000s?\b|[£$€]k\b|\bthousands\b", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    name: str
    code: str
    kind: str  # as its table gives it; often empty
    side: Side
    value: Decimal | None  # None for an empty cell, and for one that is no number
    month: Month | None
    scope: Scope
    row: Row
    doubt: str = ""


@dataclass
class Book:
    figures: list[Figure] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # about every line
    undated: str = ""  # why some figure's month is not known
    is_a_list: bool = False  # of transactions, in which a line that is absent came to nothing
    sign: str = ""

    def on(self, side: Side) -> list[Figure]:
        return [figure for figure in self.figures if figure.side is side]

    @property
    def span(self) -> list[Month]:
        return next(filter(None, map(span_of, self.titles)), [])


def book_of(tables: Sequence[Table], name: str, unmarked: Side) -> Book:
    """Raises AmbiguousError rather than guess at a figure."""
    book = Book()
    for table in tables:
        titles = [table.sheet, *(title for title in table.titles if not is_aside(title, Side))]
        named = [side_named(title) for title in titles]
        sources, doubt = sources_in(table, next(filter(None, named[:2]), unmarked))
        if not sources:
            continue
        sources = _without_comparisons(sources, titles)
        if any(map(_IN_THOUSANDS.search, [*titles, *table.headings.values()])):
            book.doubts.append("Some figures seem to be in thousands. They were taken as they are written.")
        book.titles += titles
        book.doubts += [doubt] * bool(doubt)
        book.figures += _figures(table, sources, book)
        written = [cell for row in table.every_row[:5] for cell in row.cells.values() if values_of(cell)]
        signs = find_currencies(" ".join([*table.headings.values(), *written]))
        book.sign = book.sign or (signs[0].text if signs else "")
    book.titles.append(name.replace("_", " "))
    return book


def _without_comparisons(sources: list[Source], titles: list[str]) -> list[Source]:
    """A report for one month may show earlier ones beside it, which are not to be added to it."""
    said = next((span_of(title) for title in titles if mentions(title, "month ended", "month ending")), [])
    own = [source for source in sources if not source.month or any(map(source.month.is_, said))]
    return own if any(source.month for source in own) else sources


def _figures(table: Table, sources: list[Source], book: Book) -> Iterator[Figure]:
    table = _outdented(table)
    named_at = _name_column(table, sources)
    of_table = kind_stated(table.headings.get(named_at, "")) or kind_stated(table.sheet)
    of_table = of_table or next(filter(None, map(kind_stated, reversed(table.titles))), "")
    titled = scope_named(" ".join(table.titles))
    of_sheet = month_of(table.sheet)
    book.is_a_list |= _is_a_list(table)
    entries = list(_entries(table, sources, named_at, of_table))
    accounts = _accounts_above(table)
    subtotals = set() if _is_a_list(table) else set(_unmarked_totals([row for row, *_ in entries], sources))
    for at, (row, kind, doubts) in enumerate(entries):
        name = (accounts.get(row.line) or row.text(named_at))[:LONGEST_NAME] or NO_NAME
        if at in subtotals:
            doubts = {source.at: f"“{name}” may be a total of the lines above it." for source in sources}
        dated = _month(row, book) if "date" in table.columns else of_sheet
        side = next((side for side in Side if row.text("kind").casefold() == side), None)
        for source in sources:
            value, doubt = _value(row, source)
            scope = source.scope or (titled if source.side is Side.BUDGET else Scope.UNSAID)
            stated = kind_stated(row.text("kind")) or kind
            month, doubt = source.month or dated, doubt or doubts.get(source.at, "")
            yield Figure(name, row.text("code"), stated, side or source.side, value, month, scope, row, doubt)


def _accounts_above(table: Table) -> dict[int, str]:
    """By each row's line. A ledger has no column for the account, and lists its transactions under each."""
    heading = plain(table.headings.get(table.position("line"), ""))
    if heading not in ("", "description", "name") or not _is_a_list(table):
        return {}
    accounts, account = {}, ""
    for row in table.every_row:
        first, *others = row.cells.values()
        account = account if others else first
        accounts[row.line] = account
    totals = {plain(cell) for row in table.every_row if TOTAL.search(cell := next(iter(row.cells.values())))}
    totalled = {total.removeprefix("total ").removeprefix("for ") for total in totals}
    return {line: account for line, account in accounts.items() if plain(account) in totalled}


def _unmarked_totals(rows: list[Row], sources: list[Source]) -> Iterator[int]:
    """The place of each row that is, in two or more columns that differ, the sum of some just above it."""
    seen: dict[tuple[Decimal, ...], int] = {}
    running = tuple(Decimal(0) for _ in sources)
    for at, row in enumerate(rows):
        values = [_value(row, source)[0] or Decimal(0) for source in sources]
        start = seen.get(tuple(total - value for total, value in zip(running, values, strict=True)), at)
        if at - start > 1 and len(set(values) - {0}) > 1:
            yield at
        seen[running] = at
        running = tuple(total + value for total, value in zip(running, values, strict=True))


def _outdented(table: Table) -> Table:
    """Some programs indent a sub-account by moving its name along, through columns with no headings."""
    edge = min(table.headings)
    names = [[at for at in row.cells if at < edge] for row in table.every_row]
    if edge < 2 or any(len(row) > 1 for row in names):
        return table
    moved = (
        replace(row, cells={at * (at >= edge): cell for at, cell in row.cells.items()})
        for row in table.every_row
    )
    return replace(table, every_row=list(moved))


def _is_a_list(table: Table) -> bool:
    return mentions(table.headings.get(table.position("date"), ""), "date")


def _name_column(table: Table, sources: list[Source]) -> int:
    """The names often have no heading. They are then in the column with the most words."""
    taken = {source.at for source in sources} | {table.position("date"), table.position("code")}
    rows = table.rows[:200]
    worded = Counter(
        at for row in rows for at, cell in row.cells.items() if at not in taken and not values_of(cell)
    )
    headed = table.position("line")
    if 2 * worded[headed] > len(rows):
        return headed
    return min(worded, key=lambda at: (-worded[at], at == table.position("kind"), at), default=headed)


def _entries(
    table: Table, sources: list[Source], named_at: int, of_table: str
) -> Iterator[tuple[Row, str, dict[int, str]]]:
    """Each row with figures of its own, its kind, and what is wrong with any total that it is part of."""
    entries: list[Row] = []
    kinds: list[str] = []
    doubts: list[dict[int, str]] = []
    starts, kind, is_titled = [0], of_table, True
    for row in table.every_row:
        words = [cell for at, cell in row.cells.items() if at <= max(named_at, 0)]
        total = next((cell for cell in words if TOTAL.search(cell)), "" if words else "Total")
        is_blank = not any(row.text(source.at) for source in sources)
        if is_blank and _is_a_list(table) and row.text("date") and row.text(named_at):
            entries.append(row)
            kinds.append(kind)
            doubts.append({source.at: f"{row.place} has no amount." for source in sources})
        elif is_blank and not (words and total):
            stated = kind_stated(" ".join(words))
            kind, is_titled = stated or kind, is_titled and not stated
            starts.append(len(entries))
        elif total:
            wrong = {s.at: _disagreement(row, s, entries, starts) for s in sources if len(starts) < 200}
            if not words and any(wrong.values()):  # it is a line with no name after all
                entries.append(row)
                kinds.append(kind)
                doubts.append({})
                continue
            stated = kind_stated(total)
            for at in range(
                max((start for start in starts if start < len(entries)), default=0), len(entries)
            ):
                doubts[at] |= {column: doubt for column, doubt in wrong.items() if doubt}
                kinds[at] = (stated or kinds[at]) if is_titled else kinds[at]
            if stated:  # what follows the income is costs, unless it says otherwise
                kind = COST
            starts.append(len(entries))
        elif not RESULT.fullmatch(row.text(named_at)):
            entries.append(row)
            kinds.append(kind)
            doubts.append({})
    return zip(entries, kinds, doubts, strict=True)


def _disagreement(total: Row, source: Source, above: list[Row], starts: list[int]) -> str:
    """A total is right if it is the sum of the rows since some break, or income less the costs after it."""
    stated, _ = _value(total, source)
    if stated is None or not above:
        return ""
    running = [Decimal(0), *accumulate(_value(row, source)[0] or Decimal(0) for row in above)]
    sums = [running[-1] - running[start] for start in starts] + [running[-1] - 2 * part for part in running]
    if any(abs(abs(each) - abs(stated)) <= 1 for each in sums):
        return ""
    return f"{total.place} gives a total of {total.text(source.at)}, which is not the sum of its lines."


def _value(row: Row, source: Source) -> tuple[Decimal | None, str]:
    try:
        value = row.number(source.at)
    except AmbiguousError:
        raise
    except UnreadableError as error:
        return None, str(error)
    return None if value is None else value * source.sign, ""


def _month(row: Row, book: Book) -> Month | None:
    try:
        day = row.date("date")
    except UnreadableError as error:
        if not isinstance(error, AmbiguousError) and (month := month_of(row.text("date"))):
            return month
        book.undated = book.undated or str(error)
        return None
    if not day:
        book.undated = book.undated or f"{row.place} has no date."
    return Month(day.year, day.month) if day else None
