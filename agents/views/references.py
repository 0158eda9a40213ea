"""The files that an agent works from."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from agents.skills.catalogue import SKILLS
from agents.skills.skill import Brief, Reference
from agents.views.staff import find_agent
from agents.work.references import MOST_MEGABYTES, give_reference, needs_of, withdraw_reference
from agents.work.surroundings import missing_needs
from office.access import JUDGES, OWNERS, SignedInRequest, allow
from office.errors import RefusedError


@allow(JUDGES)
def references(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    skill = SKILLS[agent.latest.job.skill]
    given = {r.need: r for r in agent.references.filter(ended_at=None).select_related("file", "given_by")}
    context = {
        "agent": agent,
        "needs": [(need, given.get(name), skill.sample_for(need)) for name, need in needs_of(agent).items()],
        "understood": skill.says_back and skill.says_back(Brief(instructions=agent.latest.job.instructions)),
        "missing": missing_needs(agent, agent.latest.job),
        "most_bytes": MOST_MEGABYTES * 2**20,
    }
    return render(request, "agents/references.html", context)


@require_POST
@allow(OWNERS)
def change(request: SignedInRequest, agent_id: UUID, name: str) -> HttpResponse:
    agent = find_agent(agent_id)
    if not (need := needs_of(agent).get(name)):
        raise Http404
    if "withdraw" in request.POST:
        withdraw_reference(agent, need, by=request.user)
        return redirect("references", agent.pk)
    if "sample" in request.POST:
        reference = SKILLS[agent.latest.job.skill].sample_for(need)
    elif upload := request.FILES.get("file"):
        reference = Reference(name=upload.name or "", data=upload.read(MOST_MEGABYTES * 2**20 + 1))
    else:
        reference = None
    if not reference:
        raise RefusedError("Choose a file.")
    messages.success(request, give_reference(agent, need, reference, by=request.user).summary)
    return redirect("references", agent.pk)
