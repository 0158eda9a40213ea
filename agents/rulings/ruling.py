"""A person's ruling on one document, whether its row is waiting, in the list or left out."""

from dataclasses import replace

from agents.fields import FieldType
from agents.inbox.ruled_rows import rows_now
from agents.lists.findings import Finding
from agents.lists.identity import dated, identity
from agents.lists.writing import RepeatError, follow_ruling, has_row_from, must_be_open
from agents.models import Item, Row, Ruling, Work
from agents.models.work import found
from agents.periods.purchases import fault_in
from agents.rulings.effects import CORRECTIONS, Kind, Terms
from agents.rulings.lines import Line, line_of, lines_of_document
from agents.rulings.standing import Precedents, dates_in, known_as, under_ruling
from agents.rulings.whole_document import follows, now_shared
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reading
from agents.work.line_items import add_blank_line
from ledger.entries import record
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from probation import corrections
from probation.locking import locked
from probation.models import QUEUED, Request, State

_AT_REST = (Work.State.ASKING, Work.State.HANDED_BACK, Work.State.DONE)


def rule_on(item: Item, terms: Terms, *, by: Person) -> Ruling:
    # The agent's lock, so that a ruling cannot land between an approval and the rows that it approved.
    with locked(item.work.agent_id):
        require(by, JUDGES)
        line = line_of(item.pk)
        if terms.kind is Kind.ADD_LINE:
            line, terms = _missed_line(line, terms)
        _must_fit(line, terms)
        ruling = draft(line, terms, by)
        after = under_ruling(ruling, line.finding, line.fields, line.item)
        if terms.kind is Kind.DATE_ORDER and not terms.can_turn(
            line.finding, line.fields, dates_in(line.item)
        ):
            raise RefusedError(
                "This document’s date can be read only one way round. Correct the date instead."
            )
        typed = [field.type for field in line.fields if field.name in terms.values]
        if {FieldType.MONEY, FieldType.CURRENCY, FieldType.CHOICE} & {*typed} and (
            fault := fault_in(after.stated)
        ):
            raise RefusedError(fault)
        if terms.kind is Kind.PUT_BACK and SKILLS[line.version.job.skill].merges_copies:
            _must_stand_apart(line, after)
        precedents = Precedents(line.version.job)
        after = precedents.following(terms, line.finding, after, line.item)
        carry_out(ruling, line, after)
        if line.version.job.has_lines:
            _carry_over(ruling, line, after, precedents)
        return ruling


def draft(line: Line, terms: Terms, by: Person) -> Ruling:
    file = line.item.file
    return Ruling(
        list_name=line.list_name,
        terms_json=terms.model_dump_json(),
        sentence=terms.said(line.fields),
        name=line.name,
        by=by,
        item=line.item,
        document=file.sha256 if file else "",
        read_as=known_as(line.version.job, Reading(values=line.item.as_read)) if line.item.as_read else "",
    )


def carry_out(ruling: Ruling, line: Line, after: Finding) -> None:
    before = line.finding
    changed = (after.stated, bool(after.left_out)) != (before.stated, bool(before.left_out))
    is_correction = changed and ruling.terms.kind in CORRECTIONS
    ruling.misread, ruling.corrected = is_correction and not after.left_out, after.stated
    ruling.save(force_insert=True)
    if line.row or not (line.request or after.left_out):
        follow_ruling(ruling, line.row, line.version, after)
    elif not after.left_out:
        must_be_open(line.list_name, dated(line.fields, after.values))
    Item.objects.filter(pk=line.item.pk).update(**found(after, line.version.job))
    record(
        "ruling.made",
        actor=ruling.by_id,
        subject=ruling.pk,
        facts={"ruling": ruling.terms.kind, "work": line.item.work_id},
        details={"sentence": f"{line.name or line.item.name}: {ruling.sentence}", "list": line.list_name},
    )
    if is_correction and (line.row or ruling.terms.kind is Kind.ADD_LINE):
        of_document = Row.objects.filter(source__work=line.item.work_id, source__position=line.item.position)
        rows = [line.row] if line.row else of_document
        approved = Request.objects.filter(rows_added__in=rows, state=State.DONE, ruled_wrong=False)
        if request := approved.first():
            corrections.rule_wrong(request, reason=f"{line.item.name}: {ruling.sentence}", by=ruling.by)


def _carry_over(ruling: Ruling, ruled: Line, after: Finding, precedents: Precedents) -> None:
    """Each line that changes gets a ruling of its own, so that it too holds when the file comes again."""
    lines = lines_of_document(ruled.item)
    terms = Terms(kind=Kind.WHOLE_DOCUMENT, values=now_shared(ruled, ruling.terms.values, after, lines))
    for line in filter(follows, lines) if terms.values else ():
        following = draft(line, terms, ruling.by)
        changed = under_ruling(following, line.finding, line.fields, line.item)
        if changed != line.finding:
            carry_out(following, line, precedents.following(terms, line.finding, changed, line.item))


def _missed_line(beside: Line, terms: Terms) -> tuple[Line, Terms]:
    """It has what its document's other lines share, and what the person typed."""
    if not any(terms.values.values()):
        raise RefusedError("Type what the line says.")
    shared = {
        f.name: beside.finding.stated.get(f.name) for f in beside.fields if not (f.per_line or f.is_prose)
    }
    blank = add_blank_line(beside.item, dict.fromkeys(field.name for field in beside.fields) | shared)
    return replace(line_of(blank.pk), version=beside.version), Terms(
        kind=terms.kind, values=shared | terms.values
    )


def _must_fit(line: Line, terms: Terms) -> None:
    work = line.item.work
    about_to_run = Request.objects.filter(work=work.pk, state__in=(*QUEUED, State.RUNNING))
    if not line.row and (work.state not in _AT_REST or about_to_run.exists()):
        raise RefusedError(f"{work.agent} has not finished with this work yet. Try again when it has.")
    if not line.finding.left_out:
        if terms.kind is Kind.PUT_BACK:
            raise RefusedError("This already has a row.")
    elif terms.kind not in (Kind.PUT_BACK, Kind.NO_ROW, Kind.ADD_LINE):
        raise RefusedError("This has been left out, so it has no row to change. Put it back first.")
    elif has_row_from(line.list_name, line.item):
        raise RepeatError


def _must_stand_apart(line: Line, after: Finding) -> None:
    """An exact twin would be counted in the waiting request, and then passed over when it was approved."""
    key = identity(line.fields, after.stated)
    waiting = rows_now(line.request) if line.request else []
    listed = Row.objects.current().filter(list_name=line.list_name, identity=key)
    if listed.exists() or any(identity(line.fields, row.finding.stated) == key for row in waiting):
        raise RefusedError("Another row is just like that. If this is no copy, give it a number of its own.")
