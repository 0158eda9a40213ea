"""A document's headings, clauses and list items, with wrapped lines joined and page furniture left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from agents.documents.document import Cell, Document
from agents.skills.controls.stances import binds
from agents.skills.pages.asides import is_aside

LONGEST_HEADING = 8  # words
PARAGRAPH_GAP = 0.6  # in heights of a line

_MARKER = re.compile(
    r"(?:(?P<bullet>[•●○◦▪■‣·*–—-]|o(?= [A-Z]))"
    r"|(?P<letter>\(?(?:[a-z]|[ivx]{2,4})\)|\(\d\d?\)|(?:[a-z]|[ivx]{2,4})\.)"
    r"|(?:(?i:rule|requirement|clause|control|section|article|part|standard) |§ ?)?"
    r"(?P<number>(?:[A-Z]{1,5}[-.]?){0,2}\d{1,3}(?:[.-]\d{1,3})*[a-z]?|[A-Z](?=[.)]))"
    r"(?:[.):]|(?= [-–—A-Z“\"(])|$)(?: [-–—])?)(?: |$)"
)
_PAGE_NUMBER = re.compile(r"(?:page )?\d+(?: ?(?:of|/) ?\d+)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[MD]r\.)(?<!\bNo\.)(?<=[.!?]) (?=[A-Z“\"])")
_FACTS = ("finding", "findings", "policy says", "rule says", "as met", "as compliant")


@dataclass(frozen=True)
class Paragraph:
    text: str
    number: str = ""  # such as "4.2"
    item: str = ""  # its bullet or letter
    heading: str = ""  # the one that it comes under
    lead: "Paragraph | None" = None  # what introduces the list that it is in

    @property
    def is_heading(self) -> bool:
        is_brief = len(self.text.split()) <= LONGEST_HEADING and not self.text.endswith((".", ";", ","))
        return is_brief and not self.item and not binds(self.text) and not re.search(r"\d \w", self.text)


def paragraphs_in(document: Document) -> list[Paragraph]:
    found: list[Paragraph] = []
    heading, lead = "", None
    for paragraph in _joined(document):
        in_list = lead and (
            paragraph.item or paragraph.number.startswith(f"{lead.number}.") or paragraph.text[0].islower()
        )
        if in_list:
            found.append(replace(paragraph, heading=heading, lead=lead))
        elif paragraph.is_heading:
            heading, lead = paragraph.text.strip("#*: "), None
        else:
            found.append(replace(paragraph, heading=heading))
            lead = found[-1] if paragraph.text.endswith(":") else None
    return found


def sentences_in(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _joined(document: Document) -> Iterator[Paragraph]:
    current, above = Paragraph(""), None
    for row, text in _lines(document):
        marker = _MARKER.match(text)
        if marker and marker["number"] and not marker.end() < len(text) and _is_unfinished(current):
            marker = None  # a sentence's last word, which happens to be a number
        if marker or not (above and _continues(current, above, text, row)):
            yield from _kept(current)
            parts = marker.groupdict("") if marker else defaultdict(str)
            current = Paragraph("", parts["number"], parts["bullet"] or parts["letter"])
        words = text[marker.end() :] if marker else text
        current, above = replace(current, text=f"{current.text} {words}".strip()), row
    yield from _kept(current)


def _kept(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Whatever speaks to the reader is never quoted, nor shown to a model."""
    if text := " ".join(each for each in sentences_in(paragraph.text) if not is_aside(each, _FACTS)):
        yield replace(paragraph, text=text)


def _is_unfinished(paragraph: Paragraph) -> bool:
    return bool(paragraph.text) and paragraph.text[-1] not in ".:;!?" and not paragraph.is_heading


def _continues(paragraph: Paragraph, above: list[Cell], text: str, row: list[Cell]) -> bool:
    if not paragraph.text:
        return True
    if row[0].spot or above[0].spot or paragraph.text.endswith(":"):
        return False
    if text[0].islower():
        return True
    if row[0].page != above[0].page:
        return _is_unfinished(paragraph)
    is_close = row[0].top - above[0].bottom < PARAGRAPH_GAP * above[0].height
    if _is_unfinished(paragraph):
        return is_close and len(row) == 1
    # Word sets paragraphs no further apart than lines, so a heading may follow directly.
    return is_close and not paragraph.is_heading and not Paragraph(text).is_heading


def _lines(document: Document) -> Iterator[tuple[list[Cell], str]]:
    """A table's row is one line, however its cells wrap. A line that heads or ends several pages is none."""
    rows: list[list[Cell]] = []
    for spot, run in groupby(document.lines, lambda row: row[0].spot and row[0].spot[:2]):
        own = list(run)
        rows += [sorted((c for row in own for c in row), key=lambda c: c.spot or ())] if spot else own
    lines = [(row, " ".join(" ".join(cell.text for cell in row).split())) for row in rows]
    pages: dict[str, set[int]] = defaultdict(set)
    for row, text in lines:
        if _is_in_a_margin(row[0]):
            pages[re.sub(r"\d+", "", text)].add(row[0].page)
    for row, text in lines:
        is_furniture = _PAGE_NUMBER.fullmatch(text) or len(pages[re.sub(r"\d+", "", text)]) > 1
        if not (is_furniture and _is_in_a_margin(row[0]) and not binds(text)):
            yield row, text


def _is_in_a_margin(cell: Cell) -> bool:
    return not cell.spot and not 0.08 < cell.middle < 0.92
