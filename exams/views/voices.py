"""The eight voices side by side, and taking one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from agents.jobs.job_file import JobFile
from agents.jobs.voice import VOICES, Voice
from agents.models import Agent
from exams import traits, voices
from exams.marking.prose import written
from exams.models import VoiceCheck
from office.access import JUDGES, OWNERS, SignedInRequest, allow


@allow(JUDGES)
def check(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    if request.method == "POST":
        voices.start_check(agent, by=request.user)
        return redirect("voice_check", agent_id)
    version = agent.latest
    latest = voices.check_for(version)
    context = {"agent": agent, "job": version.job, "check": latest, "connection": version.connection}
    if request.htmx:
        is_running = latest and latest.is_running
        return render(request, "exams/_voicing.html", context) if is_running else HttpResponseClientRefresh()
    result = _result(latest, version.job) if latest and latest.is_finished else {}
    return render(request, "exams/voices.html", context | result)


@require_POST
@allow(OWNERS)
def take(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    if not (voice := next((voice for voice in VOICES if str(voice) == request.POST.get("voice")), None)):
        raise BadRequest
    voices.take_voice(agent, voice, by=request.user)
    messages.success(request, f"{agent}’s job file now gives its voice as {voice}.")
    return redirect("exam", agent_id)


def _result(check: VoiceCheck, job: JobFile) -> dict[str, Any]:
    responses, prose = check.responses, [field for field in job.fields if field.is_prose]
    return {
        "conclusion": traits.conclusion(job.fields, responses),
        "effects": [effect for effect in traits.effects(job.fields, responses) if effect.pairs],
        "tried": [
            {
                "voice": voice,
                "is_its_own": voice == (job.voice or Voice()),
                "texts": [text for field in prose for text in written(field, response) if text],
                "problem": response.unfinished or response.left_out or response.warning,
            }
            for voice, response in zip(VOICES, responses, strict=True)
        ],
    }
