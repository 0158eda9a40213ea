"""Teaching an agent a label, undoing that, and the offer of what its real work can teach."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from agents.models import Agent
from agents.skills.lessons import Lesson
from exams import teaching
from exams.views.wizard import draft_of, shown_lessons
from office.access import OWNERS, SignedInRequest, allow


@require_POST
@allow(OWNERS)
def change(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    exam = draft_of(agent_id)
    if "undo" in request.POST:
        teaching.undo(exam, _lesson(request.POST["undo"]), by=request.user)
    else:
        teaching.teach(exam, _lesson(request.POST.get("teach", "")), by=request.user)
    return redirect(f"{reverse('exam_pieces', args=[agent_id])}#learnt")


@allow(OWNERS)
def from_work(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    """Documents are read again to find these, so the agent's page fetches them once it has loaded."""
    agent = get_object_or_404(Agent, pk=agent_id)
    if request.method == "POST":
        teaching.learn_from_work(agent, [*map(_lesson, request.POST.getlist("teach"))], by=request.user)
        return redirect(f"{reverse('exam_pieces', args=[agent_id])}#learnt")
    offered = shown_lessons(teaching.offered_by_work(agent), agent.latest.job)
    return render(request, "exams/_offer.html", {"agent": agent, "offered": offered})


def _lesson(posted: str) -> Lesson:
    name, _, label = posted.partition(":")
    return Lesson(name, label)
