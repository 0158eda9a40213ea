"""Changing one fact everywhere that it occurs, and working out the answer that follows."""

import re
from collections.abc import Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from random import Random
from typing import assert_never

from agents.documents.document import Cell
from agents.fields import Field, FieldType
from agents.values import amounts, currencies, dates
from exams.cases.finding import WORD, name_words
from exams.cases.grids import add_to
from exams.cases.inventing import CURRENCIES, like, made_up_name
from exams.cases.lines import is_a_total, with_sums_kept
from exams.cases.money import find_money
from exams.cases.variant import Edit, Slot, Splice, UnsureError, Variant, spliced
from exams.wording import spoken

SHORTEST_SAFE = 4  # a shorter word or number turns up in a document by chance
IDENTIFIERS = (FieldType.NI_NUMBER, FieldType.VAT_NUMBER, FieldType.TAX_NUMBER)

_ADDRESS = re.compile(r"@|://|\w\.[a-z]{2,}", re.IGNORECASE)


def change(variant: Variant, fact: Field, dice: Random) -> Variant:
    """A field that repeats is changed in one line, and one that is worked out through one of its parts."""
    slot = chosen(variant, fact, dice)
    fact, value = slot.fact, str(variant.value(slot))
    if (grid := variant.grid) and fact == grid.naming and fact.type is FieldType.TEXT:
        raise UnsureError  # a week with a made-up day in it is no week
    if grid and fact.type is FieldType.NUMBER and slot.line is not None:
        more = dice.randint(1, 4)
        return add_to(variant, grid, slot, more, f"{more} was added to {named(variant, slot)}.")
    if fact.type is FieldType.NUMBER and is_a_total(variant, slot):
        raise UnsureError  # it changes only with its parts
    match fact.type:
        case FieldType.MONEY:
            return _multiply(variant, fact, dice.randint(2, 19))
        case FieldType.DATE:
            return _move_dates(variant, fact, value, dice)
        case FieldType.TEXT if is_serial(value):
            return _renumber(variant, slot, value, dice)
        case FieldType.NAME | FieldType.TEXT | FieldType.PASSAGE:
            return _reword(variant, slot, value, made_up_name(dice))
        case FieldType.CURRENCY:
            return _exchange(variant, slot, value, dice.choice([c for c in CURRENCIES if c != value]))
        case FieldType.NI_NUMBER | FieldType.VAT_NUMBER | FieldType.TAX_NUMBER:
            return _put(variant, slot, like(fact, value, dice))
        case FieldType.NUMBER | FieldType.TIME | FieldType.CHOICE | FieldType.YES_NO:
            return with_sums_kept(variant, _put(variant, slot, like(fact, value, dice)))
        case FieldType.COMMENT | FieldType.REPLY:
            raise UnsureError
        case _:
            assert_never(fact.type)


def chosen(variant: Variant, fact: Field, dice: Random) -> Slot:
    """One of the values behind this field that can be found on the page."""
    slots = [slot for part in variant.parts(fact) for slot in variant.given(part) if slot in variant.stated]
    if not slots:
        raise UnsureError
    return dice.choice(slots) if len(slots) > 1 else slots[0]


def places(variant: Variant, slot: Slot) -> list[tuple[Cell, int, int]]:
    """Everywhere that a value stands. One that no other field shares is itself wherever it is found."""
    fact, value = slot.fact, str(variant.value(slot))
    is_alone = slot.line is None and [*variant.alike(fact).values()].count(value) == 1
    if fact.type in IDENTIFIERS or (fact.type is FieldType.TIME and is_alone):
        sheet = variant.sheet
        return [(cell, *span) for cell in sheet.cells for span in sheet.spans(fact, value, cell.text)]
    if not (found := variant.mentions(slot)):
        raise UnsureError
    return found


def everywhere(variant: Variant, slot: Slot, new: str) -> Edit:
    value = str(variant.value(slot))
    return lambda cell: ((*span, new) for span in variant.sheet.spans(slot.fact, value, cell.text))


def named(variant: Variant, slot: Slot) -> str:
    return spoken(slot.fact) + ("" if slot.line is None else f" for “{variant.line_name(slot.line)}”")


def key_word(variant: Variant, fact: Field, value: str) -> str:
    """The first word of a name, or the longest of other words, that is no label and not the business's."""
    labels = (label for field in variant.fields for label in (field.label, *field.also_called))
    taken = WORD.findall(" ".join([variant.company, *labels]).casefold())
    is_name = fact.type is FieldType.NAME
    for word in name_words(fact, value).values() if is_name else sorted(WORD.findall(value), key=len)[::-1]:
        if len(word) >= SHORTEST_SAFE and word.casefold() not in taken:
            return word
    raise UnsureError


def is_serial(value: str) -> bool:
    """A reference such as DN 5521, rather than words such as "Pine board 20 mm"."""
    words = [word for word in value.split() if word.isalpha() and len(word) >= SHORTEST_SAFE]
    return any(map(str.isdigit, value)) and not words


