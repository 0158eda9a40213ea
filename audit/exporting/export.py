"""Writing a pack: one pass over the sealed ledger, and then the files made for people."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import UUID

from django.conf import settings
from django.db import transaction

from agents.fields import Values
from agents.lists.spreadsheets import Csv
from agents.models import Row
from audit.exporting.documents import Documents
from audit.exporting.lists import behind_rows, dated_in, standing_rows, wall_clock, write_lists
from audit.exporting.report import Report
from audit.exporting.writer import PackWriter
from audit.pack.disclosure import Disclosure, disclosure, must_hold
from audit.pack.layout import CHECKPOINT, DETAILS, ENTRIES, KEY, Details
from audit.pack.period import Period
from audit.telling.faults import FAULTINGS
from audit.telling.sentences import Teller
from ledger.entries import record
from ledger.entry_format import Record, parse
from ledger.models import Entry
from ledger.sealing import BATCH, LedgerError, SealedEntry, seal_with_signer, sealed_entries, verifier_key
from office import business
from office.access import EVERYONE, require
from office.errors import RefusedError
from office.models import Business, Person

Progress = Callable[[int, int], object]  # entries done, and in all

_READ_ME = Path(__file__).with_name("READ-ME.txt")


def export(file: IO[bytes], first: date | None, last: date | None, *, by: Person | None) -> int:
    """Record an export and write its pack. `by` is None at the server's command line."""
    verifier_key()  # with the key lost there will be no pack, so none is recorded
    return write_pack(file, announce(first, last, by=by))


@transaction.atomic
def announce(first: date | None, last: date | None, *, by: Person | None) -> Period:
    """An export is an entry, made first so that the pack holds it."""
    if not Business.objects.exists():
        raise RefusedError(
            f"There is no office in {settings.STAFFROOM_HOME} yet, so there is nothing to export. "
            "Run `staffroom serve` to open one, or set STAFFROOM_HOME to its data folder."
        )
    if by:
        require(by, EVERYONE)
    try:
        period = Period(first, last, business.current().zone)
    except ValueError as error:
        raise RefusedError(str(error)) from None
    record("pack.exported", actor=by.id if by else None, facts={"first": first, "last": last})
    return period


def write_pack(file: IO[bytes], period: Period, progress: Progress = lambda done, total: None) -> int:
    """Returns how many entries it holds. Whoever asks, a pack holds only what an accountant may see."""
    checkpoint, signer = seal_with_signer()
    with (
        PackWriter(file) as pack,
        TemporaryFile() as details,
        Csv(["Entry", "Time", "Agent", "Person", "What happened"]) as activity,
    ):
        walk = _Walk(period, details, activity)
        pack.add(_READ_ME.name, [_READ_ME.read_bytes()])
        pack.add(ENTRIES, walk.leaves(checkpoint.size, progress), huge=checkpoint.size > 500_000)
        pack.add(CHECKPOINT, [checkpoint.note.encode()])
        pack.add(KEY, [f"{signer.key}\n".encode()])
        pack.add_file(DETAILS, details)
        pack.add_file("activity.csv", activity.written())
        totals = write_lists(pack, standing_rows(period, checkpoint.size), period, walk.documents, walk.flags)
        walk.documents.put_in(pack)
        pdf = walk.report.typeset(business.current(), totals, key=str(signer.key), checkpoint=checkpoint.note)
        pack.add("report.pdf", [pdf])
        # Its entry is past the checkpoint, so the pack could not account for what it took away.
        if Entry.objects.filter(kind="details.erased").exclude(position__index__lt=checkpoint.size).exists():
            raise RefusedError("An owner erased some details while this pack was being made. Make it again.")
        pack.sign(period, signer)
    return checkpoint.size


class _Walk:
    """Yields the lines of entries.jsonl, and meanwhile hands each entry to whatever else needs it."""

    def __init__(self, period: Period, details: IO[bytes], activity: Csv) -> None:
        self.period, self.details, self.activity = period, details, activity
        self.documents, self.report = Documents(), Report(period)
        self.teller = Teller.load(sees_all=False)
        rows = Row.objects.filter(dated_in(period)).values_list("pk", "values")
        self.rows: dict[UUID | None, int] = {pk: _essence(values) for pk, values in rows.iterator()}
        self.behind = behind_rows(period)
        self.flags: defaultdict[UUID | None, list[str]] = defaultdict(list)  # by request

    def leaves(self, size: int, progress: Progress) -> Iterator[bytes]:
        for sealed in sealed_entries(size):
            entry = parse(body := bytes(sealed.body))
            self._check_row(sealed, entry)
            self._keep_details(sealed, entry)
            self._tell(sealed, entry)
            if sealed.position % (10 * BATCH) == 0:
                progress(sealed.position, size)
            yield body + b"\n"
        progress(size, size)
        # The zip's index of documents is about to need the room.
        self.rows.clear()
        self.behind.clear()

    def _check_row(self, sealed: SealedEntry, entry: Record) -> None:
        """The lists are made from tables that the database does not guard, so the ledger must agree."""
        if not (entry.kind.startswith("row.") and entry.subject and sealed.details):
            return
        essence, dated = self.rows.get(entry.subject), entry.facts.get("dated")
        if essence is None and not (dated and self.period.has_day(date.fromisoformat(dated))):
            return
        if essence != _essence(json.loads(bytes(sealed.details))["values"]):
            raise LedgerError(f"The lists no longer say what entry {sealed.position + 1:,} recorded.")

    def _keep_details(self, sealed: SealedEntry, entry: Record) -> None:
        of_a_row = entry.subject in self.rows and disclosure(entry.kind, entry.facts) is Disclosure.EXACT
        if sealed.salt and sealed.details and (of_a_row or must_hold(entry, self.period)):
            details = Details(sealed.position + 1, bytes(sealed.salt), bytes(sealed.details))
            self.details.write(details.line())
            if document := details.document:
                self.documents.include(*document)

    def _tell(self, sealed: SealedEntry, entry: Record) -> None:
        # Books are done after the period ends, so what lies behind its rows belongs whenever it was recorded.
        belongs = self.period.has_time(entry.at) or entry.subject in self.rows or entry.subject in self.behind
        if not (belongs or self.report.is_listed_whenever(entry)):
            return
        details: dict[str, Any] | None = json.loads(bytes(sealed.details)) if sealed.details else None
        sentence = self.teller.tell(entry, details)
        self.report.note(entry, sentence)
        if entry.kind in FAULTINGS:
            self.flags[entry.subject].append(sentence)
        if belongs:
            at = wall_clock(entry.at, self.period)
            names = self.teller.name(entry.agent, ""), self.teller.name(entry.actor, "")
            self.activity.add([sealed.position + 1, at, *names, sentence])


def _essence(values: Values) -> int:
    return hash(frozenset(values.items()))
