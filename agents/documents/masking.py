"""Finds the US tax numbers in a document, so that no screen shows more than the last four digits."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from agents.documents.document import Cell, Document

DOT = "•"
SHOWN = 4
BOXES_DEPTH = 5  # how far below its label a row of boxes may reach, in heights of the label
BOXES_OVERHANG = 0.04  # of the page, to the left of the label

# A scan loses spaces, so each is optional.
_TITLE = re.compile(r"request ?for ?taxpayer|(?:form|substitute) ?W-?9\b|^W-?9\b", re.IGNORECASE)
_LABEL = r"(?:social ?security|(?:employer|taxpayer) ?identification) ?(?:number|no\b\.?)|tax ?id\b"
_SPOKEN_OF = re.compile(rf"{_LABEL}|\btax ?(?:payer )?id|\bw-?9\b|(?-i:\b(?:F?EIN|I?TIN|SSN)\b)", re.I)
_OVER_BOXES = re.compile(rf"(?:or )?(?:{_LABEL}|EIN|SSN|TIN)(?: ?\(\w+\))?(?P<digits>[\W\d_]*)", re.I)
_AFTER_BOXES = re.compile(r"part ?(?:II|ll|11|2)|certification|sign|date", re.IGNORECASE)
_IN_BOXES = re.compile(r"[\W_]*(?:[\dIlOoSB][\W_]*)+")
_GAP = r"[ \t|.‐-―-]{0,5}"
_NINE = re.compile(rf"(?<!\d)(?!\d{{5}}-\d{{4}}\b)\d(?:{_GAP}\d){{8}}(?!\d)")  # but not a ZIP code
_SSN = re.compile(r"(?<![\w-])\d{3}[‐-―-]\d\d[‐-―-]\d{4}(?![\w-])")
_EIN = re.compile(r"(?<![\w-])\d\d[‐-―-]\d{7}(?![\w-])")
_IN_A_COLUMN = re.compile(r"\d(?:[ .-]?\d){6,8}")  # a spreadsheet drops noughts from the front
_HEADING = re.compile(rf"{_SPOKEN_OF.pattern}|\b(?:f?ein|tin|ssn|federal id|tax (?:no|number))\b", re.I)

Digit = tuple[Cell, int]  # and its place in the cell's text


class Area(NamedTuple):
    page: int
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, cell: Cell) -> "Area":
        return cls(cell.page, cell.left, cell.top, cell.right, cell.bottom)


class Boxes(NamedTuple):
    """Where a W-9 asks for a number, and whatever digits could be read there."""

    area: Area
    digits: list[Digit]


def w9_pages(document: Document) -> list[int]:
    """Those that have both the form's title and a place for the number, as its instructions do not."""
    titled = {cell.page for cell in document.cells if _TITLE.search(cell.text)}
    return sorted(titled & {cell.page for cell in document.cells if _OVER_BOXES.fullmatch(cell.text)})


def number_boxes(document: Document) -> Iterator[Boxes]:
    for page in w9_pages(document):
        cells = [cell for cell in document.cells if cell.page == page]
        labels = [cell for cell in cells if _OVER_BOXES.fullmatch(cell.text)]
        stops = [*labels, *(cell for cell in cells if _AFTER_BOXES.match(cell.text))]
        for label in labels:
            below = (stop.top for stop in stops if stop.top > label.middle)
            bottom = min([label.bottom + BOXES_DEPTH * label.height, *below])
            beside = (
                other.left for other in labels if other.left > label.left and other.is_level_with(label)
            )
            area = Area(page, label.left - BOXES_OVERHANG, label.top, min(beside, default=1), bottom)
            inside = [
                cell
                for cell in sorted(cells, key=lambda cell: cell.left)
                if area.top < cell.middle < bottom and area.left <= cell.left < area.right
                if cell is label or _IN_BOXES.fullmatch(cell.text)
            ]
            yield Boxes(area, _digits(inside))


def tax_numbers(document: Document) -> list[list[Digit]]:
    """Nine digits count as one where the document says so: an invoice's number may have nine too."""
    found = [boxes.digits for boxes in number_boxes(document) if boxes.digits]
    is_form = bool(w9_pages(document))
    is_spoken_of = any(_SPOKEN_OF.search(cell.text) for cell in document.cells)
    headings: list[Cell] = []
    for row in document.lines:
        line = " ".join(cell.text for cell in row)
        shapes = [_SSN, *[_EIN] * is_spoken_of, *[_NINE] * (is_form or bool(_SPOKEN_OF.search(line)))]
        starts = list(accumulate((len(cell.text) + 1 for cell in row), initial=0))
        for number in (number for shape in shapes for number in shape.finditer(line)):
            start = dict(zip(row, starts, strict=False))
            found.append(
                [(c, at) for c, at in _digits(row) if number.start() <= start[c] + at < number.end()]
            )
        for cell in row:
            if _IN_A_COLUMN.fullmatch(cell.text) and any(_is_under(cell, top) for top in headings):
                found.append(_digits([cell]))
        headings = [cell for cell in row if _HEADING.search(cell.text)] + headings[:10]
    return found


def masked(document: Document) -> Document:
    hidden = {digit: DOT for number in tax_numbers(document) for digit in number[:-SHOWN]}
    mail = document.mail and document.mail.model_copy(update={"subject": masked_text(document.mail.subject)})
    return with_digits(document, hidden).model_copy(update={"mail": mail})


def masked_text(text: str) -> str:
    shape = _NINE if _SPOKEN_OF.search(text) else _SSN
    return shape.sub(lambda number: re.sub(r"\d", DOT, number[0], count=9 - SHOWN), text)


def areas_to_cover(document: Document) -> list[Area]:
    """A form's boxes are covered whole, since they may hold handwriting that was not recognised."""
    cells = {cell for number in tax_numbers(document) for cell, _ in number}
    return [*(boxes.area for boxes in number_boxes(document)), *map(Area.of, cells)]


def with_digits(document: Document, new: dict[Digit, str]) -> Document:
    changed = {cell for cell, _ in new}

    def rewritten(cell: Cell) -> Cell:
        text = "".join(new.get((cell, at), letter) for at, letter in enumerate(cell.text))
        return cell.model_copy(update={"text": text})

    cells = tuple(rewritten(cell) if cell in changed else cell for cell in document.cells)
    return document.model_copy(update={"cells": cells})


def spelt(digits: Sequence[Digit]) -> str:
    return "".join(cell.text[at] for cell, at in digits)


def _digits(cells: Sequence[Cell]) -> list[Digit]:
    return [(cell, digit.start()) for cell in cells for digit in re.finditer("[0-9]", cell.text)]


def _is_under(cell: Cell, heading: Cell) -> bool:
    if cell.spot and heading.spot:
        return (cell.spot.table, cell.spot.column) == (heading.spot.table, heading.spot.column)
    return cell.left < heading.right and heading.left < cell.right
