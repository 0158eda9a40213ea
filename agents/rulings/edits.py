"""A person's edit of waiting rows. Each change is a ruling too, so it holds when the document comes again."""

from collections.abc import Iterator
from itertools import product

from agents.inbox.ruled_rows import RULED_ON, rows_now, ruled_on
from agents.models import Item
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.rulings.shares import ALL
from agents.tools.add_rows import NewRow, NewRows
from agents.tools.tool import Arguments, Setting
from agents.work import actions
from office.errors import RefusedError
from office.models import Person
from probation.locking import locked_request
from probation.models import Request, State


def edit(request: Request, digest: str, edited: Arguments, *, by: Person) -> Request:
    with locked_request(request) as request:
        if ruled_on(request).exists():
            raise RefusedError(RULED_ON)
        if isinstance(edited, NewRows) and request.state == State.WAITING:
            edited = _ruled(request, edited, by)
        return actions.edit(request, digest, edited, by=by)


def _ruled(request: Request, edited: NewRows, by: Person) -> NewRows:
    kept, typed = {row.document: row for row in edited.rows}, []
    for row in NewRows.model_validate(request.arguments).rows:
        for terms in _differences(row, kept.get(row.document)):
            rule_on(Item.objects.get(pk=row.document), terms, by=by)
            typed.append((row.document, terms.values))
    job = Setting.of(request).version.job
    if not (typed and job.has_lines):
        return edited
    # A ruling on one line can change the others, and it may not undo what was typed into them.
    now = {row.document: row for row in rows_now(request)}
    for (document, values), field in product(typed, job.fields):
        if (
            field.name in values
            and not field.formula
            and values[field.name] != now[document].values[field.name]
        ):
            raise RefusedError(f"“{field.label}” belongs to the whole document. Change it on one row only.")
    rows = (row.model_copy(update={"unsure": (), "warning": ""}) for row in now.values())
    return NewRows(list_name=edited.list_name, rows=tuple(rows))


def _differences(asked: NewRow, kept: NewRow | None) -> Iterator[Terms]:
    if kept is None:
        yield Terms(kind=Kind.NO_ROW)
        return
    if kept.share != asked.share:
        yield Terms(kind=Kind.PART_BUSINESS, share=ALL)
    was, now = asked.finding.stated, kept.finding.stated
    if changed := {name: value for name, value in now.items() if value != was[name]}:
        yield Terms(kind=Kind.WRONG_FIGURE, values=changed)
