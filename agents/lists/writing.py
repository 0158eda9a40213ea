"""Writing to a list. Only a request that has passed the gate, or a person's ruling, gets here."""

from datetime import date
from typing import Any

from agents.cabinet.entries import record_change
from agents.fields import FieldType, Values
from agents.jobs.formulas import reworked
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding
from agents.lists.identity import dated, identity, likeness, party, party_key
from agents.models import Item, JobVersion, Period, Row, Ruling
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Brief
from agents.work.surroundings import surroundings_of
from ledger.entries import record
from office.errors import RefusedError
from office.models import Business
from office.people.signatures import digest
from probation.models import Request


class FrozenError(RefusedError):
    def __init__(self, period: Period) -> None:
        super().__init__(f"{period} is frozen. An owner must reopen it before its rows can change.")


class OvertakenError(RefusedError):
    """The row was right when it was read, and the skill says that it no longer is."""


class RepeatError(RefusedError):
    def __init__(self) -> None:
        super().__init__("The list already has another row just like that.")


def has_row_from(list_name: str, source: Item) -> bool:
    """Whether the list has a row from the very same file, however a person has since corrected it."""
    if source.file is None:
        return source.rows.current().exists()
    # The name is compared here, so that the database goes by the file and never through the whole list.
    rows = Row.objects.current().filter(source__file__sha256=source.file.sha256, source__line=source.line)
    return list_name in rows.values_list("list_name", flat=True)


def has_gained_its_like(version: JobVersion, finding: Finding, source: Item, request: Request) -> bool:
    """Whether other work has added a near-copy since this was asked for, so that nobody saw it flagged."""
    job, asked = version.job, request.replaces or request
    keys = _keys(job, finding.stated, source)
    alike = Row.objects.current().filter(likeness=keys["likeness"])
    since = alike.filter(list_name=job.list_name, added_at__gt=asked.made_at, ruling=None)
    others = since.exclude(added_by=request).exclude(identity=keys["identity"])
    return others.exists()


def must_be_open(list_name: str, day: date | None) -> None:
    """Each period is locked, so that none is frozen between this look and the change."""
    periods = Period.objects.select_for_update().filter(list_name=list_name)
    for period in periods.filter(first__lte=day, last__gte=day) if day else ():
        if period.frozen_at:
            raise FrozenError(period)


def add_row(version: JobVersion, finding: Finding, source: Item, request: Request) -> Row:
    # Such a line's identity is its file and its number, and asking by file would go through every line.
    is_known_by_place = source.line and not SKILLS[version.job.skill].merges_copies
    if not is_known_by_place and has_row_from(version.job.list_name, source):
        raise RepeatError
    _must_still_hold(version, finding.stated)
    row = _create(version, finding, source, added_by=request)
    record_change("row.added", row.pk, request, facts=_facts(row), **_details(row))
    return row


def change_row(old: Row, values: Values, request: Request) -> bool:
    """End this version and add the next. False when it had already ended."""
    if not _end(old, ended_by=request):
        return False
    values = reworked(old.version.job.fields, old.values, values)
    _must_still_hold(old.version, values, was=old.values)
    new = _create(old.version, old.finding.with_values(values), old.source, added_by=request)
    record_change(
        "row.changed", new.pk, request, facts=_facts(new), **_details(new), was=old.values, replaces=old.pk
    )
    return True


def delete_row(row: Row, request: Request) -> bool:
    if not _end(row, ended_by=request):
        return False
    record_change("row.deleted", row.pk, request, facts=_facts(row), list=row.list_name, values=row.values)
    return True


def follow_ruling(ruling: Ruling, old: Row | None, version: JobVersion, finding: Finding) -> None:
    """A person's own change. Like an agent's, it ends the old version and keeps it."""
    if old and not _end(old, ended_by_ruling=ruling):
        raise RefusedError("That row has changed since you opened the page. Look at it again.")
    if old and finding.left_out:
        kind, row, details = "row.ruled_out", old, {"list": old.list_name, "values": old.values}
    else:
        _must_still_hold(version, finding.stated, was=old.finding.stated if old else None)
        row = _create(version, finding, ruling.item, added_by=old.added_by if old else None, ruling=ruling)
        kind, details = "row.put_back", _details(row)
        if old:
            kind, details = "row.corrected", details | {"was": old.values, "replaces": old.pk}
    record(
        kind,
        actor=ruling.by_id,
        subject=row.pk,
        facts={"ruling": ruling.pk, **_facts(row)},
        details={"sentence": ruling.sentence, **details},
    )


def _must_still_hold(version: JobVersion, values: Values, was: Values | None = None) -> None:
    job = version.job
    when = [field.name for field in job.fields if field.type in (FieldType.DATE, FieldType.TIME)]
    if not (recheck := SKILLS[job.skill].recheck) or (was and all(was.get(n) == values[n] for n in when)):
        return
    # Agents can share a list, so one agent's lock would not keep two of them from taking one time.
    list(Business.objects.select_for_update())
    if why_not := recheck(values, Brief.of(job, surroundings_of(version.agent, job))):
        raise OvertakenError(why_not)


def _keys(job: JobFile, stated: Values, source: Item) -> dict[str, str]:
    """No two rows of a list share an identity. Those that share a likeness may be copies."""
    if not SKILLS[job.skill].merges_copies:
        place = [source.file.sha256, source.line] if source.file else str(source.pk)
        return {"identity": digest(place), "likeness": identity(job.fields, stated)}
    # Two documents may look alike only because neither could be made out.
    key = identity(job.fields, stated) if stated.get(job.priorities[0]) else digest(str(source.pk))
    return {"identity": key, "likeness": likeness(job.fields, stated)}


def _create(version: JobVersion, finding: Finding, source: Item, **authority: Request | Ruling | None) -> Row:
    job, stated = version.job, finding.stated
    keys = _keys(job, stated, source)
    if Row.objects.current().filter(list_name=job.list_name, identity=keys["identity"]).exists():
        raise RepeatError
    must_be_open(job.list_name, day := dated(job.fields, stated))
    return Row.objects.create(
        list_name=job.list_name,
        version=version,
        **finding.model_dump(mode="json", include={"values", "share", "whole", "cited"}),
        **keys,
        dated=day,
        party_key=party_key(party(job.fields, stated)),
        source=source,
        **authority,
    )


def _end(row: Row, **authority: Request | Ruling) -> bool:
    must_be_open(row.list_name, row.dated)
    # Agents can share a list, so one agent's lock is not enough. Only one update can find it current.
    return bool(Row.objects.current().filter(pk=row.pk).update(**authority))


def _facts(row: Row) -> dict[str, Any]:
    is_personal = any(field.is_personal for field in row.version.job.fields)
    return {name: fact for name, fact in (("dated", row.dated), ("personal", is_personal)) if fact}


def _details(row: Row) -> dict[str, Any]:
    source = row.source
    document = {"name": source.file.name, "sha256": source.file.sha256} if source.file else None
    share = {"share": row.share, "whole": row.whole} if row.share else {}
    return {"list": row.list_name, "values": row.values, "document": document, **share}
