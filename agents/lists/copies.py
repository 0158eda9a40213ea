"""Rows that say the same thing twice, in one piece of work or in the list."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from uuid import UUID

from agents.fields import FieldType, Values
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.lists.identity import covers, day_and_total, first_of, identity, likeness, may_be_one
from agents.models import Item, Row

LISTED = "It is already in the list."
COPY = "It is another copy of a document in this work."
NEAR_COPY = "Another document has the same {}, but differs in the rest. Rule one out if it is a copy."
ECHO = "Another document has the same date and total, and may be the same one. Rule one out if it is a copy."
TWIN = "Another document gave a row just like this. Leave one out if it is a copy."
REREAD = "It is already in the list, but its lines were read differently this time. Check its rows there."


class ListedLines:
    """A line is known by its file and its number, and another reader may number the lines differently."""

    def __init__(self, job: JobFile) -> None:
        self.job, self.sha256 = job, ""

    def beside(self, sha256: str, line: int, as_read: Values, finding: Finding) -> Finding:
        if sha256 != self.sha256:
            self._look_up(sha256)
        key = identity(self.compared, as_read)
        has_moved = self.keys[line] != key if line in self.keys else key in self.every_key
        if has_moved and not finding.left_out:
            return finding.set_aside(Heap.DOUBTFUL, REREAD)
        return finding.set_aside(Heap.DUPLICATE, LISTED) if line in self.keys else finding

    def _look_up(self, sha256: str) -> None:
        rows = Row.objects.current().filter(source__file__sha256=sha256)
        found = rows.values_list("list_name", "source__line", "source__as_read", "values")
        listed = {
            line: as_read or typed for name, line, as_read, typed in found if name == self.job.list_name
        }
        own = (field for field in self.job.fields if field.per_line and not field.formula)
        self.compared = [field for field in own if all(field.name in values for values in listed.values())]
        self.keys = {line: identity(self.compared, values) for line, values in listed.items()}
        self.sha256, self.every_key = sha256, set(self.keys.values())


class Twins:
    """Two orders for two loaves may be two orders. So only the same file is a copy, and a twin is flagged."""

    def __init__(self, job: JobFile) -> None:
        self.job = job
        self.files: dict[str, set[str]] = defaultdict(set)  # by what their rows say
        self.lines: dict[tuple[str, int], UUID] = {}

    def note(self, item: Item, finding: Finding) -> None:
        if item.file and finding.heap in (None, Heap.NOT_WANTED):
            self.files[identity(self.job.fields, finding.stated)].add(item.file.sha256)
            self.lines.setdefault((item.file.sha256, item.line), item.pk)

    def beside_the_rest(self, item: Item, finding: Finding) -> dict[UUID, Finding]:
        sha256, key = item.file.sha256 if item.file else "", identity(self.job.fields, finding.stated)
        if self.lines.get((sha256, item.line), item.pk) != item.pk:
            return {item.pk: finding.set_aside(Heap.DUPLICATE, COPY)}
        listed = Row.objects.current().filter(likeness=key, list_name=self.job.list_name)
        if not finding.left_out and (
            self.files[key] - {sha256} or listed.exclude(source__file__sha256=sha256).exists()
        ):
            finding = finding.doubting(self.job.priorities[0], f"{finding.warning} {TWIN}".strip())
        self.note(item, finding)
        return {item.pk: finding}


class Copies:
    """For documents such as invoices, where the same facts in another file are the same document."""

    def __init__(self, job: JobFile) -> None:
        self.job, self.fields = job, job.fields
        self.rows: dict[str, dict[UUID, Finding]] = defaultdict(dict)  # by likeness
        self.likenesses: dict[tuple[date, str] | None, set[str]] = defaultdict(set)  # by day and total

    def note(self, item: Item, finding: Finding) -> None:
        self._keep(item.pk, finding)

    def beside_the_rest(self, item: Item, finding: Finding) -> dict[UUID, Finding]:
        found = {item.pk: finding}
        # Two readings that are both in doubt may look alike only because neither could be made out.
        if finding.heap in (None, Heap.HELD) and finding.values[self.job.priorities[0]]:
            found |= dict(self._beside_its_likes(item.pk, finding))
        if not found[item.pk].left_out:
            found |= dict(self._beside_its_echoes(item.pk, found[item.pk]))
        for item_id, each in found.items():
            self.rows.get(likeness(self.fields, each.stated), {}).pop(item_id, None)
            self._keep(item_id, each)
        return found

    def _keep(self, item_id: UUID, finding: Finding) -> None:
        if not finding.left_out:
            self.rows[key := likeness(self.fields, finding.stated)][item_id] = finding
            self.likenesses[day_and_total(self.fields, finding.stated)].add(key)

    def _beside_its_likes(self, item_id: UUID, finding: Finding) -> Iterator[tuple[UUID, Finding]]:
        key, stated = likeness(self.fields, finding.stated), finding.stated
        alike = Row.objects.current().filter(likeness=key)
        listed = [row.finding for row in alike if row.list_name == self.job.list_name]
        here = self.rows.get(key, {})
        for why, others in ((LISTED, listed), (COPY, list(here.values()))):
            if any(covers(self.fields, other.stated, stated) for other in others):
                yield item_id, finding.set_aside(Heap.DUPLICATE, why)
                return
        if finding.left_out:
            return
        # An email's summary often comes just before the whole document, which is the one to keep.
        lesser = {id_ for id_, other in here.items() if covers(self.fields, stated, other.stated)}
        for id_, other in here.items():
            yield id_, other.set_aside(Heap.DUPLICATE, COPY) if id_ in lesser else self._flagged(other)
        if listed or len(lesser) < len(here):
            yield item_id, self._flagged(finding)

    def _beside_its_echoes(self, item_id: UUID, finding: Finding) -> Iterator[tuple[UUID, Finding]]:
        """An email and its attachment may name the supplier differently, or only one may give the number."""
        fields, stated = self.fields, finding.stated
        if not (shared := day_and_total(fields, stated)):
            return
        key = likeness(fields, stated)
        here = {
            id_: each for like in self.likenesses[shared] - {key} for id_, each in self.rows[like].items()
        }
        echoes = {id_: other for id_, other in here.items() if may_be_one(fields, stated, other.stated)}
        that_day = Row.objects.current().filter(list_name=self.job.list_name, dated=shared[0])
        if echoes or any(may_be_one(fields, stated, r.finding.stated) for r in that_day if r.likeness != key):
            doubted = (first_of(fields, FieldType.TEXT) or fields[0]).name
            for id_, each in (echoes | {item_id: finding}).items():
                yield id_, each.doubting(doubted, each.warning or ECHO)

    def _flagged(self, finding: Finding) -> Finding:
        names = [field for field in self.fields if field.type in (FieldType.NAME, FieldType.TEXT)]
        shared = " and ".join(field.label.lower() for field in names)
        return finding.doubting(names[-1].name, NEAR_COPY.format(shared))
