"""Taking one fact out of a document, so that the right thing is to ask."""

from dataclasses import replace
from decimal import Decimal
from random import Random

from agents.fields import Field, FieldType
from exams.cases.changing import (
    IDENTIFIERS,
    SHORTEST_SAFE,
    chosen,
    everywhere,
    is_serial,
    key_word,
    named,
    places,
    serial,
)
from exams.cases.finding import name_words
from exams.cases.variant import Edit, Slot, Splice, UnsureError, Variant, spliced
from exams.wording import listed

_COMMON = (FieldType.NUMBER, FieldType.TIME, FieldType.CHOICE, FieldType.YES_NO)


def remove(variant: Variant, fact: Field, dice: Random) -> Variant:
    slot = chosen(variant, fact, dice)
    if slot.line is not None and variant.grid:
        raise UnsureError  # an empty column is a day off, and its totals would tell what was rubbed out
    if slot.line is not None or slot.fact.type in _COMMON:
        return noting_losses(variant, _from_its_place(variant, slot))
    return noting_losses(variant, _from_everywhere(variant, slot))


def noting_losses(before: Variant, after: Variant) -> Variant:
    """With each value that is now missing, and each result that can no longer be worked out."""
    slots = (slot for fact in before.fields for slot in before.given(fact) if slot in after.slots(fact))
    lost = {slot.fact.name: before.value(slot) for slot in slots if after.value(slot) is None}
    return replace(after, removed=lost)


def _from_its_place(variant: Variant, slot: Slot) -> Variant:
    if slot.line is not None and sum(map(bool, variant.lines[slot.line].values())) < 2:
        raise UnsureError  # nothing would be left to show that there had been a line
    found = places(variant, slot)
    return variant.edited(
        lambda cell: ((start, end, "") for at, start, end in found if at == cell),
        {slot: None},
        f"This was rubbed out: {named(variant, slot)}.",
    )


def _from_everywhere(variant: Variant, slot: Slot) -> Variant:
    """A fact that shares its value goes with it, as the net does with the total when there is no VAT."""
    value = str(variant.value(slot))
    edit, traces = _eraser(variant, slot, value)
    gone = [other for other, same in variant.alike(slot.fact).items() if same == value]
    names = listed(list(dict.fromkeys(other.fact for other in gone)))
    after = variant.edited(edit, dict.fromkeys(gone), f"Every mention of {names} was taken out.")
    if after.sheet.states(slot.fact, value) or any(trace in after.sheet.text.casefold() for trace in traces):
        raise UnsureError
    return after


def _without_name(text: str, word: str, whole: list[Splice]) -> list[Splice]:
    """Words that lead up to a name stay, as on a form left blank. Anything else with part of it goes."""
    if whole and whole[0][0] and word not in spliced(text, whole).casefold() and "@" not in text:
        return whole
    return [(0, len(text), "")] if word in text.casefold() else []


def _eraser(variant: Variant, slot: Slot, value: str) -> tuple[Edit, list[str]]:
    """How to rub a value out of a cell, and the scraps of it that would give it away."""
    fact, rubbed_out = slot.fact, everywhere(variant, slot, "")
    match fact.type:
        case FieldType.MONEY if Decimal(value):
            return rubbed_out, []
        case kind if kind is FieldType.DATE or kind in IDENTIFIERS:
            return rubbed_out, []
        case FieldType.TEXT if is_serial(value):
            return rubbed_out, [serial(value)[0]]
        case FieldType.TEXT | FieldType.PASSAGE if not variant.judgements:
            # A passage may run over several cells, each of which is then a stretch of it.
            return (
                lambda cell: (
                    [(0, len(cell.text), "")] if " " in cell.text and cell.text in value else rubbed_out(cell)
                ),
                [key_word(variant, fact, value).casefold()],
            )
        case FieldType.NAME:
            word = key_word(variant, fact, value).casefold()
            traces = [trace for trace in name_words(fact, value) if len(trace) >= SHORTEST_SAFE]
            return lambda cell: _without_name(cell.text, word, list(rubbed_out(cell))), traces
        case _:
            raise UnsureError  # nil or a currency can be told from what is left
