"""Questions for the scales, which know what words mean where code knows only how they are spelt."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from agents.fields import FieldType
from agents.llm.prompt import Scales
from agents.skills.described.finding import Found, find
from agents.skills.described.page import NEW_BLOCK, Page
from agents.skills.described.wanted import Wanted

CLEAR = 0.7  # the share that puts one answer clear of the rest
NO_ANSWER = "unanswerable"
BLANK = "TBC"  # put after a label with no value, so that the scales can choose it
VERDICTS = ("Yes", "It's impossible to say", "No")

_ASKS = re.compile(r"(?:who|when|where|what|which|why|how)\b")


@dataclass(frozen=True)
class Weighed:
    chances: Mapping[str, float]  # of each value
    of_none: float

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    def share(self, value: str) -> float:
        """Of the chance that it is any of them."""
        return self.chances.get(value, 0) / (sum(self.chances.values()) or 1)

    def odds(self, value: str) -> float:
        """Against the text's not saying."""
        return self.chances.get(value, 0) / (self.of_none or 1)


def weigh(scales: Scales, wanted: Wanted, text: str, values: Mapping[str, str]) -> Weighed:
    """`values` gives the value that each way of writing one stands for. The wording is Flan-T5's own."""
    question = f'{text}\n\n{_question(wanted)} (If the question is unanswerable, say "{NO_ANSWER}")'
    nothings = [NO_ANSWER, *[BLANK] * (BLANK in text)]
    each = scales.weigh(question, [*values, *nothings])
    chances: dict[str, float] = defaultdict(float)
    for value, chance in zip(values.values(), each, strict=False):
        chances[value] += chance
    return Weighed(dict(chances), sum(each[len(values) :]))


def as_answers(wanted: Wanted, text: str, page: Page) -> Iterator[tuple[str, Found]]:
    """Every value of its sort, as an answer might give it: "£40", and both "8" and "8 yards"."""
    for found in find(wanted.sort, text, page):
        written = text[found.start - text[: found.start].endswith(("£", "$", "€")) : found.end]
        yield written, found
        if wanted.sort is FieldType.NUMBER and (unit := re.match(r" ?[^\W\d]+", text[found.end :])):
            yield written + unit[0], found


def copied(scales: Scales, wanted: Wanted, text: str) -> list[str]:
    """Its own answer, as the text has it, if that is a few words from within one sentence."""
    words = scales.suggest(f"{text}\n\n{_question(wanted)}").strip(" .")
    is_a_phrase = len(words) > 1 and not re.search(r"[.:?] ", words)
    return re.findall(rf"(?i)(?<!\w){re.escape(words)}(?!\w)", text)[:is_a_phrase]


def try_claim(scales: Scales, wanted: Wanted, text: str, value: str) -> tuple[float, float, float]:
    """The shares for the field's having this value, for the text's not saying, and for its not having it."""
    claim = f"{wanted.field.label.rstrip('?')}: {value}"
    if (question := _question(wanted)).startswith(("What is the", "Who is the")) and not wanted.field.options:
        claim = f"The {question.partition(' is the ')[2][:-1]} is {value}."
    true, unsaid, false = _shares(
        scales, f'{text}\nBased on the paragraph above can we conclude that "{claim}"?', VERDICTS
    )
    return true, unsaid, false


def pick(scales: Scales, wanted: Wanted, text: str) -> tuple[str, float]:
    """The likeliest of a field's options, and its share."""
    shown = [option.replace("_", " ") for option in wanted.field.options]
    shares = _shares(scales, f"{text}\n\n{_question(wanted)}", shown)
    return wanted.field.options[shares.index(max(shares))], max(shares)


def _shares(scales: Scales, question: str, options: Sequence[str]) -> list[float]:
    chances = scales.weigh("\n- ".join([f"{question}\nOPTIONS:", *options]), options)
    return [chance / (sum(chances) or 1) for chance in chances]


def _question(wanted: Wanted) -> str:
    label = wanted.field.label.rstrip("?").lower()
    if _ASKS.match(label):
        return f"{label.capitalize()}?"
    match wanted.sort:
        case FieldType.NAME:
            return f"Who was it {label}?" if label.endswith(" by") else f"Who is the {label}?"
        case FieldType.MONEY:
            return f"How much is the {label}?"
        case FieldType.DATE | FieldType.TIME if wanted.sort not in label:
            return f"What is the {label} {wanted.sort}?"
    return f"What is the {label}?"


def statements(page: Page, skipped: Container[int]) -> Iterator[str]:
    """The page as a run of text, with each value after the words that stand beside it or over it."""
    if page.mail:
        yield from (f"From: {page.mail.sender_name or page.mail.sender}", f"Subject: {page.subject}")
    sentences = defaultdict(list)
    for sentence in page.sentences:
        sentences[sentence.row].append(sentence.text)
    headings: list[str] = []
    for number, row in enumerate(page.rows):
        texts = [box.text for box in row.boxes]
        if len(texts) != len(headings) or row.gap >= NEW_BLOCK:
            headings = []
        if number in skipped:
            continue
        if headings:
            yield from headed(headings, texts)
        elif _is_headings(page, number):
            headings = texts
        elif len(texts) == 2 and not any(": " in text for text in texts):
            yield from headed(texts[:1], texts[1:])
        elif _is_left_blank(page, number):
            yield from headed(texts, [BLANK])
        else:
            yield from sentences[number]


def headed(headings: Sequence[str], cells: Sequence[str]) -> list[str]:
    return [f"{heading.rstrip(':')}: {cell}" for heading, cell in zip(headings, cells, strict=True) if cell]


def as_prose(said: Sequence[str]) -> str:
    """The scales do not see where a line ends."""
    return " ".join(text if text.endswith((".", "?", "!", ",", ":")) else f"{text}." for text in said)


def _is_headings(page: Page, number: int) -> bool:
    """Of two columns, the first is taken to hold labels unless there are only two rows."""
    row, *rest = page.rows[number : number + 3]
    is_close = [each.gap < NEW_BLOCK for each in rest]
    if len(row.boxes) < 2 or re.search(r"[\d:]", row.text) or is_close[:1] != [True]:
        return False
    is_a_form = len(row.boxes) == 2 and (any(is_close[1:]) or (number and row.gap < NEW_BLOCK))
    return len(rest[0].boxes) == len(row.boxes) and not is_a_form


def _is_left_blank(page: Page, number: int) -> bool:
    """Whether it is a label alone, in a block of labels that have their values beside them."""
    row, *rest = page.rows[number : number + 2]
    beside = [each for each in rest if each.gap < NEW_BLOCK]
    beside += page.rows[max(0, number - 1) : number] if row.gap < NEW_BLOCK else []
    if len(row.boxes) > 1 or re.search(r"\d|: ", row.text) or row.text.count(" ") > 3:
        return False
    is_a_label = row.text.endswith(":")
    return any(len(each.boxes) == 2 or (is_a_label and ": " in each.text) for each in beside)
