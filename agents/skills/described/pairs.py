"""Labels and what each one labels: after a colon, in the next box, or underneath."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from agents.documents.rows import Box, Row
from agents.skills.described import thesaurus
from agents.skills.described.options import TICK_BOX
from agents.skills.described.page import BULLET, LABELLED, NEW_BLOCK, Page, begins_afresh
from agents.skills.described.wording import is_label, label_words, senses_of
from agents.skills.invoices.names import is_street

MOST_LABEL_WORDS = 9
SECTION_ROWS = 8

_NUMBERED = re.compile(r"\d{1,2}[a-z]?[.)]? (?=[A-Z])")
_HINT = re.compile(
    r"(?i)\(.*\)$|(?:do not|don.t|please|for example|e\.g\.|enter|put an?|tick|if known|as shown)\b|DD\W*MM"
)
_ANOTHER_LABEL = re.compile(r"[,;.]? ((?:[A-Z][\w/.']*)(?: [a-z][\w/.']*){0,3}) ?:(?!\d\d|//)")
_ANSWERED = re.compile(r"(?P<label>[^?]{3,90}\?) (?P<value>.+)|(?P<before>.{3,60}?) (?:[-–=]) (?P<after>.+)")
_NUMBER_SO_CALLED = re.compile(r"(?i)(?:no|ref|number)\.? \S*\d\S*")
_AMOUNT = re.compile(r"\W?[\d,]+\.\d\d")
POSTCODE = re.compile(r"(?i)post(?:al)? ?code")
UNIT = re.compile(r"t|[km]?g|[kcm]?m[23²³]?|m?l|kWh|hrs|mins|(?:tonne|litre|mile|hour|day)s")
_SECTION = re.compile(r"(?i:section|part) \w{1,2} ?[:.–-] ")
_SQUARES = re.compile(r".{1,4}|\w(?: \w)+")
_FULL_NAME = re.compile(r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]+)+")
_PARTIES = thesaurus.SUBJECTS | thesaurus.ISSUERS | thesaurus.ROLES


@dataclass(frozen=True, eq=False)
class Pair:
    label: str
    lines: tuple[str, ...]  # the value and whatever runs on beneath it; none if it was left blank
    row: int
    section: str = ""  # the heading that says whose it is, such as "Emergency contact"
    is_guess: bool = False  # nothing but its place says that the label is one
    is_two_ways: bool = False  # its value may be the box underneath instead
    further: tuple[str, ...] = ()  # the rest of its column, if it heads a table


class Pairing:
    def __init__(self, page: Page, is_wanted: Callable[[str], bool], skipped: Container[int]) -> None:
        self.page, self.is_wanted = page, is_wanted
        self.pairs: list[Pair] = []
        self.taken: set[Box] = set()  # boxes that are some label's value
        self._sections: list[tuple[int, Box]] = []
        for number, row in enumerate(page.rows):
            for column, box in enumerate(row.boxes if number not in skipped else ()):
                if box not in self.taken:
                    self.pairs += self._pairs(number, column, box)

    def _is_label(self, box: Box) -> bool:
        text = _bare(box.text)
        if text[:1].islower() and text.endswith("."):  # the end of a sentence
            return False
        return is_label(text) or (not re.search(r"\d", text) and self.is_wanted(text))

    def _is_spoken_for(self, box: Box) -> bool:
        return self._is_label(box) or (begins_afresh(_bare(box.text)) and not TICK_BOX.match(box.text))

    def _pairs(self, number: int, column: int, box: Box) -> Iterator[Pair]:
        text, section = _bare(box.text), self._section(number, box)
        rest = self.page.rows[number].boxes[column + 1 :]
        label, value = _split(text, self.is_wanted)
        if label.count(" ") >= MOST_LABEL_WORDS + 6 * label.endswith("?") or label.casefold() == "re":
            return
        if rest and not value and (label.isdigit() or (is_street(label) and rest[1:])):
            return  # a row's number, or an address that stands beside the labels
        if value:
            while another := _ANOTHER_LABEL.search(f" {value}"):
                start = _label_start(value, another.start(1) - 1)
                yield Pair(label, tuple(filter(None, [value[:start].strip(" ,;")])), number, section)
                label, value = value[start : another.end(1) - 1], value[another.end() - 1 :].strip()
            more = [each.text for each in self._run_on(number, box, column)]
            lines = (self._with_ticks(value, rest), *more) if value else ()
            yield Pair(label, lines, number, section)
            return
        if self.page.mail and not rest and text.rpartition(" ")[2].casefold() in thesaurus.POSTS:
            return  # part of a signature
        is_plain = self._is_label(box)
        if not is_plain and (re.search(r"\d{3}", label) or label.count(" ") > 4 or TICK_BOX.match(label)):
            return
        if values := self._grid_under(number):
            self.taken.add(values[column])
            yield Pair(label, (values[column].text,), number, section, not is_plain)
            return
        is_free = rest and (rest[0] not in self.taken or _AMOUNT.fullmatch(rest[0].text))
        is_beside = is_free and not self._is_heading_row(number, column)
        if is_beside and self._answers(box, rest, number):
            if is_plain or (column == 0 and _figures(rest) != [False, True]):
                self.taken.add(rest[0])
            more = [each.text for each in self._run_on(number, rest[0], column + 1)]
            lines = (self._with_ticks(rest[0].text, rest[1:]), *more)
            yield Pair(label, lines, number, section, not is_plain, bool(self._rival(number, column)))
            return
        under, is_alone = self._past_any_hint(number, box), len(self.page.rows[number].boxes) == 1
        is_heading = is_alone or senses_of(label_words(label)) & _PARTIES - {"previous"}
        is_title = text[-1:] not in ":?" and any(word.text in thesaurus.KINDS for word in label_words(label))
        if under and self._stands_alone(*under) and not self._is_left_blank(number, box, *under):
            at, first = under
            after = self.page.rows[at].boxes[self.page.rows[at].boxes.index(first) + 1 :]
            is_a_column = column > 0 and any(word.head == "address" for word in label_words(label))
            stack = list(self._run_on(at, first, 0, is_a_column))
            lines = (self._with_ticks(first.text, after), *(each.text for each in stack))
            further = () if is_alone else self._further(at, first)
            if is_plain and (_figures([first]) == [True] or not self._is_in_a_table(at)):
                self.taken.update([first, *(stack if is_a_column else ())])
            if is_plain or not is_alone:
                yield Pair(label, lines, number, section, not is_plain or is_title, further=further)
        elif is_plain:
            yield Pair(label, (), number, section)
        is_a_question = any(word.head for word in label_words(label)) or (
            self._follows_an_answer(number, box) and not senses_of(label_words(label)) & thesaurus.ROLES
        )
        is_the_title = is_title or (not number and senses_of(label_words(label)) & {"previous"})
        if (
            is_heading
            and not (is_the_title or is_a_question)
            and (not under or self._is_spoken_for(under[1]))
        ):
            self._sections.append((number, box))

    def _grid_under(self, number: int) -> tuple[Box, ...]:
        """A value for each heading. A row of labels has no figures where this has, or where the next has."""
        heads, values = self.page.rows[number].boxes, self._row_under(number)
        if not values or any(box in self.taken for box in heads):
            return ()
        if len(values) > 2 and any(_figures(values[::2])):
            return values
        alike = (row for row in map(self._row_under, (number - 2, number + 2)) if len(row) == len(values) > 1)
        is_one_of_several = any(any(_figures(row[::2])) for row in alike)
        return values if is_one_of_several and not self._is_label(values[0]) else ()

    def _row_under(self, number: int) -> tuple[Box, ...]:
        """If this row could head the next, box for box, and the two stand apart from the rest."""
        if not 0 <= number < len(self.page.rows) - 1:
            return ()
        heads, under, *after = self.page.rows[number : number + 3]
        is_close = all(2 * under.gap < row.gap for row in (heads, *after))
        if not (is_close or _is_one_more_row([under, *after])) or len(under.boxes) != len(heads.boxes):
            return ()
        return (
            ()
            if re.search(r"[\d:?]", heads.text) or TICK_BOX.search(heads.text + under.text)
            else under.boxes
        )

    def _is_in_a_table(self, number: int) -> bool:
        """Whether the next row follows on, with figures in the same places."""
        row, *after = self.page.rows[number : number + 2]
        figures = _figures(row.boxes)
        is_alike = any(_figures(each.boxes) == figures and each.gap < row.gap + 0.3 for each in after)
        return len(figures) > 1 and any(figures) and is_alike

    def _further(self, number: int, box: Box) -> tuple[str, ...]:
        """Under one of only two headings, more words are as likely to be an address."""
        rows, column = self.page.rows, self.page.rows[number].boxes.index(box)
        if len(rows[number].boxes) < 3 and _figures([box]) == [False]:
            return ()
        lines = takewhile(self._is_in_a_table, range(number, min(len(rows), number + SECTION_ROWS)))
        return tuple(rows[at + 1].boxes[column].text for at in lines)

    def _past_any_hint(self, number: int, label: Box) -> tuple[int, Box] | None:
        """The first box under a label that does not merely say how to fill it in."""
        is_hinting = False
        for at, box in self.page.below(number, label):
            is_hinting = bool(_HINT.match(box.text)) or (is_hinting and box.text[0].islower())
            if not is_hinting:
                return at, box
        return None

    def _answers(self, label: Box, rest: tuple[Box, ...], number: int) -> bool:
        """Whether the next box is this label's value. "Sales" is, though it could be a label itself."""
        if not self._is_spoken_for(rest[0]):
            return True
        if re.fullmatch(r"[A-Z]{4,}", rest[0].text) and not label.text.isupper():
            return True  # labels are written alike, so "PASS" beside "Result" is none
        if begins_afresh(rest[0].text) or rest[0].text.endswith("?") or self.is_wanted(rest[0].text):
            return False
        if _bare(rest[0].text) != rest[0].text:  # the next question on a form
            return False
        under = next(self.page.below(number, label), None)
        has_own_value = len(rest) > 1 and not self._is_spoken_for(rest[1])
        is_a_heading = any(word.head for word in label_words(rest[0].text)) and rest[0].text.lower() != "no"
        if under and len(rest) == 1 and self._has_value_beside(*under):
            return True  # the rows around it are labels and values too
        return not (has_own_value or is_a_heading) and (not under or self._is_spoken_for(under[1]))

    def _has_value_beside(self, number: int, box: Box) -> bool:
        boxes = self.page.rows[number].boxes
        beside = boxes[boxes.index(box) + 1 :][:1]
        return self._is_label(box) and any(not self._is_spoken_for(each) for each in beside)

    def _is_heading_row(self, number: int, column: int) -> bool:
        """Whether its row is all headings, each over its own value."""
        boxes = self.page.rows[number].boxes
        under = [next(self.page.below(number, box), (0, None))[1] for box in boxes]
        if any(re.search(r"\d", _bare(box.text)) or TICK_BOX.search(box.text) for box in boxes[column:]):
            return False
        if not (first := under[column]):  # of three or more headings, the first may be left blank
            return len(boxes) > 2 and all(under[1:]) and bool(self._rival(number, column))
        if UNIT.fullmatch(boxes[-1].text) and under[-1] in (None, first):
            return False  # the unit of a number that was not filled in
        if self._is_spoken_for(first) or boxes[column].text.endswith(":"):
            return False
        if _FULL_NAME.fullmatch(self._rival(number, column)):
            return True
        return bool(re.search(r"\d", first.text)) or sum(map(self._is_label, boxes)) > len(boxes) / 2

    def _rival(self, number: int, column: int) -> str:
        """The box under a label, if two rows that stand apart could be read down as well as across."""
        top, *rest = self.page.rows[number : number + 3]
        if column or not _is_one_more_row(rest) or (number and top.gap < NEW_BLOCK) or ":" in top.text:
            return ""
        under = rest[0].boxes
        is_blank = under[0].overlap(top.boxes[0]) <= 0
        could_head = len(top.boxes) == len(under) + is_blank and all(
            re.fullmatch(r"[A-Z][a-z]+(?: [a-z]+)?", box.text) for box in top.boxes[1:]
        )
        return under[0].text if could_head and not self._is_spoken_for(under[0]) else ""

    def _follows_an_answer(self, number: int, label: Box) -> bool:
        """Whether the label just above has its value beside it, as this one would if it had one."""
        is_close = number and self.page.rows[number].gap < NEW_BLOCK
        above = [box for box in self.page.rows[number - 1].boxes if is_close and box.overlap(label) > 0]
        return any(_split(box.text)[1] or self._has_value_beside(number - 1, box) for box in above)

    def _is_left_blank(self, number: int, label: Box, at: int, under: Box) -> bool:
        """Among labels with their values beside them, one stray line underneath is no value."""
        row, below = self.page.rows[number].boxes, self.page.rows[at].boxes
        if row[2:] == (label,) and len(below) == 4 and below[2] is under:
            return True  # in two columns of labels and values, the box under a label is another
        is_a_block = self.page.rows[at].gap < NEW_BLOCK and any(self._run_on(at, under, 0))
        is_indented = under.left > label.left + label.letter
        return self._follows_an_answer(number, label) and not (is_a_block or is_indented)

    def _stands_alone(self, number: int, box: Box) -> bool:
        """Whether a box under a label is its value, and neither a label nor another label's value."""
        boxes = self.page.rows[number].boxes
        at = boxes.index(box)
        if (at and boxes[at - 1].text.endswith(":")) or (begins_afresh(_bare(box.text))):
            return False
        if _NUMBER_SO_CALLED.fullmatch(box.text):  # as under a title
            return False
        if not self._is_label(box):
            return box not in self.taken
        over = self.page.rows[number - 1].boxes
        if self._has_value_beside(number, box) and not any(each.overlap(boxes[at + 1]) > 0 for each in over):
            return False
        is_wordy = self.is_wanted(_bare(box.text)) or any(word.head for word in label_words(box.text))
        after = next(self.page.below(number, box), None)
        is_last = not after or self.page.rows[after[0]].gap >= NEW_BLOCK or self._is_spoken_for(after[1])
        is_alone = len(boxes) == 1 or len(self.page.rows[number - 1].boxes) > 1
        return box.text.lower() == "no" or (
            not is_wordy and is_last and is_alone and box.text[-1] not in ":?"
        )

    def _run_on(self, number: int, box: Box, column: int, is_a_column: bool = False) -> Iterator[Box]:
        """In the second column of a form, a label to the left belongs to the first."""
        for at, under in self.page.below(number, box):
            row = self.page.rows[at]
            before = row.boxes[: row.boxes.index(under)]
            if not before:
                is_labelled = False
            elif is_a_column:
                is_labelled = before[-1].text.endswith(":") or bool(POSTCODE.match(under.text))
            else:
                is_labelled = self._is_label(before[-1]) or len(before) == column
            if row.gap >= NEW_BLOCK or is_labelled or self._is_spoken_for(under):
                return
            yield under

    def _with_ticks(self, value: str, rest: tuple[Box, ...]) -> str:
        """Tick boxes, and the squares of a date or a number, are spread over several boxes."""
        more = [box for box in rest if TICK_BOX.search(box.text) or _SQUARES.fullmatch(box.text)]
        is_spread = re.fullmatch(r"\w{1,2}", value) or any(
            TICK_BOX.search(text) for text in (value, *(box.text for box in rest[:1]))
        )
        if not is_spread or list(rest[: len(more)]) != more:
            return value
        self.taken.update(more)
        return " ".join([value, *(box.text for box in more)])

    def _section(self, number: int, box: Box) -> str:
        near = [row.boxes for row in self.page.rows[max(0, number - 1) : number + 1]]
        signed = any(
            re.match(r"(?i)(?:\w+ )?sign(?:ed|ature)\b", each.text) for boxes in near for each in boxes
        )
        signed |= any(re.search(r" by(?::|$)", each.text) and each.left < box.left for each in near[-1])
        if signed and re.match(r"(?i)dated?\b(?! of)", box.text):
            return "signed"
        above = [(at, head) for at, head in self._sections[-6:] if at < number <= at + SECTION_ROWS]
        for at, head in reversed(above):
            if any(row.gap >= NEW_BLOCK for row in self.page.rows[at + 2 : number + 1]):
                break
            if head.left <= box.right:
                return _bare(head.text) if senses_of(label_words(head.text)) & _PARTIES else ""
        return ""


