"""The front page, and each agent's own."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.inbox import contents
from agents.jobs import versions
from agents.llm.connections import default_connection
from agents.models import Agent, Work
from agents.roster import naming, typed
from agents.views.forms import SignerForm, WorkForm
from agents.work.surroundings import missing_needs
from office.access import EVERYONE, JUDGES, OWNERS, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal
from office.models import Person
from office.paging import page_of
from office.people import invitations
from office.people.roles import judges
from probation import employment
from probation.cards import cards, ready_for
from probation.forms import ReasonForm
from probation.models import Freedom
from probation.rules.gate import Reason

RECENT = 6
STAFF_ON_A_PAGE = 24


@allow(EVERYONE)
def home(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_judge:
        return redirect("packs")
    freedoms = Prefetch("employee__freedoms", Freedom.objects.filter(in_job=True, employee__dismissed=False))
    staff = Agent.objects.select_related("employee", "working").prefetch_related(freedoms, "versions")
    staff, who = staff.order_by("employee__dismissed", "hired_at", "pk"), typed(request.GET)
    if only_ready := "ready" in request.GET:
        staff = staff.filter(pk__in=ready_for(request.user).values("employee"))
    context = {
        "page": page_of(staff.filter(naming(who)), request.GET, STAFF_ON_A_PAGE),
        "who": who,
        "only_ready": only_ready,
        "ready": contents.to_sign(request.user),
        "recent_work": Work.objects.select_related("agent__employee", "agent__working").order_by("-given_at")[
            :RECENT
        ],
        "model": default_connection(),
        "has_colleagues": Person.objects.count() > 1 or invitations.live().exists(),
    }
    return render(request, "agents/home.html", context)


@allow(JUDGES)
def agent(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    employee = agent.employee
    context = {
        "agent": agent,
        "job": agent.current.job,
        "missing_needs": missing_needs(agent, agent.latest.job),
        "cards": cards(employee.freedoms.filter(in_job=True).select_related("signed_by")),
        "form": WorkForm(),
        "recent_work": agent.work.order_by("-given_at")[:RECENT],
        "recent_requests": employee.requests.exclude(reason=Reason.HARMLESS)
        .select_related("decided_by")
        .order_by("-made_at")[:RECENT],
    }
    return render(request, "agents/agent.html", context)


@require_POST
@allow(JUDGES)
def pause(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    employment.pause(agent.pk, by=request.user)
    return redirect(agent)


@require_POST
@allow(OWNERS)
def pause_all(request: SignedInRequest) -> HttpResponse:
    employment.pause_all(by=request.user)
    messages.success(request, "Everyone is paused. Resume each agent from its own page.")
    return redirect("home")


@require_POST
@allow(OWNERS)
def resume(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    employment.resume(agent.pk, by=request.user)
    messages.success(request, f"{agent} is back at work.")
    return redirect(agent)


@allow(OWNERS)
def dismiss(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent, form = find_agent(agent_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            employment.dismiss(agent.pk, **form.cleaned_data, by=request.user)
            return redirect(agent)
    return render(request, "agents/dismiss.html", {"agent": agent, "form": form})


@allow(OWNERS)
def signers(request: SignedInRequest) -> HttpResponse:
    form = SignerForm(posted(request))
    if form.is_bound:
        if not form.is_valid():
            raise RefusedError("Choose an owner or a reviewer.")
        agent, signer = form.cleaned_data["agent"], form.cleaned_data["signer"]
        versions.revise(agent, agent.latest.job.changed(signer=signer.pk), by=request.user)
        messages.success(request, f"{signer} now signs for {agent}.")
        return redirect(request.get_full_path())
    who = typed(request.GET)
    staff = Agent.objects.filter(naming(who), employee__dismissed=False).select_related("employee__signer")
    page = page_of(staff.order_by("hired_at", "pk"), request.GET, STAFF_ON_A_PAGE)
    return render(request, "agents/signers.html", {"page": page, "who": who, "judges": list(judges())})


def find_agent(agent_id: UUID) -> Agent:
    return get_object_or_404(Agent.objects.select_related("employee__signer", "working"), pk=agent_id)
