"""The owner's price list, indexed by its words and codes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from agents.documents.document import UnreadableError
from agents.skills.orders.words import FILLER, PACKS, SIZE, is_figure, words_of
from agents.skills.skill import Need, Reference
from agents.tables import AmbiguousError, Column, Row, rows_in
from agents.values.currencies import find_currencies
from office.wording import count

LONGEST_NAME = 200
ITEM = Column(
    "item",
    ("item", "product", "product name", "item name", "name", "title", "description", "goods", "article"),
    unless=("code", "no", "number", "id", "price", "type", "category", "group", "supplier", "customer"),
)
DESCRIPTION = Column("description", ("description", "details"), required=False)
CODE = Column(
    "code",
    ("code", "sku", "item no", "product no", "part no", "part number", "item number", "ref", "id"),
    required=False,
    unless=("tax", "vat", "bar", "account", "post", "order"),
)
UNIT = Column(
    "unit",
    ("unit", "per", "sold by", "sold as", "pack", "pack size", "uom"),
    False,
    ("price", "cost", "stock"),
)
VARIANTS = tuple(
    Column(names[0], names, required=False, unless=("pack", "price"))
    for names in (("size", "weight"), ("colour", "color"), ("variant", "option", "flavour", "finish"))
)
_PRICE = Column(
    "price",
    ("price", "unit price", "selling price", "sale price", "price each", "rate", "rrp", "each"),
    unless=("cost", "purchase", "buy", "old", "was", "previous", "vat rate", "tax rate", "list of"),
)
# To some owners the cost is what they charge. It is taken as that only where there is no price.
_PRICES = (_PRICE, Column("price", ("price", "cost", "amount", "charge", "fee"), unless=("cost price",)))
_PER = re.compile(r"(.*\d)\s*(?:/|per |(?=ea))(\D.*)")
_CODE = re.compile(r"[A-Za-z]{0,6}[-/. ]?\d[\w./-]*|[A-Z]+(?:-[A-Z\d]+)+")
_AFTER_THE_NOUN = re.compile(r"[,(]| - | (?:with|for|in) ")
_PACK_OF = re.compile(rf"\b(?:{'|'.join(PACKS)})(?: of| x)? (\d+)\b(?! x)|\b(\d+) (?:pack|piece|per)\b")


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    code: str
    price: Decimal | None  # None where it is such as "POA"
    unit: tuple[str, ...]
    words: frozenset[str]  # all that it may be called by, its description and subheading included
    essentials: frozenset[str]  # the words of its name that are not packaging or sizes
    noun: str  # what it is: the "cake" of "Lemon cake, large"
    holds: int  # how many are in one pack


class PriceList:
    def __init__(self, entries: Sequence[Entry], sign: str) -> None:
        self.entries, self.sign = entries, sign
        self.order = {entry: at for at, entry in enumerate(entries)}
        self.by_word: dict[str, set[Entry]] = defaultdict(set)
        self.by_code: dict[str, set[Entry]] = defaultdict(set)
        for entry in entries:
            for word in entry.words:
                self.by_word[word].add(entry)
            if entry.code:
                self.by_code[code_of(entry.code)].add(entry)
        self.spellings = sorted(word for word in self.by_word if word.isalpha())

    def covering(self, words: Iterable[str]) -> set[Entry]:
        """The entries that have every one of these words."""
        having = sorted((self.by_word.get(word, set()) for word in words), key=len)
        return having[0].intersection(*having[1:]) if having else set()

    def is_named_in(self, words: Iterable[str]) -> bool:
        said = set(words)
        return any(entry.essentials <= said for word in said for entry in self.by_word.get(word, ()))


def code_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def named(row: Row) -> tuple[str, str]:
    """A row's item and its code. Beside a description, a column headed Item often holds the code."""
    item, code = row.text("item"), row.text("code")
    if row.text("description") and (not item or _CODE.fullmatch(item)):
        item, code = row.text("description"), code or item
    variants = (row.text(column.name) for column in VARIANTS)
    return ", ".join(filter(None, [item, *variants]))[:LONGEST_NAME] if item else "", code


