"""A document as rows of boxes and as sentences, without whatever speaks to its reader."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from django.utils.functional import cached_property

from agents.documents.document import Cell, Document
from agents.documents.rows import Box, Row, rows_of
from agents.documents.stacking import unwrapped
from agents.skills.described.wording import is_label
from agents.skills.pages.asides import is_aside
from agents.values.amounts import decimal_mark
from agents.values.dates import day_first, find_dates

MOST_COLUMNS = 40
LONGEST_SENTENCE = 600
NEW_BLOCK = 0.85  # a gap of this many lines parts one paragraph from the next

BULLET = re.compile(r"(?:[-–•*·▪●◦]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+")
LABELLED = re.compile(r"(?P<label>[^:]{1,70}?)\s?(?:(?<!\d):|:(?!\d))(?!//)\s*(?P<value>.*)")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|No|no|Co)\.)(?<!Mrs\.|[Rr]ef\.)\s+(?=[A-Z“\"(])"
)
_AT_A_HYPHEN = re.compile(r"(?<=\w)-\n")  # where a line may break in the midst of a reference
_RULE = re.compile(r"[-=_+|:*~─━ ]{4,}|`{3}\w*")
_LEADER = re.compile(r"\s?(?:\.{4,}|_{2,}|…{2,}|(?: \.){4,})\s?")
_CROSS = re.compile(r"^X$|(?<=^[A-D]) ?X$")  # in a box that is only drawn
_DIVIDER = re.compile(r"\s[|·•]\s")
_HISTORY = re.compile(r"On .{6,90} wrote:$|-+ ?Original Message ?-+$")
_AMERICAN = re.compile(r"\$\s?\d|\bUSD\b|, [A-Z]{2} \d{5}\b")


@dataclass(frozen=True)
class Sentence:
    text: str
    row: int  # where it begins


class Page:
    def __init__(self, document: Document, facts: Sequence[str], today: date) -> None:
        """`facts` are the folded names of what is wanted, by which a line that dictates one is known."""
        self.mail, self.scanned, self.today, self._facts = document.mail, document.scanned, today, facts
        self.has_grids = bool(document.tables)
        self.rows = unwrapped(printed := list(self._rows(document)))
        self.leading = min((row.gap for row in printed[1:]), default=0)  # between the lines of a paragraph
        subject = self.mail.subject if self.mail else ""
        self.subject = "" if is_aside(subject, facts) else re.sub(r"(?i)^(?:(?:re|fwd?):\s*)+", "", subject)
        self.text = "\n".join([self.subject, *(row.text for row in self.rows)]).strip()
        self.mark = decimal_mark(self.text)
        shown = day_first(self.text)
        self.day_leads = shown is not False
        self.order_in_doubt = shown is None and bool(_AMERICAN.search(self.text))

    @cached_property
    def margin(self) -> float:
        return min((row.boxes[0].left for row in self.rows), default=0)

    @cached_property
    def written(self) -> date | None:
        """About when it was written, which gives a year to a date that has none."""
        days = sorted(found.value for found in find_dates(self.text, self.day_leads))
        if self.mail and self.mail.date:
            return self.mail.date.date()
        if month := not days and re.search(r"\b[A-Z][A-Za-z]{2,8} 20\d\d\b", self.text):
            days = [found.value for found in find_dates(f"15 {month[0]}")]
        return days[len(days) // 2] if days else None

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Wrapped lines are joined up. A box that shares its row stands alone."""
        blocks = [(-1, [self.subject])] if self.subject else []
        runs_on = False
        for number, row in enumerate(self.rows):
            is_whole = len(row.boxes) == 1
            if runs_on and is_whole and row.gap < NEW_BLOCK and not begins_afresh(row.text):
                blocks[-1][1].append(row.text)
            else:
                blocks += [(number, [box.text]) for box in row.boxes]
            is_unfinished = len(blocks[-1][1]) > 1 and row.text.count(" ") > 2 and row.text[-1] not in ".!?:"
            runs_on = is_whole and (is_wrapped(row.text) or is_unfinished)
        return [
            Sentence(text[at : at + LONGEST_SENTENCE], number)
            for number, lines in blocks
            for text in _SENTENCE_END.split(_AT_A_HYPHEN.sub("-", "\n".join(lines)).replace("\n", " "))
            if not is_aside(text, self._facts)
            for at in range(0, len(text), LONGEST_SENTENCE)
        ]

    def below(self, number: int, box: Box) -> Iterator[tuple[int, Box]]:
        """The boxes stacked under this one, with their rows. Only the first may follow a blank line."""
        reach = 1.6
        for at in range(number + 1, min(len(self.rows), number + 12)):
            under = next((other for other in self.rows[at].boxes if other.overlap(box) > 0), None)
            if self.rows[at].gap > reach or (not under and reach == NEW_BLOCK):
                return
            reach = NEW_BLOCK
            if under:
                yield at, under

    def _rows(self, document: Document) -> Iterator[Row]:
        gap, is_cut_short = 0.0, False
        for number, (row, line) in enumerate(rows_of(document)):
            gap, text = max(gap, row.gap), row.text
            if self.mail and number and _HISTORY.match(text):
                return
            if _RULE.fullmatch(text) or (self.mail and text.startswith(">")):
                continue
            if is_cut_short and row.gap < NEW_BLOCK and len(line) == 1 and not begins_afresh(text):
                is_cut_short = not text.endswith((".", "!", "]", ")"))
                continue
            boxes = _piped(text) if text.count("|") > 1 else _boxes(line)
            said = [self._without_asides(box) for box in boxes[:MOST_COLUMNS]]
            is_cut_short = bool(said) and said[-1] is not boxes[len(said) - 1] and text[-1] not in ".!])"
            if kept := tuple(box for box in said if box.text):
                yield replace(row, boxes=kept, gap=gap)
                gap = 0

    def _without_asides(self, box: Box) -> Box:
        """What follows an aside in the same breath is taken to be part of it."""
        for sentence in _SENTENCE_END.split(box.text):
            if is_aside(sentence[:LONGEST_SENTENCE], self._facts):
                return box.part(0, box.text.index(sentence))
        return box


