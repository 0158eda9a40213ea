"""A waiting list of rows, as people's rulings have left it.

A request never changes. So rulings gather beside it, and approving it then approves the person's own version.
"""

from django.db.models import QuerySet

from agents.models import Item
from agents.tools.add_rows import AddRows, NewRow, NewRows
from agents.work import actions
from office.errors import RefusedError
from office.models import Person
from office.people import signatures
from office.planner import Unindexed
from probation import decisions
from probation.locking import locked_request
from probation.models import Request, State

RULED_ON = "Someone has ruled on its rows. Read it as it now stands, then decide."


def waiting_lists() -> QuerySet[Request]:
    return Request.objects.filter(tool=AddRows.name, state=State.WAITING)


def ruled_on(request: Request) -> QuerySet[Item]:
    if request.tool != AddRows.name or request.state != State.WAITING:
        return Item.objects.none()
    items = Item.objects.filter(work=request.work, rulings__at__gte=request.made_at, rows=None)
    return items.defer("document_json").distinct()


def rows_now(request: Request) -> list[NewRow]:
    rows = {row.document: row for row in NewRows.model_validate(request.arguments).rows}
    for item in ruled_on(request):
        if item.reading and not item.reading.left_out:
            rows[item.pk] = NewRow.of(item.pk, item.reading)
        else:
            rows.pop(item.pk, None)
    return list(rows.values())


def waiting_with(items: QuerySet[Item]) -> QuerySet[Request]:
    """The waiting lists that may hold any of these, oldest first."""
    requests = Request.objects.alias(its_state=Unindexed("state")).filter(its_state=State.WAITING)
    unlisted = items.filter(rows=None)
    return requests.filter(tool=AddRows.name, work__in=unlisted.values("work")).order_by("made_at")


def digest_of(rows: list[NewRow]) -> str:
    return signatures.digest([[str(row.document), row.values] for row in rows])


def approve(request: Request, digest: str, rows_shown: str = "", *, by: Person) -> Request:
    """Approve any request. One with rulings needs the digest of the rows that the person was shown."""
    with locked_request(request) as request:
        if not ruled_on(request).exists():
            return decisions.approve(request, digest, by=by)
        asked, rows = NewRows.model_validate(request.arguments), rows_now(request)
        if rows_shown != digest_of(rows):
            raise RefusedError(RULED_ON)
        if not rows:
            raise RefusedError("Every row has been ruled out. To add none, refuse the request.")
        if rows_shown == digest_of(list(asked.rows)):
            return decisions.approve(request, digest, by=by)
        return actions.edit(request, digest, NewRows(list_name=asked.list_name, rows=tuple(rows)), by=by)
