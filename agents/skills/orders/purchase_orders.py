"""An order set out as a table. Its own prices are never looked at."""

from dataclasses import replace

from agents.documents.document import Document, UnreadableError
from agents.skills.orders.price_list import CODE, DESCRIPTION, ITEM, UNIT, VARIANTS, named
from agents.skills.orders.prose import Ask
from agents.skills.orders.quantities import Quantity, quantity_at
from agents.skills.orders.words import SIZE, words_of
from agents.skills.pages.words import fold
from agents.tables import Column, Row, find_tables

QUANTITY = Column(
    "quantity",
    (
        "quantity",
        "qty",
        "order qty",
        "ordered",
        "order",
        "how many",
        "no required",
        "units",
        "amount required",
    ),
    unless=("stock", "min", "minimum", "date", "no", "number", "pack", "purchase", "total", "ref"),
)
_OTHERS = (DESCRIPTION, replace(UNIT, headings=UNIT.headings[1:]), *VARIANTS)
_LAYOUTS = ((ITEM, QUANTITY, CODE, *_OTHERS), (replace(CODE, required=True), QUANTITY))
_NOT_GOODS = {"vat", "tax", "total", "subtotal", "delivery", "carriage", "shipping", "postage", "discount"}


def tabled_asks(document: Document) -> list[Ask]:
    for columns in _LAYOUTS:
        rows = [row for table in find_tables(document, columns) for row in table.rows]
        asks = [ask for row in rows if (ask := _ask(row))]
        counted = sum(ask.quantity is not None or bool(ask.measure) for ask in asks)
        if counted:
            # An order form lists everything on sale, and most of it is left blank.
            is_form = len(asks) - counted > max(1, counted / 2)
            return [ask for ask in asks if ask.quantity or ask.measure or not is_form]
    return []


def _ask(row: Row) -> Ask | None:
    name, code = named(row)
    if not (name or code) or set(fold(name).split()[:1]) & _NOT_GOODS:
        return None
    ask = Ask(name or code, None, code=code)
    try:
        value = row.number("quantity")
    except UnreadableError:
        words = words_of(row.text("quantity").removeprefix("x")) or [""]
        if SIZE.fullmatch(words[0]):
            return replace(ask, measure=words[0])
        quantity = quantity_at(words, 0)
        packs = words[quantity.end :] if quantity else []
        return replace(ask, phrase=" ".join([*packs, ask.phrase]), quantity=quantity) if quantity else None
    return None if value == 0 else replace(ask, quantity=None if value is None else Quantity(value, 0))
