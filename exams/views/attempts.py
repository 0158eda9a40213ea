"""An attempt's progress and result, and the steps that can follow it."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from agents.models import Agent, Connection
from exams import attempts, written_answers
from exams.forms import MarksForm, ModelForm
from exams.marking import explaining
from exams.models import VERDICTS, Attempt
from exams.standing import Stage, standing_of
from office.access import JUDGES, OWNERS, SignedInRequest, allow
from probation.models import UNSTARTED


@allow(JUDGES)
def detail(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt.objects.select_related("version__connection"), pk=attempt_id)
    if request.htmx:
        if attempt.state != Attempt.State.SITTING:
            return HttpResponseClientRefresh()
        return render(request, "exams/_progress.html", {"attempt": attempt})

    standing = standing_of(attempt.version.agent)
    employee = standing.agent.employee
    context = {
        "attempt": attempt,
        "standing": standing,
        "is_current": attempt == standing.attempt and not standing.draft and not employee.dismissed,
        "is_at_work": employee.is_cleared_as(attempt.version.fingerprint),
        "waiting_requests_of_agent": employee.requests.filter(state__in=UNSTARTED).count,  # seldom shown
        "other_models": Connection.objects.exclude(pk=attempt.version.connection_id),
    }
    return render(request, "exams/attempt.html", context | (_result(attempt) if attempt.has_verdict else {}))


@allow(JUDGES)
def retake(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    standing = standing_of(get_object_or_404(Agent, pk=agent_id))
    if request.method == "POST":
        return redirect(attempts.start_attempt(standing.agent, by=request.user))
    if standing.stage is not Stage.RETAKE:
        return redirect("exam", agent_id)
    return render(request, "exams/retake.html", {"standing": standing})


@require_POST
@allow(OWNERS)
def try_model(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    form = ModelForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    agent = get_object_or_404(Agent, pk=agent_id)
    return redirect(attempts.try_model(agent, form.cleaned_data["model"], by=request.user))


@require_POST
@allow(JUDGES)
def resume(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt, pk=attempt_id)
    attempts.resume(attempt, by=request.user)
    return redirect(attempt)


@allow(JUDGES)
def mark_prose(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt, pk=attempt_id)
    if attempt.state != Attempt.State.MARKING:
        return redirect(attempt)
    answers = written_answers.left_for_a_person(attempt)
    form = MarksForm(request.POST if request.method == "POST" else None, answers)
    if form.is_valid():
        written_answers.mark_written_answers(attempt, form.cleaned_data, by=request.user)
        return redirect(attempt)
    cases = attempt.exam.paper.every_case
    shown = [(one, cases[one.case].questions[one.question].document, form[one.key]) for one in answers]
    context = {"attempt": attempt, "agent": attempt.version.agent, "answers": shown, "form": form}
    return render(request, "exams/mark_prose.html", context)


@require_POST
@allow(OWNERS)
def start_work(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt, pk=attempt_id)
    attempts.start_work(attempt, by=request.user)
    messages.success(request, f"{attempt.version.agent} now works to the revised job, and is on probation.")
    return redirect(attempt.version.agent)


def _result(attempt: Attempt) -> dict[str, Any]:
    paper, marks = attempt.exam.paper, attempt.marks
    matters = paper.what_matters
    sat = zip(paper.every_case, attempt.responses, marks, strict=False)  # the reserve runs on
    failures = [
        {
            "number": number,
            "case": case,
            "question": question,
            "is_veto": bool(mark.vetoes),
            "faults": explaining.faults(question, response, mark, matters),
        }
        for number, (case, responses, case_marks) in enumerate(sat, 1)
        for question, response, mark in zip(case.questions, responses, case_marks, strict=True)
        if not mark.is_right
    ]
    rivals = attempt.exam.attempts.filter(state__in=VERDICTS).select_related("version__connection")
    return {
        "tallies": [explaining.tally(marks, field) for field in matters],
        "failures": sorted(failures, key=lambda failure: not failure["is_veto"]),
        "side_by_side": [_compared(rival) for rival in rivals],
    }


def _compared(attempt: Attempt) -> dict[str, Any]:
    responses = [response for case in attempt.responses for response in case]
    costs = [response.cost for response in responses]
    return {
        "attempt": attempt,
        "score": attempt.score,
        "seconds": round(sum(response.seconds for response in responses)),
        "cost": None if None in costs else sum(filter(None, costs), Decimal(0)),
    }