@lru_cache(maxsize=4)
def price_list(reference: Reference) -> PriceList:
    rows = _rows(reference)
    entries = {(e.name, e.code, e.price, e.unit): e for row in rows if (e := _entry(row))}
    if all(entry.price is None for entry in entries.values()):
        raise UnreadableError("No prices were found in this. Put each item's price beside it, in figures.")
    written = (text for row in rows[:20] for text in (row.text("price"), _heading(row)))
    signs = [found.text for text in written for found in find_currencies(text)]
    return PriceList(_told_apart(list(entries.values())), signs[0] if signs else "")


def _rows(reference: Reference) -> list[Row]:
    others = (DESCRIPTION, CODE, UNIT, *VARIANTS)
    try:
        return rows_in(reference, (ITEM, _PRICES[0], *others))
    except AmbiguousError:
        raise
    except UnreadableError:
        return rows_in(reference, (ITEM, _PRICES[1], *others))


def _heading(row: Row) -> str:
    return row.table.headings[row.table.columns["price"]]


def _entry(row: Row) -> Entry | None:
    name, code = named(row)
    if not name or not (row.text("price") or code):
        return None
    unit = row.text("unit") or _heading(row).casefold().partition("per ")[2]
    if per := _PER.fullmatch(row.text("price")):  # such as "£4.20/kg"
        row, unit = replace(row, cells=row.cells | {row.table.columns["price"]: per[1]}), per[2]
    try:
        price = None if row.text("price") in "-–—" else row.number("price")
    except AmbiguousError:
        raise
    except UnreadableError:
        price = None
    own, packed = words_of(name), words_of(unit)
    essentials = [word for word in own if _is_essential(word)] or [w for w in own if w not in FILLER]
    leading = [word for word in words_of(_AFTER_THE_NOUN.split(name)[0]) if word in essentials]
    bare = [size[1] for word in own if (size := SIZE.fullmatch(word))]  # "4 x 40" for "4 x 40mm"
    beside = words_of(f"{row.section} {row.text('description')[:LONGEST_NAME]}")
    words = frozenset((*own, *packed, *bare, *beside))
    noun = (leading or essentials or [""])[-1]
    return Entry(name, code, price, tuple(packed), words, frozenset(essentials), noun, _holds(own, packed))


def _is_essential(word: str) -> bool:
    is_packaging = word in PACKS and word not in ("roll", "pot", "sheet", "bag")  # which can be the thing too
    return len(word) > 1 and not (is_packaging or word in FILLER or any(map(str.isdigit, word)))


def _holds(name: list[str], unit: list[str]) -> int:
    if len(unit) == 1 and is_figure(unit[0]):
        return max(1, int(Decimal(unit[0])))
    words = " ".join((*name, "|", *unit))
    if pack := _PACK_OF.search(words):
        return max(1, int(pack[1] or pack[2]))
    return (6 if "half" in words else 12) if "dozen" in words else 1


def _told_apart(entries: list[Entry]) -> list[Entry]:
    """Two entries of one name go by their units or codes, so that a row shows which was priced."""
    names = Counter(entry.name for entry in entries)
    return [
        replace(entry, name=f"{entry.name} ({mark})")
        if names[entry.name] > 1 and (mark := entry.code or " ".join(entry.unit))
        else entry
        for entry in entries
    ]


def _describe(reference: Reference) -> str:
    entries = price_list(reference).entries
    found = f"It lists {count(len(entries), 'item')}, priced from “{_heading(_rows(reference)[0])}”."
    if unpriced := [entry.name for entry in entries if entry.price is None]:
        found += f" You will be asked to price {count(len(unpriced), 'item')}, such as “{unpriced[0]}”."
    return found


PRICES = Need(
    name="prices",
    label="Price list",
    hint="A spreadsheet with a column of items and a column of prices. Codes, sizes and units help.",
    describe=_describe,
)