def _is_one_more_row(following: Sequence[Row]) -> bool:
    """Whether the block ends with the first of these."""
    return [row.gap < NEW_BLOCK for row in following] in ([True], [True, False])


def _figures(boxes: Sequence[Box]) -> list[bool]:
    return [bool(re.search(r"\d", _bare(box.text))) for box in boxes]


def _bare(text: str) -> str:
    """Without a bullet or a question's number. A house number stays."""
    if bullet := BULLET.match(text) or _SECTION.match(text):
        return text[bullet.end() :]
    numbered = _NUMBERED.match(text)
    rest = text[numbered.end() :] if numbered else text
    return rest if is_label(_split(rest)[0]) and "place" not in senses_of(label_words(rest)) else text


def _split(text: str, is_wanted: Callable[[str], bool] = is_label) -> tuple[str, str]:
    if labelled := LABELLED.match(text):
        return labelled["label"], labelled["value"]
    if (answered := _ANSWERED.match(text)) and answered["label"]:
        return answered["label"], answered["value"]
    if answered and (is_label(answered["before"]) or is_wanted(answered["before"])):
        return answered["before"], answered["after"]
    if (tick := TICK_BOX.search(text)) and tick.start():
        label = re.sub(r" (?:Yes|Y) ?$", "", text[: tick.start()])
        return label.strip(), text[len(label) :].strip()
    return text, ""


def _label_start(text: str, start: int) -> int:
    """A second label on a line may begin a word or two before its last capital, as "Order No" does."""
    for word in reversed(list(re.finditer(r"\S+", text[:start]))[1:]):
        if not (word[0].isalpha() and is_label(word[0])):
            break
        start = word.start()
    return start
