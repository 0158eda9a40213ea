"""The owner's rulebook, split into its requirements."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.functional import cached_property

from agents.documents.document import Document, UnreadableError
from agents.documents.opening import open_file
from agents.fields import LONGEST_PROSE
from agents.skills.controls.paragraphs import Paragraph, paragraphs_in, sentences_in
from agents.skills.controls.stances import binds
from agents.skills.controls.statements import OMISSION, Statement, statements_in
from agents.skills.controls.terms import STAFF
from agents.skills.skill import Need, Reference
from agents.tables import Column, find_tables
from office.wording import count

MOST_RULES = 500
FEWEST_WORDS = 3
_NOT_THE_WORDING = (
    "id",
    "no",
    "number",
    "ref",
    "reference",
    "owner",
    "title",
    "name",
    "type",
    "area",
    "status",
)
COLUMNS = (
    Column(
        "rule",
        ("requirement", "rule", "description", "control", "obligation", "wording", "text", "standard"),
        unless=_NOT_THE_WORDING,
    ),
    Column("reference", ("ref", "reference", "id", "no", "number", "clause", "code"), required=False),
    Column("section", ("section", "area", "category", "topic", "domain", "subject", "theme"), required=False),
)
_ABOUT_ITSELF = re.compile(r"(?:this|these) (?:\w+ )?(?:rulebook|rules|document|standard|code)s?\b", re.I)
_FRONT_MATTER = re.compile(r"introduction|definitions?|glossary|scope|purpose|contents|background", re.I)


@dataclass(frozen=True)
class Rule:
    reference: str
    quote: str
    section: str
    demands: tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Rulebook:
    rules: tuple[Rule, ...]

    @cached_property
    def weights(self) -> dict[str, float]:
        """A word that many rules use says less about which is meant. Nearly all are addressed to staff."""
        used = Counter(term for rule in self.rules for term in {t for d in rule.demands for t in d.terms})
        weights = {term: math.log(2 + len(self.rules) / times) for term, times in used.items()}
        return weights | {STAFF: 0.5}

    @cached_property
    def has_sections(self) -> bool:
        return len({rule.section for rule in self.rules}) > 1


@lru_cache(maxsize=4)
def rulebook(reference: Reference) -> Rulebook:
    documents = [part.document for part in open_file(reference.name, reference.data)]
    rules = [rule for document in documents for rule in (list(_tabled(document)) or _written(document))]
    if not rules:
        raise UnreadableError(
            next((document.problem for document in documents if document.problem), "")
            or "No rules were found in this. It needs numbered or bulleted requirements, "
            "or rows under a heading like “Requirement”."
        )
    if len(rules) > MOST_RULES:
        raise UnreadableError(f"This has {len(rules):,} rules. Keep to the {MOST_RULES} that matter most.")
    return Rulebook(tuple(_told_apart(rules)))


def _tabled(document: Document) -> Iterator[Rule]:
    sheets = document.model_copy(update={"cells": tuple(cell for cell in document.cells if cell.spot)})
    for table in find_tables(sheets, COLUMNS):
        # "Control" may head a column of titles or of codes, so the wording is wherever most is written.
        at = max(table.headings, key=lambda at: (sum(binds(row.text(at)) for row in table.rows),
                                                 at == table.columns["rule"]))  # fmt: skip
        section = table.sheet
        for row in table.every_row:
            text = " ".join(row.text(at).split())
            alone = Paragraph(" ".join(row.cells.values()))
            if len(row.cells) == 1 and alone.is_heading and len(table.headings) > 1:
                section = alone.text
            elif len(text.split()) >= FEWEST_WORDS:
                section = row.text("section") or section
                code = row.text("reference") or (row.text("rule") if at != table.columns["rule"] else "")
                yield from _rule(code, Paragraph(text, heading=section))


def _written(document: Document) -> list[Rule]:
    paragraphs = paragraphs_in(document)
    leads = {paragraph.lead for paragraph in paragraphs}
    rules: list[Rule] = []
    for paragraph in paragraphs:
        is_marked = (paragraph.number or paragraph.item) and not _FRONT_MATTER.fullmatch(paragraph.heading)
        is_demand = is_marked or re.search(r"\b(?:must|shall)\b", paragraph.text)
        if is_demand and paragraph not in leads and not _ABOUT_ITSELF.match(paragraph.text):
            letter = paragraph.item if any(map(str.isalnum, paragraph.item)) else ""
            number = paragraph.number or (paragraph.lead.number if paragraph.lead else "")
            rules += _rule(number + (f"({letter.strip('().')})" if letter else ""), paragraph)
    return rules


def _rule(reference: str, paragraph: Paragraph) -> Iterator[Rule]:
    said = [statement for statement in statements_in(paragraph) if statement.terms]
    demands = [statement for statement in said if binds(statement.text)] or said
    lead = sentences_in(paragraph.lead.text)[-1] + OMISSION if paragraph.lead else ""
    if demands:
        yield Rule(reference[:40], (lead + paragraph.text)[:LONGEST_PROSE], paragraph.heading, tuple(demands))


def _told_apart(rules: list[Rule]) -> Iterator[Rule]:
    """A rule with no number of its own goes by its place under its heading."""
    used, seen = Counter(rule.reference for rule in rules), Counter[str]()
    for rule in rules:
        if rule.reference and used[rule.reference] == 1:
            yield rule
        else:
            name = rule.section[:100] or "Rule"
            seen[name] += 1
            yield replace(rule, reference=f"{name} {seen[name]}")


def _describe(reference: Reference) -> str:
    rules = rulebook(reference).rules
    return f"It has {count(len(rules), 'rule')}. The first is “{rules[0].quote[:200]}”"


RULEBOOK = Need(
    name="rulebook",
    label="Rulebook",
    hint="A PDF, Word file, text file or spreadsheet of numbered or bulleted requirements.",
    describe=_describe,
)
