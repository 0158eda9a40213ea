"""The owner's pages for an agent that runs elsewhere, and the page that tells such an agent where to go."""

import json
from datetime import timedelta
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from agents.jobs.versions import revise
from agents.llm.connections import declare_elsewhere, default_connection
from agents.llm.forms import ElsewhereForm
from agents.models import Agent
from agents.views.staff import find_agent
from api.mcp.callers import version_elsewhere
from api.mcp.forms import AgentTokenForm
from exams.standing import standing_of
from hiring.drafts.starting import start_hire
from office import site, tokens
from office.access import OWNERS, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal
from office.models import Token


@require_safe
@login_not_required
def llms_txt(request: HttpRequest) -> HttpResponse:
    """It says nothing of this office, not even its name."""
    return render(request, "mcp/llms.txt", content_type="text/plain; charset=utf-8")


@allow(OWNERS)
def hire(request: SignedInRequest) -> HttpResponse:
    if default_connection() is None:
        messages.info(
            request, "Choose a model first. Staffroom needs one of its own to help you set the exam."
        )
        return redirect("models")
    form = ElsewhereForm(posted(request))
    if form.is_valid():
        with showing_refusal(form), transaction.atomic():
            program = declare_elsewhere(**form.cleaned_data, by=request.user)
            draft = start_hire(by=request.user, model=program)
            messages.success(request, f"Now describe the job for {program.name}.")
            return redirect(draft)
    return render(request, "mcp/hire.html", {"form": form})


@sensitive_post_parameters("password")
@allow(OWNERS)
def connection(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = _running_elsewhere(agent_id)
    form = AgentTokenForm(request, agent)
    context = {"agent": agent, "address": f"{site.address()}/mcp", "standing": standing_of(agent)}
    if form.is_valid():
        with showing_refusal(form):
            name, life = form.cleaned_data["name"], timedelta(form.cleaned_data["days"])
            token, secret = tokens.make(name, life=life, by=request.user, agent=agent.pk)
            server = {
                "type": "http",
                "url": context["address"],
                "headers": {"Authorization": f"Bearer {secret}"},
            }
            settings = json.dumps({"mcpServers": {"staffroom": server}}, indent=2)
            # No redirect: the secret would have to wait in the session, which is in the database.
            made = {"token": token, "secret": secret, "settings": settings}
            return render(request, "mcp/token_made.html", context | made)
    return render(request, "mcp/connection.html", context | {"form": form})


@allow(OWNERS)
def new_version(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent, form = _running_elsewhere(agent_id), ElsewhereForm(posted(request))
    if form.is_valid():
        with showing_refusal(form), transaction.atomic():
            program = declare_elsewhere(**form.cleaned_data, by=request.user)
            if program == agent.latest.connection:
                raise RefusedError("Its job file names that version already. Give the new one.")
            revise(agent, agent.latest.job.changed(model=program.pk), by=request.user)
            return redirect("exam", agent.pk)
    return render(request, "mcp/version.html", {"agent": agent, "form": form})


@require_POST
@allow(OWNERS)
def revoke(request: SignedInRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(Token.objects.exclude(agent=None), pk=token_id)
    tokens.revoke(token, by=request.user)
    messages.success(request, f"“{token.name}” no longer works.")
    return redirect("agent_elsewhere", token.agent)


def _running_elsewhere(agent_id: UUID) -> Agent:
    agent = find_agent(agent_id)
    if agent.employee.dismissed or not version_elsewhere(agent):
        raise Http404
    return agent
