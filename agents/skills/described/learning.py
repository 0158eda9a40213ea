"""Labels that would have given the answers that a person gave. Each is proved by reading again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from agents.fields import FieldType
from agents.skills.described.instructing import wanted_by
from agents.skills.described.labels import labels_by
from agents.skills.described.reader import page_of, read_page
from agents.skills.described.wording import label_words
from agents.skills.grading import Grade, NoModel, grades
from agents.skills.invoices.names import has_legal_form
from agents.skills.lessons import Lesson, taught
from agents.skills.pages.words import fold
from agents.skills.skill import Brief, Example
from agents.values.dates import WEEKDAY

LONGEST_LABEL = 60
MOST_LABELS = 10  # tried for one field of one document
MOST_TRIALS = 150  # in all, as somebody is waiting for the page
ROUNDS = 2  # one field's label may be mistaken for another's value until it has been taught


def learn(brief: Brief, examples: Sequence[Example]) -> list[Lesson]:
    """Each makes one answer right and sure, and leaves no answer to any of the examples worse."""
    lessons: list[Lesson] = []
    now = {example: _grades(brief, example) for example in examples}
    tried: dict[tuple[Example, Lesson], int] = {}  # with how many lessons had been learnt by then
    teaching = [example for example in examples if example.teaches]

    def untried() -> Iterator[tuple[Example, Lesson]]:
        for example in teaching * ROUNDS:
            for name in now[example]:
                for lesson in _guesses(brief, name, example) if now[example][name] < Grade.RIGHT else ():
                    if now[example][name] < Grade.RIGHT and tried.get((example, lesson)) != len(lessons):
                        tried[example, lesson] = len(lessons)
                        yield example, lesson

    for example, lesson in islice(untried(), MOST_TRIALS):
        trial = replace(brief, fields=taught(brief.fields, [lesson]))
        if _grades(trial, example)[lesson.name] is Grade.RIGHT:
            after = {each: _grades(trial, each) for each in examples}
            if all(after[each][name] >= grade for each in examples for name, grade in now[each].items()):
                brief, now = trial, after
                lessons.append(lesson)
    return lessons


def _grades(brief: Brief, example: Example) -> dict[str, Grade]:
    """A person has said that it is the job's work, so that is not asked again."""
    if not (wanted := wanted_by(brief)):
        return {}
    page = page_of(example.document, wanted, brief)
    reading = read_page(page, wanted, brief, NoModel(), is_ours=True, doubted=example.missed)
    return grades((each.field for each in wanted), reading, example.answer)


def _guesses(brief: Brief, name: str, example: Example) -> list[Lesson]:
    """Words that belong to this one document, such as a name or a figure, would not come again."""
    every, rows = wanted_by(brief), [row.values for row in example.answer.rows]
    wanted = next(each for each in every if each.field.name == name)
    if not (value := next(filter(None, (row.get(name) for row in rows)), None)):
        return []
    given = [(each, text) for each in every for row in rows if (text := row.get(each.field.name))]
    particulars = {fold(text) for each, text in given if len(text) > 3 and not each.field.options}
    particulars |= {fold(text.split()[-1]) for each, text in given if each.sort is FieldType.NAME}

    def is_usable(label: str) -> bool:
        is_particular = re.search(r"\d\d|[:@]|[a-z]{4}\. [A-Z]", label) or any(
            f" {p} " in f" {fold(label)} " for p in particulars
        )
        if has_legal_form(label) or (
            wanted.sort is FieldType.DATE and re.search(rf"(?i)\b{WEEKDAY}$", label)
        ):
            return False
        is_new = label not in wanted.field.also_called
        return bool(label_words(label)) and len(label) <= LONGEST_LABEL and is_new and not is_particular

    found = labels_by(wanted, value, page_of(example.document, every, brief))
    labels = filter(is_usable, dict.fromkeys(label.strip(" :.,") for label in found))
    return [Lesson(name, label) for label in islice(labels, MOST_LABELS)]
