from collections.abc import Callable
from uuid import UUID

from django.core.files.base import ContentFile
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.inbox.payloads import shown
from agents.lists.findings import Heap
from agents.lists.left_out import piles
from agents.models import Agent, Work
from agents.views.forms import WorkForm
from agents.views.staff import find_agent
from agents.work import giving, routing
from office.access import JUDGES, SignedInRequest, allow
from office.forms import posted, showing_refusal
from probation.models import Request, State

MOST_REPORTS = 20
_AT_REST = (Work.State.DONE, Work.State.HANDED_BACK, Work.State.STOPPED)


@allow(JUDGES)
def everything(request: SignedInRequest) -> HttpResponse:
    work = Work.objects.select_related("agent__employee").order_by("-given_at")
    context = {
        "page": Paginator(work, 30).get_page(request.GET.get("page")),
        "staff": Agent.objects.filter(employee__dismissed=False).select_related("employee")[:12],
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
    requests = list(Request.objects.filter(work=work.pk).select_related("decided_by").order_by("made_at"))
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
    }
    return render(request, "agents/work.html", context)


@require_POST
@allow(JUDGES)
def move(request: SignedInRequest, work_id: UUID, change: Callable[..., None]) -> HttpResponse:
    """Try again, close, stop or resume: each address names its own change."""
    work = get_object_or_404(Work, pk=work_id)
    change(work, by=request.user)
    return redirect(work)
