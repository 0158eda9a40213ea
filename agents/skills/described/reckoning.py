"""The amount that a page's own arithmetic points to, whatever it is labelled."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from agents.fields import FieldType
from agents.skills.described.finding import find
from agents.skills.described.page import Page
from agents.skills.described.wanted import Wanted
from agents.values import amounts

MOST_AMOUNTS = 12  # among more, some add up by chance


def reckoned(wanted: Wanted, page: Page) -> str | None:
    """A total is what other amounts come to. A net amount is what a deduction leaves of one."""
    is_net = "net" in wanted.senses
    is_a_total = all("total" in word.senses for word in wanted.own)
    if wanted.sort is not FieldType.MONEY or wanted.forbidden or not (is_net or is_a_total):
        return None
    given = {abs(Decimal(each.value)) for row in page.rows for each in find(wanted.sort, row.text, page)}
    falling = sorted(given - {0}, reverse=True)
    if not 2 < len(falling) <= MOST_AMOUNTS:
        return None
    amount = _net(falling) if is_net else _total(falling)
    return amounts.canonical(amount) if amount else None


def _total(falling: Sequence[Decimal]) -> Decimal | None:
    top, *rest = falling
    return top if any(sum(parts) == top for size in (2, 3) for parts in combinations(rest, size)) else None


def _net(falling: Sequence[Decimal]) -> Decimal | None:
    for net, deduction in combinations(falling, 2):
        others = [each for each in falling if each not in (net, deduction)]
        grosses = {*others, *map(sum, combinations(others, 2))}
        if deduction < net / 2 and net + deduction in grosses and net in falling[:2]:
            return net
    return None
