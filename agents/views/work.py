from collections.abc import Callable
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.inbox.contents import troubled
from agents.inbox.payloads import shown
from agents.lists.findings import Heap
from agents.lists.left_out import piles
from agents.models import Agent, Work
from agents.post import sorting
from agents.post.collecting import connected
from agents.roster import roster
from agents.teamwork.checks import opinion_of
from agents.views.forms import WorkForm
from agents.views.staff import find_agent
from agents.work import board, giving, routing
from office.access import JUDGES, SignedInRequest, allow
from office.forms import posted, showing_refusal
from probation.models import Request, State

MOST_REPORTS = 20
MOST_OWN_CALLS = 100  # a day of them has no limit; the inbox and the ledger have the rest
PAGE = 30
_AT_REST = (Work.State.DONE, Work.State.HANDED_BACK, Work.State.STOPPED)


@allow(JUDGES)
def everything(request: SignedInRequest) -> HttpResponse:
    staff, agent = roster(sorting.staff(), request.GET), _chosen_agent(request)
    lanes = board.lanes(agent, request.GET)
    context = {
        "lanes": lanes,
        "chosen": len(lanes) == 1,
        "most_counted": board.MOST_COUNTED,
        "has_work": any(lane.count for lane in lanes),
        "is_moving": any(lane.count for lane in lanes if lane.key == "in-flight"),
        "staff": staff,
        "agent": agent,
        "has_mailbox": connected().exists(),
        "troubled": troubled(),
    }
    return render(request, "agents/work_list.html", context)


@allow(JUDGES)
def give(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent, form = find_agent(agent_id), WorkForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            uploads = request.FILES.getlist("files")
            if (
                uploads and not form.cleaned_data["span"]
            ):  # the mailboxes are ticked in case there is a period
                form.cleaned_data["mailboxes"] = ()
            return redirect(giving.give_work(agent, uploads, **form.cleaned_data, by=request.user))
    return render(request, "agents/give_work.html", {"agent": agent, "form": form})


@require_POST
@allow(JUDGES)
def give_sample_mailbox(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    uploads = [ContentFile(data, name) for name, data in agent.skill.samples("work")]
    return redirect(giving.give_work(agent, uploads, title="The sample mailbox", by=request.user))


@allow(JUDGES)
def detail(request: SignedInRequest, work_id: UUID) -> HttpResponse:
    work = get_object_or_404(Work.objects.select_related("agent__employee", "given_by", "period"), pk=work_id)
    newest_first = Request.objects.filter(work=work.pk).select_related("decided_by").order_by("-made_at")
    requests = list(newest_first[:MOST_OWN_CALLS] if work.route == Work.Route.OWN else newest_first)[::-1]
    needs_person = [each for each in requests if each.state in (State.WAITING, State.UNKNOWN)]
    job = work.agent.current.job
    heap = request.GET.get("heap", "")
    heap = heap if heap in Heap.values else ""
    page = Paginator(work.items.filter(heap=heap).defer("document_json"), 100).get_page(
        request.GET.get("page")
    )
    if heap:
        return render(request, "agents/heap.html", {"work": work, "heap": Heap(heap), "page": page})
    context = {
        "work": work,
        "requests": requests,
        "is_cut_short": work.route == Work.Route.OWN and len(requests) == MOST_OWN_CALLS,
        "needs_person": needs_person,
        "is_moving": not needs_person and work.state not in _AT_REST,
        "can_stop": work.state in routing.STOPPABLE,
        "piles": piles(work.items.all()),
        "progress": work.items.filter(problem="", line=0).aggregate(
            of=Count("pk"), read=Count("pk", filter=~Q(read_as=""))
        ),
        "page": page,
        "items": [
            (item, shown(job.what_matters, item.reading.values, item.reading.unsure) if item.reading else [])
            for item in page
        ],
        "reports": work.items.filter(line=0, problem="")
        .exclude(as_read={})
        .only("name", "work")[:MOST_REPORTS]
        if work.agent.skill.report
        else (),
        "runs": work.runs.all(),
        "opinion": opinion_of(work.source if work.is_check and work.source else work),
        "offshoots": work.offshoots.select_related("agent__employee").order_by("given_at")[:PAGE],
    }
    return render(request, "agents/work.html", context)


@require_POST
@allow(JUDGES)
def move(request: SignedInRequest, work_id: UUID, change: Callable[..., None]) -> HttpResponse:
    """Try again, close, stop or resume: each address names its own change."""
    work = get_object_or_404(Work, pk=work_id)
    change(work, by=request.user)
    return redirect(work)


def _chosen_agent(request: SignedInRequest) -> Agent | None:
    try:
        return sorting.staff().filter(Q(pk=request.GET.get("agent"))).first()
    except ValidationError:
        return None