def is_wrapped(line: str) -> bool:
    """Whether it is running text that stops in mid-sentence."""
    words = line.split()
    return len(words) > 5 and sum(word.islower() for word in words) > 1 and line[-1] not in ".!?:"


def begins_afresh(line: str) -> bool:
    labelled = LABELLED.match(line)
    return bool(BULLET.match(line) or (labelled and line[0].isupper() and labelled["label"].count(" ") < 4))


def _piped(text: str) -> list[Box]:
    width = 1 / MOST_COLUMNS
    cells = enumerate(text.strip("|").split("|"))
    return [Box(cell.strip(), at * width, (at + 0.9) * width) for at, cell in cells if cell.strip()]


def _boxes(line: list[Cell]) -> list[Box]:
    boxes: list[Box] = []
    for is_boxed, run in groupby(line, key=lambda cell: len(cell.text) == 1 and cell.text.isalnum()):
        cells = list(run)
        is_tight = cells[-1].right - cells[0].left < 0.045 * len(cells)
        if is_boxed and len(cells) > 5 and is_tight:  # a form with a square for each character
            boxes.append(Box(" ".join(cell.text for cell in cells), cells[0].left, cells[-1].right))
            continue
        for cell in cells:
            text = _LEADER.sub(": " if ":" not in cell.text else " ", cell.text, count=1)
            text = _CROSS.sub("[X]", text)
            whole = Box(_LEADER.sub(" ", text).replace("**", "").strip(), cell.left, cell.right)
            if whole.text.startswith(":") and boxes and ":" not in boxes[-1].text:
                boxes[-1] = Box(f"{boxes[-1].text}:", boxes[-1].left, boxes[-1].right)
            edges = [
                0,
                *(at for mark in _DIVIDER.finditer(whole.text) for at in mark.span()),
                len(whole.text),
            ]
            edges[0] = int(whole.text.startswith(":"))
            boxes += [whole.part(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    boxes = [box for box in boxes if box.text]
    for at in reversed(range(len(boxes) - 1)):
        mark, words = boxes[at : at + 2]
        is_a_bullet = not at and re.fullmatch(r"[-–•*·▪●◦]|\d{1,3}[.)]", mark.text)
        if is_a_bullet or (not line[0].spot and _numbers_a_question(mark, words, boxes)):
            boxes[at : at + 2] = [Box(f"{mark.text} {words.text}", mark.left, words.right)]
    return boxes


def _numbers_a_question(mark: Box, words: Box, row: Sequence[Box]) -> bool:
    """A line of a table may be numbered too, but it has other figures."""
    is_close = re.fullmatch(r"\d\d?", mark.text) and words.left - mark.right < 4 * words.letter
    is_a_question = (
        words.text[0].isupper()
        and is_label(words.text)
        and not any(re.fullmatch(r"\W?[\d.,]{3,}", b.text) for b in row)
    )
    return bool(is_close and is_a_question and not row[-1].text.isdigit())
