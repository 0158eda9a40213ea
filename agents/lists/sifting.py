"""Deciding, by code alone, whether a reading gives a row: rules, the period, and copies."""

from uuid import UUID

from agents.fields import FieldType
from agents.jobs.job_file import JobFile
from agents.lists.copies import LISTED, Copies, ListedLines, Twins
from agents.lists.findings import Finding, Heap
from agents.lists.identity import dated, first_of
from agents.lists.writing import FrozenError, has_row_from
from agents.models import Item, Period
from agents.periods.purchases import heap_of
from agents.rulings.standing import Precedents
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reading


class Sieve:
    """For one piece of work. It holds only the rows found so far."""

    def __init__(self, job: JobFile, period: Period | None) -> None:
        self.job, self.fields, self.period = job, job.fields, period
        self.precedents = Precedents(job)
        self.frozen = list(Period.objects.filter(list_name=job.list_name).exclude(frozen_at=None))
        self.seen = Copies(job) if SKILLS[job.skill].merges_copies else Twins(job)
        self.listed_lines = ListedLines(job)

    def sift(self, item: Item, reading: Reading) -> dict[UUID, Finding]:
        """The finding for this row, and for any earlier one that it throws new light on."""
        finding = Finding(**dict(reading), heap=heap_of(self.fields, reading))
        finding = self.precedents.applied_to(finding, item)
        if not finding.left_out:
            finding = self._in_time(finding)
        if finding.heap is not Heap.OTHER_PERIOD:
            if self.job.has_lines and item.file:
                finding = self.listed_lines.beside(item.file.sha256, item.line, reading.values, finding)
            elif has_row_from(self.job.list_name, item):
                finding = finding.set_aside(Heap.DUPLICATE, LISTED)
        return self.seen.beside_the_rest(item, finding)

    def _in_time(self, finding: Finding) -> Finding:
        field, day = first_of(self.fields, FieldType.DATE), dated(self.fields, finding.values)
        # Whichever period is being done, a late one for a frozen period would otherwise never be seen.
        if frozen := next((period for period in self.frozen if day and day in period.span), None):
            return finding.set_aside(Heap.HELD, str(FrozenError(frozen)))
        if not (field and self.period) or (day and day in self.period.span):
            return finding
        if day is None:
            return finding.doubting(field.name, "It has no date, so it may belong to another period.")
        outside = f"It is dated {field.show(day.isoformat())}, outside {self.period}."
        if field.name in finding.unsure:
            return finding.but(warning=f"{outside} That date is in doubt, so it was kept.")
        return finding.set_aside(Heap.OTHER_PERIOD, outside)
