from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet

from agents.costs import pricing  # noqa: F401 (registers its task and chore)
from agents.llm import downloads  # noqa: F401 (registers its task)
from agents.models import Work
from agents.post import collecting, sorting
from agents.servers import listing  # noqa: F401 (registers its tasks and chore)
from agents.work import actions, gathering, routing, runs
from ledger.prepared import Bookkeeping, Change, Select
from office.tasks import Next, enqueue, every, task
from probation.models import Request

every(timedelta(seconds=2))(routing.route_waiting)
every(timedelta(seconds=30))(collecting.keep_time)
task("agents.collect", queue="files")(collecting.collect)
task("agents.sort", queue="models")(sorting.sort_the_post)


@task("agents.open", queue="files")
def open_work(work_id: str) -> None:
    gathering.gather(UUID(work_id))


@task("agents.advance", queue="models")
def advance(work_id: str) -> None:
    runs.advance(UUID(work_id))
    # Work that was held for this check can now go on, whatever came of it.
    if check := Work.objects.filter(pk=work_id, route=Work.Route.CHECK).first():
        enqueue("agents.advance", work_id=str(check.source_id))


@Select
def _request(pk: UUID) -> QuerySet[Request]:
    needed = ("employee__name", "fingerprint", "work", "tool", "payload", "state", "decided_by")
    return Request.objects.select_related("employee").only(*needed).filter(pk=pk)


@Bookkeeping
def _stop_asking(work: UUID) -> Change:
    return Work.objects.filter(pk=work, state=Work.State.ASKING), {"state": Work.State.WORKING}


@task("agents.attend", queue="actions")
def attend(request_id: str) -> Next:
    """A request can start, or has ended. Either way its work can then move on."""
    request = _request.get(UUID(request_id))
    actions.carry_out(request)
    # The model may be busy with other work for a while, and this work is no longer asking.
    _stop_asking(request.work)
    return Next("agents.advance", {"work_id": str(request.work)})
