"""Where a row's values stand in its document, so that they can be highlighted there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.functional import cached_property

from agents.documents.document import Document
from agents.documents.masking import masked
from agents.fields import Field, FieldType, Values
from agents.values import times
from agents.values.amounts import decimal_mark, find_amounts
from agents.values.dates import find_dates
from agents.values.times import find_times

PADDING = 0.003  # of the page


@dataclass(frozen=True)
class Box:
    """In fractions of its page."""

    label: str
    page: int
    x: float
    y: float
    width: float
    height: float


class Places:
    def __init__(self, document: Document, fields: Sequence[Field], values: Values) -> None:
        self.document = masked(document)
        self.wanted = [
            (field, value) for field in fields if (value := values.get(field.name)) and not field.formula
        ]
        self.mark = decimal_mark(" ".join(cell.text for cell in document.cells))

    @cached_property
    def boxes(self) -> list[Box]:
        return list(self._boxes()) if self.wanted else []

    def _boxes(self) -> Iterator[Box]:
        for cell in self.document.cells:
            # Only a whole cell's edges are known, so its letters are taken to be equally wide.
            letter = (cell.right - cell.left) / max(1, len(cell.text))
            for start, end, label in self._spans(cell.text):
                slack = PADDING if end - start == len(cell.text) else PADDING + letter / 2
                x, width = cell.left + start * letter - slack, (end - start) * letter + 2 * slack
                yield Box(label, cell.page, x, cell.top - PADDING, width, cell.height + 2 * PADDING)

    def runs(self) -> Iterator[tuple[str, str]]:
        """The whole text in pieces, each with the label of the value that it is, or with none."""
        for line in self.document.text.splitlines(keepends=True):
            at = 0
            for start, end, label in self._spans(line):
                yield line[at:start], ""
                yield line[start:end], label
                at = end
            yield line[at:], ""

    def _spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        found = (
            (*span, field.label) for field, value in self.wanted for span in self._find(field, value, text)
        )
        at = 0
        for start, end, label in sorted(found):
            if start >= at:
                at = end
                yield start, end, label

    def _find(self, field: Field, value: str, text: str) -> list[tuple[int, int]]:
        match field.type:
            case FieldType.MONEY:
                size = abs(Decimal(value))
                return [(a.start, a.end) for a in find_amounts(text, self.mark) if abs(a.value) == size]
            case FieldType.DATE:
                return [(d.start, d.end) for d in find_dates(text) if value in (str(d.value), str(d.swapped))]
            case FieldType.TIME:
                return [(t.start, t.end) for t in find_times(text) if times.canonical(t.value) == value]
            case FieldType.NI_NUMBER | FieldType.VAT_NUMBER:
                spaced = r"[\s.-]?".join(map(re.escape, value.removeprefix("GB")))
                return [found.span() for found in re.finditer(spaced, text, re.IGNORECASE)]
            case FieldType.NAME | FieldType.TEXT | FieldType.PASSAGE | FieldType.NUMBER:
                words = r"\s*".join(map(re.escape, value.split()))
                return [m.span() for m in re.finditer(rf"(?<!\w){words}(?![\w@]|\.\w)", text, re.IGNORECASE)]
            case _:
                return []
