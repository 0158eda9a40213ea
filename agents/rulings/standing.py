"""Applying what people have already said, so that nobody is asked twice."""

from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache, partial
from uuid import UUID

from django.db.models import Q

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.lists.identity import first_of, identity, likeness, party
from agents.lists.wanted import under_conditions
from agents.models import Item, Rule, Ruling
from agents.rulings.effects import Kind, PrintedDates, Terms
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reading
from agents.values.dates import find_dates


def known_as(job: JobFile, reading: Reading) -> str:
    """What it would be read as if it came again. Empty where too little was read to tell it by that."""
    exactly = identity(job.fields, reading.values)
    is_vague = SKILLS[job.skill].merges_copies and exactly == likeness(job.fields, reading.values)
    return "" if reading.left_out or is_vague else exactly


def citation(rule: Rule) -> str:
    return f"Rule: {rule.sentence}"


def dates_in(item: Item) -> PrintedDates:
    return partial(_printed_dates, item.first_line_id or item.pk)


@lru_cache(maxsize=8)
def _printed_dates(first_line: UUID, day_first: bool) -> tuple[tuple[date, date | None], ...]:
    """Kept, or each of a long document's lines would go through all of it."""
    cells = Item.objects.get(pk=first_line).document.cells
    found = (each for cell in cells for each in find_dates(cell.text, day_first))
    return tuple(dict.fromkeys((each.value, each.swapped) for each in found))


def under_rule(rule: Rule, finding: Finding, fields: Sequence[Field], item: Item) -> Finding:
    return rule.terms.applied_to(finding, fields, dates_in(item), citing=citation(rule))


def under_ruling(ruling: Ruling, finding: Finding, fields: Sequence[Field], item: Item) -> Finding:
    citing = f"{ruling.by} ruled: {ruling.sentence}"
    return ruling.terms.applied_to(finding, fields, dates_in(item), citing=citing)


class Precedents:
    """A list's standing rules, and its rulings on single documents."""

    def __init__(self, job: JobFile) -> None:
        self.job, self.list_name, self.fields = job, job.list_name, job.fields
        standing = Rule.objects.filter(list_name=job.list_name, retired_at=None)
        self._rules_for = cache(lambda whose: list(standing.filter(party=whose)))

    def applied_to(self, finding: Finding, item: Item) -> Finding:
        """Rulings come last, since a person who looked at this very document knows best."""
        rulings = self._rulings_on(item, known_as(self.job, finding))
        if not finding.left_out:
            finding = self._under_rules(finding, item)
        if not finding.left_out:
            finding = under_conditions(self.job, finding)
        doubts = finding.unsure
        for ruling in rulings:
            ruled = under_ruling(ruling, finding, self.fields, item)
            finding = self.following(ruling.terms, finding, ruled, item)
        if not rulings or finding.left_out:
            return finding
        # Another reader may make something else of the document, and nobody has checked that.
        unseen = [name for name in doubts if finding.stated.get(name) != rulings[-1].corrected.get(name)]
        return finding.but(unsure=tuple(dict.fromkeys((*finding.unsure, *unseen))))

    def following(self, terms: Terms, before: Finding, after: Finding, item: Item) -> Finding:
        """A row that is typed in, or found to be someone else's, comes under the rules for that name."""
        if terms.kind is Kind.WHOLE_DOCUMENT and after.heap is Heap.NOT_WANTED:
            return under_conditions(self.job, after.but(left_out="", heap=None))
        whose = party(self.fields, after.values)
        kinds = [] if after.share else [Kind.PART_BUSINESS]
        if terms.kind is Kind.WRONG_NAME and whose != party(self.fields, before.values):
            kinds.append(Kind.NOT_BUSINESS)
        elif terms.kind is not Kind.PUT_BACK:
            return after
        rule = next((rule for rule in self._rules_for(whose) if rule.terms.kind in kinds), None)
        return under_rule(rule, after, self.fields, item) if rule else after

    def _under_rules(self, finding: Finding, item: Item) -> Finding:
        """A rule can change the name, and then the new name's rules hold too."""
        seen = set()
        while (name := party(self.fields, finding.values)) not in seen:
            seen.add(name)
            for rule in self._rules_for(name):
                finding = under_rule(rule, finding, self.fields, item)
        field = first_of(self.fields, FieldType.NAME)
        if finding.left_out and field and field.name in finding.unsure:
            return finding.set_aside(Heap.DOUBTFUL, f"{finding.left_out} But the name is in doubt.")
        return finding

    def _rulings_on(self, item: Item, read_as: str) -> list[Ruling]:
        same = Q(item=item)
        if item.file:
            same |= Q(document=item.file.sha256, item__line=item.line)
        if self.job.has_lines:  # another reader may number the lines differently
            same &= Q(read_as=read_as)
        elif read_as and SKILLS[self.job.skill].merges_copies:
            same |= Q(read_as=read_as)
        return list(Ruling.objects.filter(same, list_name=self.list_name).select_related("by"))
