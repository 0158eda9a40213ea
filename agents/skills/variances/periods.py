"""Cuts a budget to the months that the actual figures cover."""

from dataclasses import dataclass, replace
from decimal import Decimal

from agents.documents.document import UnreadableError
from agents.skills.variances.books import Book, Figure
from agents.skills.variances.columns import Scope, Side
from agents.skills.variances.months import Month, spell
from office.wording import count

WHICH_MONTHS = (
    "The budget is by month, but this does not say which months it covers. "
    "Put them in its title or its name, such as “March 2026” or “January to March 2026”."
)


@dataclass(frozen=True)
class Period:
    name: str
    budget: list[Figure]
    doubt: str = ""


def period_of(actuals: Book, budget: Book) -> Period:
    real, planned = actuals.on(Side.ACTUAL), budget.on(Side.BUDGET)
    dated = list(dict.fromkeys(figure.month for figure in real if figure.month and figure.value))
    months = [] if actuals.undated else dated or actuals.span
    name, scope = spell(months), planned[0].scope
    if any(figure.month for figure in planned):
        return _by_month(months, planned, actuals.undated or budget.undated)
    if scope is real[0].scope and scope is not Scope.UNSAID and not dated:
        return Period(name, planned)
    if scope is Scope.A_MONTH:
        if not months:
            raise UnreadableError(actuals.undated or WHICH_MONTHS)
        return Period(name, _scaled(planned, Decimal(len(months))))
    if scope is Scope.A_YEAR and 0 < len(months) < 12:
        doubt = f"The budget is for a year, so an even share was taken for {count(len(months), 'month')}."
        return Period(name, _scaled(planned, Decimal(len(months)) / 12), doubt)
    if scope is Scope.A_YEAR and real[0].scope is Scope.SO_FAR:
        return Period(
            name, planned, "The budget is for a whole year, but the actual figures are for part of it."
        )
    if budget is not actuals and months and budget.span and not _are_the_same(months, budget.span):
        return Period(name, planned, f"The budget is for {spell(budget.span)}, but this is for {name}.")
    return Period(name, planned)


def _by_month(months: list[Month], planned: list[Figure], undated: str) -> Period:
    budgeted = list(dict.fromkeys(figure.month for figure in planned if figure.month))
    if undated or (not months and len(budgeted) > 1):
        raise UnreadableError(undated or WHICH_MONTHS)
    months = months or budgeted
    if lacking := [month for month in months if not any(map(month.is_, budgeted))]:
        raise UnreadableError(f"This has figures for {lacking[0]}, but the budget has none for that month.")
    kept = [figure for figure in planned if figure.month and any(map(figure.month.is_, months))]
    is_doubled = len({figure.month for figure in kept}) > len(months)
    return Period(spell(months), kept, "The budget has that month in more than one year." * is_doubled)


def _scaled(figures: list[Figure], share: Decimal) -> list[Figure]:
    return [replace(figure, value=figure.value and figure.value * share) for figure in figures]


def _are_the_same(some: list[Month], others: list[Month]) -> bool:
    return len(some) == len(others) and all(any(map(month.is_, others)) for month in some)
