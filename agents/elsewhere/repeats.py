"""Knowing a call that has been made before. Clients and models both repeat themselves."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from agents.elsewhere.steps import takes_whole_arguments
from agents.servers.schemas import values_in
from agents.tools.files import files_of_work
from agents.tools.tool import AnyTool, Setting
from ledger.models import Entry
from ledger.prepared import Select
from probation.gate import Proposal, likeness_of
from probation.models import Request, State
from probation.rules.gate import Kind, Reason

# Long enough for any client's retries. A call that a person was asked about is remembered for good.
EARNED_REMEMBERED = timedelta(minutes=10)
_NEVER_RAN = (State.BLOCKED, State.EXPIRED, State.SUPERSEDED)


def _newest_first(likeness: str) -> QuerySet[Request]:
    return Request.objects.filter(likeness=likeness).exclude(state__in=_NEVER_RAN).order_by("-made_at")


@Select
def _last(likeness: str) -> QuerySet[Request]:
    return _newest_first(likeness)[:1]


def earlier(proposal: Proposal, tool: AnyTool, setting: Setting) -> Request | None:
    """The request that already answers this call. Its agent must be locked, for the answer to hold."""
    kind, work = tool.kind_in(setting.version.job), setting.work
    if kind is Kind.READ:
        return None
    likeness = likeness_of(work.agent_id, tool.name, proposal.payload)
    if kind is Kind.NOTE or not takes_whole_arguments(tool) or _names_a_document(proposal, setting):
        # These mean something else in other work.
        last = _newest_first(likeness).filter(work=work.pk).exclude(state=State.FAILED).first()
    else:
        last = _last.first(likeness)
    return None if last and _is_forgotten(last) else last


def following(request: Request) -> Request | None:
    """The first time that the same call was made after this one."""
    return _newest_first(request.likeness).filter(made_at__gt=request.made_at).last()


def _names_a_document(proposal: Proposal, setting: Setting) -> bool:
    labels = {} if setting.work.is_errand else files_of_work(setting)
    return any(isinstance(value, str) and value in labels for _, value in values_in(proposal.arguments))


def _is_forgotten(request: Request) -> bool:
    is_over = request.reason == Reason.EARNED and request.state in (State.DONE, State.FAILED)
    if not is_over or timezone.now() < (request.started_at or request.made_at) + EARNED_REMEMBERED:
        return False
    # An agent may have been retrying all along, and must not do again what a person has just found done.
    return not Entry.objects.filter(kind="request.settled", subject=request.pk).exists()
