"""A policy's statements, and a search among them for those that deal with a demand."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import NamedTuple

from agents.documents.document import Document
from agents.fields import LONGEST_VALUE
from agents.skills.controls.paragraphs import Paragraph, paragraphs_in
from agents.skills.controls.statements import Statement, statements_in
from agents.skills.controls.terms import STAFF, terms_of

FROM_THE_SETTING = 0.5  # what a word is worth if it is only nearby
FOR_A_FIGURE = 0.15  # of the sort that the rule gives
HALF = 0.5
TITLE_LINES = 5
KINDS = ("policy", "policies", "procedure", "handbook", "manual", "code of", "guidelines")


class Candidate(NamedTuple):
    fit: float  # how much of the demand it speaks of, where 1 is every word
    said: Statement


class Policy:
    def __init__(self, document: Document, weights: Mapping[str, float]) -> None:
        paragraphs = paragraphs_in(document)
        leads = {paragraph.lead for paragraph in paragraphs}
        self.statements = [
            said
            for paragraph in paragraphs
            for said in statements_in(paragraph)
            if not (paragraph in leads and said.text.endswith(":"))
        ]
        tops = (" ".join(cell.text for cell in row).strip("#* ") for row in document.lines[:TITLE_LINES])
        titles = (
            top for top in tops if Paragraph(top).is_heading and any(k in top.casefold() for k in KINDS)
        )
        self.title = next(titles, "")
        self.name = (self.title or PurePath(document.name).stem)[:LONGEST_VALUE]
        self.weights = weights
        self.using: dict[str, list[int]] = defaultdict(list)
        for at, said in enumerate(self.statements):
            for term in said.terms:
                self.using[term].append(at)

    def candidates(self, demand: Statement) -> list[Candidate]:
        """The best first. One word in common is no evidence, unless a figure goes with it."""
        found, first_half = [], terms_of(demand.text.partition(" and ")[0]).keys()
        for at in sorted({at for term in demand.terms for at in self.using.get(term, ())}):
            said = self.statements[at]
            shared = demand.terms.keys() & said.terms.keys()
            nearby = demand.terms.keys() & terms_of(said.setting).keys() - shared
            has_figure = any(own.is_like(limit) for own in said.limits for limit in demand.limits)
            if len((shared | nearby) - {STAFF}) + has_figure >= min(2, len(demand.terms)):
                fit = self.share(demand, shared) + FROM_THE_SETTING * self.share(demand, nearby)
                if len(first_half) > 1 and first_half <= shared:  # of a demand for this and that
                    fit = max(fit, HALF)
                found.append(Candidate(fit + FOR_A_FIGURE * has_figure, said))
        return sorted(found, key=lambda each: (-round(each.fit, 6), len(each.said.terms)))

    def share(self, demand: Statement, terms: Collection[str]) -> float:
        whole = sum(self.weights[term] for term in demand.terms)
        return sum(self.weights[term] for term in demand.terms if term in terms) / whole
