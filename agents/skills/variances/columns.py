"""What each column of a budget, a summary or a list of transactions holds."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from agents.skills.variances.months import Month, month_of, months_in
from agents.tables import Column, Table
from agents.tables.headings import mentions


class Side(StrEnum):
    BUDGET = "budget"
    ACTUAL = "actual"


class Scope(IntEnum):
    """How long a figure with no month of its own is for. Given a choice, the first is used."""

    UNSAID = 0
    A_MONTH = 1
    SO_FAR = 2
    A_YEAR = 3


_SIDES = {
    Side.BUDGET: ("budget", "budgeted", "plan", "planned", "target", "estimate", "estimated", "expected",
                  "projected", "allocated", "allocation", "bud", "forecast"),
    Side.ACTUAL: ("actual", "spent", "spend", "outturn", "act", "real"),
}  # fmt: skip
_SCOPES = {
    Scope.SO_FAR: ("ytd", "to date", "so far", "cumulative"),
    Scope.A_MONTH: ("monthly", "per month", "a month"),
    Scope.A_YEAR: ("annual", "year", "yearly", "fy"),
}
_DERIVED = (
    "variance", "var", "difference", "diff", "percent", "prior", "previous", "last", "ly", "py", "remaining",
    "left", "balance", "over", "under", "vs", "v", "vat", "tax", "note", "comment", "holder", "owner", "code",
    "next", "unit", "hour",
)  # fmt: skip
_LINE = (
    "category", "budget line", "account name", "nominal name", "account", "line", "line item", "nominal",
    "heading", "item", "income", "expense", "expenditure", "cost centre", "department", "description", "name",
)  # fmt: skip
COLUMNS = (
    Column("line", _LINE, False, ("code", "no", "number", "type", "bank", "actual", "budgeted", "total")),
    Column("code", ("code", "account code", "nominal code", "account no", "n c"), False, ("tax", "vat")),
    Column("kind", ("type", "account type", "kind", "income expense", "section", "group", "class"), False),
    Column(
        "date",
        ("date", "month", "period"),
        False,
        ("to date", "due", "this", "per", *sum(_SIDES.values(), ())),
    ),
    *(Column(side, words, False, _DERIVED) for side, words in _SIDES.items()),
    Column("amount", ("net", "net amount", "amount", "value", "total", "gross", "cost"), False, _DERIVED),
    Column("in", ("credit", "money in", "paid in", "received", "receipt"), False),
    Column("out", ("debit", "money out", "paid out", "payment"), False, ("method", "type")),
    Column("month", (), False, _DERIVED, like=month_of),
)


@dataclass(frozen=True)
class Source:
    """A column of figures."""

    at: int
    side: Side
    month: Month | None = None
    scope: Scope = Scope.UNSAID
    sign: int = 1


def side_named(text: str) -> Side | None:
    named = [side for side, words in _SIDES.items() if mentions(text, *words)]
    return named[0] if len(named) == 1 and not mentions(text, "variance") else None


def scope_named(text: str) -> Scope:
    return next((scope for scope, words in _SCOPES.items() if mentions(text, *words)), Scope.UNSAID)


def sources_in(table: Table, unmarked: Side) -> tuple[list[Source], str]:
    """The columns to use, and any doubt about the choice. Those that name no side are `unmarked`."""
    labels = {table.position(name) for name in ("line", "code", "kind", "date")}
    is_tiered = len(set(table.headings.values())) < len(table.headings)
    found = []
    for at, heading in table.headings.items():
        whole = f"{table.bands.get(at, '')} {heading}" if is_tiered else heading
        if at in labels or mentions(whole, *_DERIVED):
            continue
        side, month = side_named(heading) or side_named(whole), month_of(whole)
        if side or month:
            found.append(Source(at, side or unmarked, month, scope_named(whole)))
    firm = [source for source in found if not mentions(table.headings[source.at], "forecast")]
    if any(source.side is Side.BUDGET for source in firm):  # a forecast stands in only for a missing budget
        found = firm
    found = _paired_by_place(table, found, labels) if unmarked is Side.ACTUAL else found
    # Beside debits and credits, a gross figure holds VAT, and a plain value has lost a refund's sign.
    is_net = mentions(table.headings.get(table.position("amount"), ""), "net")
    if {"in", "out"} <= table.columns.keys() and not is_net:
        found = [source for source in found if source.side is not unmarked]
        return [
            *found,
            *(Source(table.columns[n], unmarked, sign=s) for n, s in (("in", 1), ("out", -1))),
        ], ""
    if all(source.side is not unmarked for source in found):
        years = (
            at for at, heading in table.headings.items() if re.fullmatch(r"(FY ?)?20\d\d(/\d\d)?", heading)
        )
        at = table.columns.get("amount", next(years, -1))
        if at >= 0 and all(source.at != at for source in found):
            found.append(Source(at, unmarked, scope=scope_named(table.headings[at])))
    return _chosen(table, found)


def _paired_by_place(table: Table, found: list[Source], labels: set[int]) -> list[Source]:
    """Accounts programs head the actual figures with only their period, and put the budget next to them."""
    if any(source.side is Side.ACTUAL for source in found):
        return found
    periods = {source.at: table.headings.get(source.at - 1, "") for source in found}
    unheaded = (s for s in found if s.at - 1 not in labels | periods.keys() and months_in(periods[s.at]))
    return [*found, *(replace(source, at=source.at - 1, side=Side.ACTUAL) for source in unheaded)]


def _chosen(table: Table, found: list[Source]) -> tuple[list[Source], str]:
    """Months are preferred to their totals, and otherwise a budget and an actual for the same stretch."""
    scopes = [{source.scope for source in found if source.side is side} for side in Side]
    chosen, doubt = [], ""
    for side, own in zip(Side, scopes, strict=True):
        sources = [source for source in found if source.side is side]
        if monthly := [source for source in sources if source.month]:
            chosen += monthly
        elif sources:
            scope = min(set.intersection(*scopes) or own)
            first, *others = (source for source in sources if source.scope is scope)
            chosen.append(first)
            if others:
                doubt = f"It has more than one {side} column. “{table.headings[first.at]}” was used."
    return chosen, doubt
