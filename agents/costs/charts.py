"""Spending added up by month and by agent, as bars."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet, Sum

from agents.models import Spending

MONTHS = 12
_SUMS = {name: Sum(name) for name in ("dollars", "calls", "unpriced", "tokens")}


@dataclass(frozen=True)
class Use:
    dollars: Decimal = Decimal(0)
    calls: int = 0
    unpriced: int = 0
    tokens: int = 0

    @property
    def cost(self) -> str:
        return cost_in_words(self.dollars, unpriced=bool(self.unpriced))


@dataclass(frozen=True)
class Bar:
    of: Any  # a month or an agent
    use: Use
    size: int  # in hundredths of the longest


def cost_in_words(dollars: Decimal | None, *, unpriced: bool = False) -> str:
    if dollars is None or (unpriced and not dollars):
        return "Unknown"
    known = f"${dollars:,.2f}" if dollars >= Decimal("0.1") else f"${max(dollars, Decimal('0.0001')):.4f}"
    return f"{known}, and more that is unknown" if unpriced else known if dollars else "Nothing"


def use_by(key: str, spending: QuerySet[Spending]) -> dict[Any, Use]:
    return uses_in(key, sums_by(key, spending))


def sums_by(key: str, spending: QuerySet[Spending]) -> QuerySet[Spending, Mapping[str, Any]]:
    groups: QuerySet[Spending, Mapping[str, Any]] = spending.values(key)
    return groups.annotate(**{f"all_{name}": total for name, total in _SUMS.items()})


def uses_in(key: str, sums: Iterable[Mapping[str, Any]]) -> dict[Any, Use]:
    return {row[key]: Use(*(row[f"all_{name}"] for name in _SUMS)) for row in sums}


def last_months(latest: date) -> list[date]:
    now = latest.year * 12 + latest.month - 1
    return [date(month // 12, month % 12 + 1, 1) for month in range(now - MONTHS + 1, now + 1)]


def bars(uses: Iterable[tuple[Any, Use]], *, measure: str) -> list[Bar]:
    """Any use at all shows, however small beside the rest."""
    sizes: Mapping[Any, tuple[Use, Decimal]] = {of: (use, getattr(use, measure)) for of, use in uses}
    longest = max((size for _, size in sizes.values()), default=0)
    return [
        Bar(of, use, max(1, round(100 * size / longest)) if size else 0) for of, (use, size) in sizes.items()
    ]
