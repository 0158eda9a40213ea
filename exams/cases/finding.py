"""Where a document states a value. Code changes only what it can find."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import assert_never

from django.utils.functional import cached_property

from agents.documents.document import Cell, Document
from agents.documents.stacking import table_rows
from agents.fields import NO, YES, Field, FieldType
from agents.values import amounts, currencies, dates, numbers, times
from exams.cases.headers import with_headers

Span = tuple[int, int]

WORD = re.compile(r"[^\W\d_]+")
SHORTEST_WRAPPED = 20  # characters, in words that may run on from one line to the next

_NUMBER = re.compile(r"(?<![^\Wx])(?<![.,/:£$€-])-?[0-9]+(?:[.,][0-9]+)*(?![0-9%]|[/:-][0-9])")
_SAID = {YES: "yes|y|true", NO: "no|n|false"}
_GAP = r"[\s.-]?"

# An exam searches a hundred copies of a document, and most of their cells are the same.
amounts_in = lru_cache(4096)(amounts.find_amounts)
_days_in = lru_cache(4096)(dates.find_days)
dates_in = lru_cache(4096)(dates.find_dates)


class Sheet:
    """All that a document says, an email's headers included."""

    def __init__(self, document: Document) -> None:
        self.document = with_headers(document)
        self.cells = self.document.cells
        self.text = "\n".join(cell.text for cell in self.cells)

    @cached_property
    def rows(self) -> list[list[Cell]]:
        return self.document.lines

    @cached_property
    def unwrapped(self) -> list[str]:
        """Its text with each cell of a table whole, however many lines that takes."""
        return [box.text for row, _ in table_rows(self.document) for box in row.boxes]

    @cached_property
    def mark(self) -> str:
        return amounts.decimal_mark(self.text)

    def states(self, field: Field, value: str, within: Sequence[Cell] | None = None) -> bool:
        texts = [cell.text for cell in (self.cells if within is None else within)]
        if field.type is FieldType.NAME:
            return name_words(field, value).keys() <= set(WORD.findall(" ".join(texts).casefold()))
        if any(self.spans(field, value, text) for text in texts):
            return True
        may_wrap = field.type in (FieldType.TEXT, FieldType.PASSAGE) and len(value) >= SHORTEST_WRAPPED
        orders = (texts, self.unwrapped) if may_wrap and within is None else (texts,)
        return may_wrap and any(_letters(value) in _letters("".join(each)) for each in orders)

    def spans(self, field: Field, value: str, text: str) -> list[Span]:
        """Where one cell's text gives the value, however it is spelt."""
        match field.type:
            case FieldType.MONEY:
                size = abs(Decimal(value))
                return [(a.start, a.end) for a in amounts_in(text, self.mark) if abs(a.value) == size]
            case FieldType.DATE:
                return [(d.start, d.end) for d in self.days(text, value) if str(d.value) == value]
            case FieldType.CURRENCY:
                return [
                    (c.start, c.end)
                    for c in currencies.find_currencies(text)
                    if c.value == value or (c.text == "$" and value in currencies.DOLLARS)
                ]
            case FieldType.NUMBER:
                return [span for span, number in _numbers_in(text) if number == Decimal(value)]
            case FieldType.TIME:
                return [(t.start, t.end) for t in times.find_times(text) if times.canonical(t.value) == value]
            case FieldType.CHOICE | FieldType.YES_NO:
                # Only as the whole of an answer: the "No" of "Order No 12" is not one.
                said = _SAID[value] if field.type is FieldType.YES_NO else re.escape(field.show(value))
                return _matches(rf"(?:^|[:?]\s*)(?P<value>{said})\.?$", text)
            case FieldType.NI_NUMBER | FieldType.VAT_NUMBER:
                country = "(?:GB ?)?" if field.type is FieldType.VAT_NUMBER and value[:2] == "GB" else ""
                rest = _GAP.join(value[2:] if country else value)
                return _matches(rf"(?<!\w)(?P<value>{country}{rest})(?!\w)", text)
            case FieldType.TAX_NUMBER:
                return _matches(
                    rf"(?<!\w)(?P<value>(?:[0-9*•X]{_GAP}){{5}}{_GAP.join(value[-4:])})(?!\w)", text
                )
            case FieldType.TEXT | FieldType.PASSAGE | FieldType.NAME:
                return [found.span() for found in _text_pattern(value).finditer(text)]
            case FieldType.COMMENT | FieldType.REPLY:
                return []
            case _:
                assert_never(field.type)

    def days(self, text: str, value: str) -> list[dates.FoundDate]:
        """The dates in a cell, read in the way that gives this value, which lends its year to any without."""
        whole = dates_in(text, self.day_leads(value)) if dates_in(text, True) else []
        return [*whole, *_days_in(text, date.fromisoformat(value))]

    def day_leads(self, value: str) -> bool:
        """Whether the day comes first. Where the document does not show, the date that a person gave does."""
        if self._order_shown is None:
            return bool(self._spellings(value, True)) or not self._spellings(value, False)
        return self._order_shown

    def two_way_spelling(self, field: Field, value: str) -> str:
        """A date such as 03/04/2026, as written, if nothing in the document says which way to read it."""
        if field.type is not FieldType.DATE or self._order_shown is not None:
            return ""
        spellings = self._spellings(value, self.day_leads(value))
        return spellings[0].text if spellings and all(found.swapped for found in spellings) else ""

    @cached_property
    def _dated(self) -> list[str]:
        return [cell.text for cell in self.cells if dates_in(cell.text, True)]

    @cached_property
    def _order_shown(self) -> bool | None:
        return dates.day_first("\n".join(self._dated))

    def _spellings(self, value: str, day_first: bool) -> list[dates.FoundDate]:
        day = date.fromisoformat(value)
        return [found for text in self._dated for found in dates_in(text, day_first) if found.value == day]


def figure_in(cell: Cell) -> Decimal | None:
    """The number that is all of a cell."""
    try:
        return numbers.parse_number(cell.text)
    except ValueError:
        return None


def name_words(field: Field, value: str) -> dict[str, str]:
    """The words that make a name, without its Ltd or GmbH: each in lower case, and as it was given."""
    parts = value.split()
    beginnings = (" ".join(parts[:length]) for length in range(1, len(parts) + 1))
    core = next(name for name in beginnings if field.essence(name) == field.essence(value))
    return {word.casefold(): word for word in WORD.findall(core) if word.casefold() != "and"}


@lru_cache(1024)
def _text_pattern(value: str) -> re.Pattern[str]:
    """The value however it is spaced, but never as part of a longer number or word."""
    letters = "".join(value.split()).lstrip("#") or value
    before = r"(?<!\d)(?<!\d[.,])" if letters[0].isdigit() else r"(?<![^\W\d])"
    return re.compile(before + r"\s?".join(map(re.escape, letters)) + r"(?!\w|[.,]\d)", re.IGNORECASE)


@lru_cache(4096)
def _numbers_in(text: str) -> list[tuple[Span, Decimal]]:
    """The figures that are no part of a date or a time."""
    taken = [range(other.start, other.end) for other in dates_in(text, True)]
    taken += [range(other.start, other.end) for other in times.find_times(text)]
    found = []
    for figure in _NUMBER.finditer(text):
        if not any(figure.start() in other for other in taken):
            with suppress(ValueError):
                found.append((figure.span(), numbers.parse_number(figure[0])))
    return found


def _matches(pattern: str, text: str) -> list[Span]:
    return [found.span("value") for found in re.finditer(pattern, text, re.IGNORECASE)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
