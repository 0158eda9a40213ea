"""Lines that are written as sentences, one to a clause."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from agents.fields import FieldType
from agents.skills.described.finding import Found, find
from agents.skills.described.lists import WORDY, Cells, Listed, line_of, tagged
from agents.skills.described.page import Page
from agents.skills.described.wanted import Wanted
from agents.skills.described.wording import is_label

SCATTERED = "was gathered from several sentences"

_NEXT_ITEM = re.compile(r"(?:,? and|,|;|, plus) (?=\d|(?:two|three|four|five|six|ten|one) )")
_JOINTS = (re.compile(r",? and |; "), re.compile(r",? and |[,;] "))
_SUBJECT = re.compile(
    r"(?i)(?:the |our )?(?!(?:i|we|you|it|th(?:is|at|ey|ere)|s?he|so|but|the|our)\b)((?:[\w-]+ ){1,4}?)"
    r"(?:is|are|was|were|will|go(?:es)?|rises?|costs?|comes?|made|went|reads?)\b"
)


def from_sentence(page: Page, wanted: Sequence[Wanted]) -> Listed | None:
    """As in "Please send 4 oak boards, 2 tins of wax and 10 hinges"."""
    groups = [lines for sentence in page.sentences if (lines := _clauses(page, wanted, sentence.text))]
    if several := [lines for lines in groups if len(lines) > 1]:
        is_distinctive = len(several) == 1 and sum(each.has_a_shape for each in wanted) > 1
        is_all = len(groups) == 1 or is_distinctive
        return Listed(several[0] if is_all else _unsure(chain(*groups)), set())
    for sentence in page.sentences if any(each.sort is FieldType.NUMBER for each in wanted) else ():
        first, *rest = _NEXT_ITEM.split(sentence.text)
        if rest and (counts := find(FieldType.NUMBER, first, page)):
            rest[-1] = re.split(r",| (?:by|for|to|before|on|when|if|as) |[.?!]$", rest[-1])[0]
            return Listed([line_of(page, wanted, text) for text in (first[counts[-1].start :], *rest)], set())
    return Listed(_unsure(chain(*groups)), set()) if len(groups) > 1 else None


def _unsure(lines: Iterable[Cells]) -> list[Cells]:
    """Of lines that are gathered from several sentences, any might be a passing remark."""
    return [{name: cell and replace(cell, doubt=SCATTERED) for name, cell in line.items()} for line in lines]


def _clauses(page: Page, wanted: Sequence[Wanted], sentence: str) -> list[Cells]:
    """The parts of a sentence that each hold what a line should."""
    shaped = [each for each in wanted if each.has_a_shape]
    if all(each.sort in WORDY for each in shaped):
        return []
    readings = (
        [
            line
            for part in joint.split(sentence)
            if all(find(each.sort, part, page) for each in shaped)
            and (line := line_of(page, wanted, part) if len(shaped) > 1 else _statement(page, wanted, part))
        ]
        for joint in _JOINTS
    )
    return max(readings, key=_sure_cells)


def _sure_cells(lines: Sequence[Cells]) -> int:
    return sum(bool(cell and not cell.doubt) for line in lines for cell in line.values())


def _statement(page: Page, wanted: Sequence[Wanted], clause: str) -> Cells | None:
    """One figure makes a line only if the clause says whose it is, as "butter will be £2.40" does."""
    if tagged(wanted, clause):
        return line_of(page, wanted, clause)
    naming = [each for each in wanted if each.sort is FieldType.TEXT]
    days = find(FieldType.DATE, clause, page)
    opening = [day.end for day in days[:1] if clause[: day.start].count(" ") < 2]
    subject = _SUBJECT.match(clause := clause[max(opening, default=0) :].lstrip(", "))
    if len(naming) != 1 or not subject or is_label(name := subject[1].strip()):
        return None
    line = line_of(page, [each for each in wanted if each not in naming], clause[subject.end() :])
    return line | {naming[0].field.name: Found(name)}
