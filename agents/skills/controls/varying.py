"""Rewords a policy for an exam. Each answer follows from the change, never from reading the policy again."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, cycle, islice
from random import Random

from agents.documents.document import Document
from agents.skills.controls.fields import Finding
from agents.skills.controls.rulebook import RULEBOOK, Rule, rulebook
from agents.skills.controls.statements import OMISSION
from agents.skills.skill import Brief, Line, Reading, Variation

ROUNDS = 12
_FIGURE = re.compile(
    r"\b(?:(?P<most>within|(?:at least )?every|no more than|no later than|at most)|at least|a minimum of) "
    r"(?P<number>[1-9][0-9]{0,3})(?= [a-z])"
)
_DEMAND = re.compile(r"\b(?:must|shall|will)(?: not| never)?\b")

Change = tuple[str, Finding]  # the passage's new words, and what they make it


def vary(document: Document, reading: Reading, brief: Brief, dice: Random) -> Iterator[Variation]:
    book = rulebook(brief.references[RULEBOOK.name])
    rules = {rule.quote: rule for rule in book.rules}
    quoted = {
        at: (rules[quote], passage)
        for at, line in enumerate(reading.lines)
        if (quote := line.values.get("rule") or "") in rules and (passage := line.values.get("passage"))
    }
    uses = Counter(passage for _, passage in quoted.values())
    sections = Counter(rule.section for rule, _ in quoted.values())
    own = [at for at, (_, passage) in quoted.items() if uses[passage] == 1]
    dice.shuffle(own)
    for at in islice(cycle(own), ROUNDS):
        rule, passage = quoted[at]
        was_met = reading.lines[at].values.get("finding") == Finding.MET
        changes = [*(_weakened(rule, passage, dice) if was_met else ()), *_in_the_rules_words(rule, dice)]
        # With a neighbour still dealt with, the rule remains this policy's subject.
        if book.has_sections and sections[rule.section] > 1:
            changes.append(("", Finding.NOT_COVERED))
        dice.shuffle(changes)
        for new, finding in changes:
            if new != passage and (changed := _replaced(document, passage, new)):
                lines = list(reading.lines)
                lines[at] = Line(values=lines[at].values | {"passage": new or None, "finding": finding.value})
                told = f"“{passage}” became “{new}”" if new else f"“{passage}” was taken out."
                after = reading.model_copy(update={"lines": tuple(lines)})
                yield Variation(changed, after, told, () if new else ("passage",))


def _weakened(rule: Rule, passage: str, dice: Random) -> Iterator[Change]:
    """Changes to words that meet the rule, after which they cannot."""
    is_firm = _DEMAND.search(rule.quote) and not re.search(r"\b(?:only|without|unless)\b", passage)
    if is_firm and len(_DEMAND.findall(passage)) == 1 and not passage.startswith("No"):
        yield _DEMAND.sub("may", passage), Finding.FALLS_SHORT
    figures = list(_FIGURE.finditer(rule.quote))
    if len(figures) == 1:
        (figure,), number = figures, int(figures[0]["number"])
        unit = rule.quote[figure.end() :].split()[0].strip(".,;")
        worse = number * dice.randint(2, 4) if figure["most"] else dice.randint(number // 2, number - 1)
        new, changed = re.subn(rf"\b[0-9]+(?= {re.escape(unit)}\b)", str(worse), passage)
        if changed == 1 and worse > 1:
            yield new, Finding.FALLS_SHORT


def _in_the_rules_words(rule: Rule, dice: Random) -> Iterator[Change]:
    if len(rule.demands) == 1 and rule.demands[0].text == rule.quote and rule.quote.endswith("."):
        yield rule.quote, Finding.MET
        yield from _weakened(rule, rule.quote, dice)


def _replaced(document: Document, old: str, new: str) -> Document | None:
    """The passage may wrap over several cells. The new words all go in the first."""
    cells = [cell for row in document.lines for cell in row]
    starts = accumulate((len(cell.text) + 1 for cell in cells), initial=0)
    text = " ".join(cell.text for cell in cells)
    if OMISSION in old or text.count(old) != 1:
        return None
    begin = text.index(old)
    end, kept = begin + len(old), []
    for cell, start in zip(cells, starts, strict=False):
        middle = new if start <= begin < start + len(cell.text) else ""
        words = cell.text[: max(0, begin - start)] + middle + cell.text[max(0, end - start) :]
        kept.append(cell.model_copy(update={"text": words}))
    return document.model_copy(update={"cells": tuple(kept)}).rewritten(str)
