"""What was filled in on a W-9: the IRS's own form, or a substitute with the same labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from rapidfuzz import fuzz

from agents.documents.document import Cell, Document
from agents.documents.masking import masked_text, number_boxes, spelt
from agents.fields import LONGEST_VALUE
from agents.skills.pages.asides import is_aside
from agents.skills.pages.words import fold
from agents.values.dates import find_dates

AS_PRINTED = 88  # out of 100, which allows for a scan's slips
SHORTEST_PRINTED = 14  # letters; a shorter name could stand in the form's wording by chance
LINES_TO_A_VALUE = 4

# The form's own words where they adjoin an answer, in the revisions of 2018 and 2024.
_PRINTED = fold(
    """Name of entity/individual. An entry is required. (For a sole proprietor or disregarded entity, enter
    the owner's name on line 1, and enter the business/disregarded entity's name on line 2.) Name (as
    shown on your income tax return). Name is required on this line; do not leave this line blank.
    Business name/disregarded entity name, if different from above. Print or type. See Specific
    Instructions on page 3. Certification instructions. You must cross out item 2 above if you have been
    notified by the IRS that you are currently subject to backup withholding because you have failed to
    report all interest and dividends on your tax return. General Instructions. Section references are
    to the Internal Revenue Code unless otherwise noted."""
).replace(" ", "")
_NUMBERED = r"(?:line ?)?(?:\d[ab]?\W{0,2})?"
_NAME = re.compile(rf"{_NUMBERED}(?:legal ?|full ?)?name(?: ?\(| ?of ?entity|:|$)", re.IGNORECASE)
_BUSINESS = re.compile(rf"{_NUMBERED}business ?name", re.IGNORECASE)
_NEXT_LABEL = re.compile(
    rf"{_NUMBERED}(?:business ?name|check ?(?:the|approp)|(?:federal ?)?tax ?class|exemptions|address)"
    r"|part ?I\b|social ?security|employer ?ident",
    re.IGNORECASE,
)
_MARGIN = re.compile(r"print ?or ?type\W*|(?:see ?)?specific ?instructions.*|on ?page ?\d\W*|see", re.I)
_SIGNATURE = re.compile(r"(?:sign ?(?:here)?\W*)?signature(?: ?of(?: ?U\W*S\W*person)?|\W*$|(?=:))", re.I)
_AROUND_A_SIGNATURE = re.compile(
    r"signature(?: ?of)?|U\W*S\W*person(?: a\b)?|^sign\b|\bhere\b|\bdate(?: signed| a\b)?:?.*|[_▶►>:]", re.I
)
_NO_SIGNATURE = re.compile(
    r"\b(?:n/?a|none|no|not|unsigned|blank|pending|tbd|x+|to follow|on file|required|sign|missing)\b|^[\[(]",
    re.I,
)


@dataclass(frozen=True)
class W9:
    name: str
    business: str
    numbers: tuple[str, ...]  # the digits in each row of boxes that has any
    signature: str | None  # the words on its line; None if no such line was found
    day: date | None


def w9_on(document: Document, page: int) -> W9:
    sheet = document.pages(range(page, page + 1))
    rows = [kept for row in sheet.lines if (kept := [cell for cell in row if not _is_remark(cell.text)])]
    signed = _signature_line([cell for row in rows for cell in row])
    dates = find_dates(" ".join(cell.text for cell in signed), day_leads=False)
    return W9(
        name=_answer(rows, _NAME),
        business=_answer(rows, _BUSINESS),
        numbers=tuple(dict.fromkeys(spelt(boxes.digits) for boxes in number_boxes(sheet) if boxes.digits)),
        signature=_signature(signed) if signed else None,
        day=dates[-1].value if dates else None,
    )


def _answer(rows: Sequence[Sequence[Cell]], label: re.Pattern[str]) -> str:
    texts = (text.strip("_ ") for text in _after(rows, label))
    answer = next((text for text in texts if re.search(r"[^\W\d]{2}", text) and not _is_printed(text)), "")
    return "" if fold(answer) in ("none", "same", "same as above") else masked_text(answer)[:LONGEST_VALUE]


def _after(rows: Sequence[Sequence[Cell]], label: re.Pattern[str]) -> Iterator[str]:
    """Whatever follows the label, as far as the next one."""
    for at, row in enumerate(rows):
        if own := next((cell for cell in row if label.match(cell.text)), None):
            yield own.text.partition(":")[2]
            below = (cell for line in rows[at + 1 : at + 1 + LINES_TO_A_VALUE] for cell in line)
            for cell in (*row[row.index(own) + 1 :], *below):
                if _NEXT_LABEL.match(cell.text):
                    return
                yield cell.text
            return


def _signature_line(cells: Sequence[Cell]) -> list[Cell]:
    """Its label takes two lines on the IRS's form, and a signature can be taller than both."""
    if not (label := next((cell for cell in cells if _SIGNATURE.match(cell.text)), None)):
        return []
    top, bottom = label.top - label.height * 0.4, label.bottom + label.height * 1.6
    return [
        cell for cell in cells if top < cell.middle < bottom and not _is_printed(cell.text, but=label.text)
    ]


def _signature(line: Sequence[Cell]) -> str:
    label = next(cell for cell in line if _SIGNATURE.match(cell.text))
    dated = [cell.left for cell in line if fold(cell.text).startswith("date") and cell.left > label.right]
    own = (
        cell.text
        for cell in line
        if label.left <= cell.left < min(dated, default=1)
        if cell is label or ":" not in cell.text or "signed" in cell.text.casefold()
        if cell.left > label.right or cell is label or not label.text.partition(":")[1]
    )
    words = " ".join(_AROUND_A_SIGNATURE.sub("", text) for text in own).strip()
    return words if re.search(r"[^\W\d]{2}", words) and not _NO_SIGNATURE.search(words) else ""


def _is_printed(text: str, but: str = "") -> bool:
    letters = fold(text).replace(" ", "")
    is_long = len(letters) >= SHORTEST_PRINTED
    is_wording = fuzz.partial_ratio(letters, _PRINTED) >= AS_PRINTED if is_long else letters.endswith("line2")
    return text != but and bool(is_wording or _MARGIN.fullmatch(text))


def _is_remark(text: str) -> bool:
    """A sentence is nobody's name or signature."""
    if _NAME.match(text) or _NEXT_LABEL.match(text) or _SIGNATURE.match(text):
        return False
    small = [word for word in text.split() if word.islower() and word not in ("and", "of", "the", "de", "la")]
    is_sentence = len(small) > 6 or (len(small) > 2 and text.endswith(".") and not text.islower())
    return is_sentence or is_aside(text, ("finding", "signed", "vendor", "tax number"))
