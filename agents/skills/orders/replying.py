"""What the reply to an order must say."""

import re
from collections.abc import Sequence
from decimal import Decimal

from agents.fields import NO, Values
from agents.writing.facts import Kind, facts_in
from office.wording import count

MOST_SPELT_OUT = 6
# The customer chose these words, and they go back out in the business's name.
_PLAIN = re.compile(r"[\w'’-]{1,20}(?: [\w'’-]{1,20}){0,4}")


def points_for(lines: Sequence[Values], sign: str) -> tuple[str, ...]:
    def money(amount: Decimal) -> str:
        return f"{sign} {amount:,}" if sign.isalpha() else f"{sign}{amount:,}"

    priced = [(line, Decimal(total)) for line in lines if (total := line["total"])]
    if len(priced) > MOST_SPELT_OUT:
        points = [f"We have your order for {count(len(priced), 'item')}."]
    else:
        points = [
            f"We have your order for {line['quantity']} {line['item']}, at {money(total)}."
            for line, total in priced
        ]
    if len(priced) > 1:
        points.append(f"The total is {money(sum((total for _, total in priced), Decimal(0)))}.")
    points += [_refusal(line["item"] or "") for line in lines if line["listed"] == NO]
    return tuple(dict.fromkeys(points))


def _refusal(words: str) -> str:
    is_plain = _PLAIN.fullmatch(words) and all(fact.kind is not Kind.PROMISE for fact in facts_in(words))
    return f"We do not stock {words if is_plain else 'everything that you asked for'}."
