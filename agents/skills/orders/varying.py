"""Changes an order for an exam. Each answer follows from the change, never from reading the order again."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from itertools import cycle, islice
from random import Random

from agents.documents.document import Cell, Document
from agents.fields import YES, Values
from agents.skills.orders.fields import line_of
from agents.skills.orders.price_list import PRICES, Entry, PriceList, price_list
from agents.skills.orders.replying import points_for
from agents.skills.orders.words import MULTIPACKS, PACKS, tokens_of, words_of
from agents.skills.skill import Brief, Line, Reading, Variation

ROUNDS = 12
STRANGERS = ("brass telescopes", "velvet hammocks", "wicker canoes", "marble chessboards", "copper kettles")
CUSTOMERS = ("Noor Haddad", "Tomasz Wren", "Bea Lindqvist", "Kofi Marsh", "Elsie Pardoe")
_SPELT = {
    1: "one|an?", 2: "two|a couple of", 3: "three", 4: "four", 5: "five", 6: "six|half a dozen", 7: "seven",
    8: "eight", 9: "nine", 10: "ten", 12: "twelve|(?<!half )a dozen", 20: "twenty", 24: "two dozen",
}  # fmt: skip


@dataclass(frozen=True)
class _Span:
    cell: Cell
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.cell.text[self.start : self.end]


@dataclass(frozen=True)
class _Order:
    """One line of an order, where its name and its quantity each stand in just one place."""

    document: Document
    reading: Reading
    prices: PriceList
    at: int
    entry: Entry
    name: _Span
    number: _Span

    @property
    def quantity(self) -> Decimal:
        return Decimal(self.reading.lines[self.at].values["quantity"] or 0)

    def with_(self, span: _Span, text: str, line: Values, change: str, *removed: str) -> Variation:
        new = span.cell.text[: span.start] + text + span.cell.text[span.end :]
        cells = (c.model_copy(update={"text": new}) if c is span.cell else c for c in self.document.cells)
        lines = list(self.reading.lines)
        lines[self.at] = Line(values=line, unsure=removed)
        points = points_for([each.values for each in lines], self.prices.sign)
        return Variation(
            self.document.model_copy(update={"cells": tuple(cells)}).rewritten(str),
            self.reading.model_copy(update={"lines": tuple(lines), "points": points}),
            change,
            removed,
        )


def vary(document: Document, reading: Reading, brief: Brief, dice: Random) -> Iterator[Variation]:
    prices = price_list(brief.references[PRICES.name])
    orders = [order for at in range(len(reading.lines)) if (order := _located(document, reading, prices, at))]
    dice.shuffle(orders)
    changes: tuple[Callable[[_Order, Random], Variation | None], ...] = (_recount, _swap, _unlist, _uncount)
    for order in islice(cycle(orders), ROUNDS):
        yield from filter(None, (change(order, dice) for change in changes))
        yield from _from_another(document, reading, dice)


def _recount(order: _Order, dice: Random) -> Variation | None:
    most = order.entry.holds if order.entry.holds > 1 else 60
    if not (choices := [number for number in range(2, min(60, most)) if number != order.quantity]):
        return None
    new = dice.choice(choices)
    change = f"“{order.number.text}” became “{new}”."
    return order.with_(order.number, str(new), line_of(order.entry, Decimal(new)), change)


def _swap(order: _Order, dice: Random) -> Variation | None:
    ordered = {line.values["item"] for line in order.reading.lines}
    names = [entry.name for entry in order.prices.entries]
    others = [
        entry
        for entry in dice.sample(list(order.prices.entries), min(50, len(names)))
        if entry.name not in ordered and names.count(entry.name) == 1 and entry.price and entry.holds == 1
    ]
    if not others or order.entry.holds > 1 or _has_code(order):
        return None
    change = f"“{order.name.text}” became “{others[0].name}”."
    return order.with_(order.name, others[0].name, line_of(others[0], order.quantity), change)


def _unlist(order: _Order, dice: Random) -> Variation | None:
    strangers = [name for name in STRANGERS if order.prices.by_word.keys().isdisjoint(words_of(name))]
    if not strangers or order.entry.holds > 1 or _has_code(order):
        return None
    new = dice.choice(strangers)
    change = f"“{order.name.text}” became “{new}”, which are not on the price list."
    return order.with_(order.name, new, line_of(new, order.quantity), change)


def _uncount(order: _Order, dice: Random) -> Variation | None:
    number = order.number
    times = re.match(r" ?[x×]\b", number.cell.text[number.end :])
    leads = number.cell is order.name.cell and number.start < order.name.start
    span = _Span(number.cell, number.start, number.end + (times.end() if times else 0))
    change = f"The quantity of “{order.name.text}” was taken out."
    return order.with_(span, "some" if leads else "", line_of(order.entry, None), change, "quantity")


def _from_another(document: Document, reading: Reading, dice: Random) -> Iterator[Variation]:
    if (mail := document.mail) and mail.date and (day := reading.values.get("date")):
        name, later = dice.choice(CUSTOMERS), timedelta(weeks=dice.randint(1, 3))
        sent = mail.model_copy(update={"sender_name": name, "date": mail.date + later})
        values = {"customer": name, "date": (mail.date.fromisoformat(day) + later).date().isoformat()}
        yield Variation(
            document.model_copy(update={"mail": sent}),
            reading.model_copy(update={"values": reading.values | values}),
            f"It now comes from {name}, {later.days} days later.",
        )


def _has_code(order: _Order) -> bool:
    return bool(order.entry.code) and order.entry.code.casefold() in order.document.text.casefold()


def _located(document: Document, reading: Reading, prices: PriceList, at: int) -> _Order | None:
    values = reading.lines[at].values
    entry = next((entry for entry in prices.entries if entry.name == values["item"]), None)
    if not entry or values["listed"] != YES or not (quantity := values["quantity"] or "").isdigit():
        return None
    spelt = re.compile(
        rf"(?<![\w.,£$€-])(?:{quantity}(?![\d.,]\d|[^\Wx])|(?:{_SPELT.get(int(quantity), '$^')})\b)", re.I
    )
    found = []
    for row in (row for row in document.lines if not row[0].text.startswith(">")):
        numbers = [_Span(cell, *number.span()) for cell in row for number in spelt.finditer(cell.text)]
        for name in (span for cell in row for span in _names(cell, entry)):
            found += [(name, number) for number in numbers if _are_beside(name, number)]
    return _Order(document, reading, prices, at, entry, *found[0]) if len(found) == 1 else None


def _names(cell: Cell, entry: Entry) -> Iterator[_Span]:
    """Each run of the entry's own words that says what it is."""
    tokens, own = tokens_of(cell.text), {*words_of(entry.name), *(PACKS - MULTIPACKS - {"can", "each"})}
    marks = "".join("w" if t.word in own else "p" if t.word in (",", "(", ")") else " " for t in tokens)
    for run in re.finditer(r"w(?:p?w)*", marks):
        words = {token.word for token in tokens[run.start() : run.end()]}
        start, end = tokens[run.start()].start, tokens[run.end() - 1].end
        if entry.noun in words or len(words & entry.essentials) > 1:
            yield _Span(
                cell, start, end + (cell.text[start:end].count("(") > cell.text[start:end].count(")"))
            )


def _are_beside(name: _Span, number: _Span) -> bool:
    if name.cell is not number.cell:
        return number.text == number.cell.text
    first, second = sorted((name, number), key=lambda span: span.start)
    between = name.cell.text[first.end : second.start]
    pattern = r" ?[x×]? ?(?:\w+ of |of )?(?:the |your )?" if first is number else r" ?[-:x×] ?"
    return first.end <= second.start and bool(re.fullmatch(pattern, between, re.IGNORECASE))