def serial(value: str) -> re.Match[str]:
    """The run of digits that tells one reference from the next: the longest that is not a year."""
    runs = list(re.finditer(r"[0-9]+", value))
    if not runs or sum(map(str.isalnum, value)) < SHORTEST_SAFE:
        raise UnsureError
    return max(runs, key=lambda run: (not re.fullmatch(r"20[0-9]{2}", run[0]), len(run[0]), run.start()))


def _multiply(variant: Variant, fact: Field, times: int) -> Variant:
    """A whole number keeps every sum true to the penny."""
    values = {slot: Decimal(value) for slot, value in variant.alike(fact).items()}
    money = find_money(variant.sheet.document, {abs(value) for value in values.values()})
    return variant.edited(
        lambda cell: ((a.start, a.end, amounts.respell(a, a.value * times)) for a in money[cell]),
        {slot: amounts.canonical(value * times) for slot, value in values.items()},
        f"Every amount was multiplied by {times}.",
    )


def _move_dates(variant: Variant, fact: Field, value: str, dice: Random) -> Variant:
    """All dates go back by whole weeks, which keeps their weekdays. This one then reads only one way."""
    day = date.fromisoformat(value)
    shift = timedelta(dice.choice([n for n in range(7, 300, 7) if (day - timedelta(n)).day > 12]))
    return variant.edited(
        lambda cell: (
            (d.start, d.end, dates.respell(d, d.value - shift)) for d in variant.sheet.days(cell.text, value)
        ),
        {slot: str(date.fromisoformat(old) - shift) for slot, old in variant.alike(fact).items()},
        f"Every date was moved back {shift.days} days.",
    )


def _renumber(variant: Variant, slot: Slot, value: str, dice: Random) -> Variant:
    run = serial(value)
    digits = str(dice.randrange(10 ** (len(run[0]) - 1), 10 ** len(run[0])))
    new = spliced(value, [(*run.span(), digits)])
    if new == value:
        raise UnsureError
    edit = everywhere(variant, slot, new.lstrip("# "))
    return variant.edited(edit, {slot: new}, f"{new} was put in place of {named(variant, slot)}.")


def _reword(variant: Variant, slot: Slot, value: str, new: str) -> Variant:
    is_name = slot.fact.type is FieldType.NAME
    if variant.judgements and not is_name:
        raise UnsureError  # these may be the very words that the judgement rests on
    word = key_word(variant, slot.fact, value)
    anywhere = re.compile(re.escape(word), re.IGNORECASE)
    alone = re.compile(rf"(?<![^\W\d_]){re.escape(word)}(?![^\W\d_])", re.IGNORECASE)

    def swaps(text: str) -> Iterator[Splice]:
        for run in re.finditer(r"\S+", text):
            # Email and web addresses run a name's words together.
            for old in (anywhere if _ADDRESS.search(run[0]) else alone).finditer(text, *run.span()):
                yield (
                    *old.span(),
                    new.upper() if old[0].isupper() else new.lower() if old[0].islower() else new,
                )

    reworded = spliced(value, swaps(value))
    change = (
        f"{reworded}, a made-up name, was put in place of {named(variant, slot)}."
        if is_name
        else f"In {spoken(slot.fact)}, the made-up word “{new}” was put in place of “{word}”."
    )
    return variant.edited(lambda cell: swaps(cell.text), {slot: reworded}, change)


def _exchange(variant: Variant, slot: Slot, value: str, new: str) -> Variant:
    if {found.value for found in currencies.find_currencies(variant.sheet.text)} != {value}:
        raise UnsureError
    return variant.edited(
        lambda cell: (
            (c.start, c.end, currencies.respell(c, new)) for c in currencies.find_currencies(cell.text)
        ),
        dict.fromkeys(variant.alike(slot.fact), new),
        f"{new} was put in place of {spoken(slot.fact)}.",
    )


def _put(variant: Variant, slot: Slot, new: str) -> Variant:
    fact, found = slot.fact, places(variant, slot)
    twins = [other for other, value in variant.alike(fact).items() if value == variant.value(slot)]
    return variant.edited(
        lambda cell: ((a, b, _respelt(fact, cell.text[a:b], new)) for at, a, b in found if at == cell),
        dict.fromkeys(twins if fact.type in IDENTIFIERS else [slot], new),
        f"{fact.show(new)} was put in place of {named(variant, slot)}.",
    )


def _respelt(fact: Field, old: str, new: str) -> str:
    """A value in the style of the one that it replaces."""
    if fact.type in IDENTIFIERS:
        spots = [number for number, letter in enumerate(old) if letter.isalnum()]
        letters = zip(reversed(spots), reversed(new.lstrip("•")), strict=False)
        return spliced(old, ((spot, spot + 1, letter) for spot, letter in letters))
    if fact.type is FieldType.TIME and old[-1] in "mM":
        moment = time.fromisoformat(new)
        return f"{moment.hour % 12 or 12}:{moment:%M}{'am' if moment.hour < 12 else 'pm'}"
    if fact.type is FieldType.NUMBER and (decimals := re.search(r"([.,])([0-9]{1,2})$", old)):
        return f"{Decimal(new):.{len(decimals[2])}f}".replace(".", decimals[1])
    return new if fact.type is FieldType.NUMBER else fact.show(new)
