"""The three screens: put what matters in order, mark two pieces, read it back and sign."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from agents.fields import Field
from agents.jobs.job_file import JobFile
from agents.models import Agent
from agents.skills.catalogue import SKILLS
from agents.skills.lessons import Lesson
from agents.skills.reading import worked_out
from agents.skills.skill import Line
from agents.work.surroundings import missing_needs
from exams import confirming, drafts, pieces, real_work, signing, teaching
from exams.cases.advice import advise
from exams.cases.variant import WORDED
from exams.forms import AnswerForm, JudgementForm, Ordering
from exams.models import Exam, Piece
from exams.standing import Stage, standing_of
from office import business
from office.access import JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import showing_refusal
from office.people.signatures import SignatureForm


@allow(JUDGES)
def where_it_stands(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    return redirect(agent if agent.employee.dismissed else standing_of(agent).url)


@allow(JUDGES)
def order(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    standing = standing_of(get_object_or_404(Agent, pk=agent_id))
    ordering = Ordering(standing.version.job, request.POST)
    if "save" in request.POST:
        drafts.put_in_order(standing.agent, ordering.names, by=request.user)
        return redirect("exam_pieces", agent_id)
    return render(request, "exams/order.html", {"standing": standing, "ordering": ordering})


@allow(JUDGES)
def mark_pieces(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    standing = standing_of(get_object_or_404(Agent, pk=agent_id))
    if not (exam := standing.draft) or standing.stage is Stage.ORDER:
        return redirect("exam", agent_id)
    job = standing.version.job
    if missing := missing_needs(standing.agent, job):
        messages.info(request, f"Before its exam, {standing.agent} needs this from you: {missing[0].label}.")
        return redirect("references", agent_id)
    shown = [_shown(piece, request) for piece in exam.pieces.select_related("file", "marked_by")]
    for one in shown:
        piece, form = one["piece"], one.get("form")
        if request.POST.get("right") == str(piece.pk):
            pieces.mark_piece(piece, by=request.user)
        elif request.POST.get("leave_out") == str(piece.pk):
            pieces.mark_piece(piece, left_out=True, by=request.user)
        elif form and form.is_valid():
            pieces.mark_piece(piece, form.values, lines=form.line_values, left_out=False, by=request.user)
        else:
            continue
        if request.user.is_owner and teaching.learn_from_pieces(exam, by=request.user):
            return redirect(f"{request.path}#learnt")
        following = next((o["piece"].pk for o in shown if o is not one and not o["piece"].is_marked), None)
        return redirect(f"{request.path}#{f'piece-{following}' if following else 'onward'}")
    unusable = sum(one["piece"].state == Piece.State.UNUSABLE and not one["piece"].is_extra for one in shown)
    context = {
        "standing": standing,
        "pieces": shown,
        "next_to_mark": next((one["piece"] for one in shown if not one["piece"].is_marked), None),
        "learnt": shown_lessons(teaching.learnt(standing.agent), job),
        "offered": shown_lessons(teaching.offered_by_pieces(exam), job),
        "room": max(0, pieces.room(exam) - unusable),
        "has_samples": SKILLS[job.skill].has_samples,
        "is_out_of_date": shown and drafts.works_from_other_files(exam, job),
        "real_work": real_work.offered_for(exam) if pieces.room_for_extras(exam) else [],
    }
    return render(request, "exams/pieces.html", context)


@allow(JUDGES)
def watch_piece(request: SignedInRequest, piece_id: UUID) -> HttpResponse:
    """Each piece polls alone, so that what is being typed about the other is left in place."""
    if not (piece := Piece.objects.filter(pk=piece_id, exam__signed_at=None).first()):
        return HttpResponseClientRefresh()
    return render(request, "exams/_piece.html", {"shown": _shown(piece, request), "agent": piece.exam.agent})


@require_POST
@allow(JUDGES)
def add_pieces(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    exam = draft_of(agent_id)
    if "samples" in request.POST:
        pieces.add_samples(exam, by=request.user)
    elif "real" in request.POST:
        real_work.add_from_work(exam, request.POST["real"], by=request.user)
    else:
        pieces.add_pieces(exam, request.FILES.getlist("files"), by=request.user)
    return redirect("exam_pieces", agent_id)


@require_POST
@allow(JUDGES)
def remove_piece(request: SignedInRequest, piece_id: UUID) -> HttpResponse:
    piece = get_object_or_404(Piece, pk=piece_id)
    pieces.remove_piece(piece, by=request.user)
    return redirect("exam_pieces", piece.exam.agent_id)


@require_POST
@allow(JUDGES)
def practise_again(request: SignedInRequest, piece_id: UUID) -> HttpResponse:
    piece = get_object_or_404(Piece, pk=piece_id)
    pieces.practise_again(piece, by=request.user)
    return redirect("exam_pieces", piece.exam.agent_id)


@require_POST
@allow(JUDGES)
def discard(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    drafts.discard(draft_of(agent_id), by=request.user)
    messages.success(request, "The draft was given up. The signed exam still stands.")
    return redirect("exam", agent_id)


@allow(JUDGES)
def confirm(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    standing = standing_of(get_object_or_404(Agent, pk=agent_id))
    if not (exam := standing.draft) or standing.stage is not Stage.SIGN:
        return redirect("exam", agent_id)
    paper = signing.grown(exam)
    cases = confirming.as_confirmed(paper.every_case, exam.confirmed)
    data = request.POST if request.method == "POST" else None
    judged = [
        JudgementForm(data, q, paper.what_matters) for case in cases for q in case.questions if q.proposed
    ]
    if not judged:
        return redirect("exam_sign", agent_id)
    if all(form.is_valid() for form in judged):
        answers = {form.key: form.rows for form in judged if form.key in request.POST.getlist("shown")}
        confirming.confirm(exam, paper.every_case, answers, by=request.user)
        return redirect("exam_sign", agent_id)
    return render(request, "exams/confirm.html", {"standing": standing, "judged": judged})


@allow(JUDGES)
def sign(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    standing = standing_of(get_object_or_404(Agent, pk=agent_id))
    if not (exam := standing.draft) or standing.stage is not Stage.SIGN:
        return redirect("exam", agent_id)
    try:
        paper = signing.read_back(exam)
    except signing.UnconfirmedError:
        return redirect("exam_confirm", agent_id)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("exam_confirm" if exam.confirmed else "exam_pieces", agent_id)
    form = SignatureForm(request, paper.digest)
    if form.is_valid():
        with showing_refusal(form):
            return redirect(signing.sign(exam, form.signature()))
    separate = business.current().separate_signers
    named = standing.agent.employee.signer
    context = {
        "standing": standing,
        "paper": paper,
        "confirmed_by": exam.confirmed_by,
        "form": form,
        "named": named,
        "named_can_sign": signing.can_sign(named, standing.version, exam, separate),
        "you_can_sign": signing.can_sign(request.user, standing.version, exam, separate),
    }
    return render(request, "exams/sign.html", context)


@allow(JUDGES)
def signed_paper(request: SignedInRequest, exam_id: UUID) -> HttpResponse:
    exam = get_object_or_404(Exam.objects.exclude(signed_at=None), pk=exam_id)
    return render(
        request, "exams/paper.html", {"exam": exam, "paper": exam.paper, "confirmed_by": exam.confirmed_by}
    )


def draft_of(agent_id: UUID) -> Exam:
    if not (exam := Exam.objects.filter(agent=agent_id, signed_at=None).first()):
        raise RefusedError("This exam is no longer a draft.")
    return exam


def shown_lessons(lessons: Sequence[Lesson], job: JobFile) -> list[dict[str, str]]:
    return [{"key": f"{each.name}:{each.label}", "said": each.said(job.fields)} for each in lessons]


def _shown(piece: Piece, request: SignedInRequest) -> dict[str, Any]:
    version = piece.exam.agent.latest
    is_a_draft = version.connection.runs_elsewhere  # the practice read is Staffroom's, and not the agent's
    if not piece.can_be_marked_for(version.job):
        return {"piece": piece, "connection": version.connection.stand_in, "is_a_draft": is_a_draft}
    job, practice = version.job, piece.practice
    variant = suggested = signing.as_variant(piece, job, piece.exam.surroundings)
    if decision := None if piece.is_marked else real_work.decision_on(piece):
        decided = decision.reading
        has_lines = any(field.per_line for field in job.fields)
        decided = worked_out(job.fields, decided if has_lines else decided.model_copy(update={"lines": ()}))
        suggested = replace(
            variant, values=decided.values, lines=tuple(line.values for line in decided.lines)
        )
    is_posted = str(piece.pk) in (request.POST.get("fix"), request.POST.get("add_line"))
    answer = variant.reading if piece.is_marked else practice
    fields = dict.fromkeys((*variant.what_matters, *variant.fields))
    # What names a line and what matters come first, to be in view on a phone.
    columns = sorted((field for field in fields if field.per_line), key=lambda f: f.type not in WORDED)
    return {
        "piece": piece,
        "is_a_draft": is_a_draft,
        "decision": decision,
        "left_out": variant.left_out,
        "must_be_typed": variant.left_out and not piece.is_extra,
        "writes": job.writes,
        "form": AnswerForm(request.POST if is_posted else None, suggested, prefix=str(piece.pk)),
        "advice": [] if piece.is_extra else advise(variant, practice, teaching.settled(piece, job)),
        "values": _cells(
            [f for f in fields if f.name in answer.values], Line(values=answer.values, unsure=answer.unsure)
        ),
        "lines": [_cells(columns, line) for line in answer.lines],
    }


def _cells(fields: Sequence[Field], row: Line) -> list[dict[str, Any]]:
    return [
        {"field": field, "text": field.show(row.values[field.name]), "unsure": field.name in row.unsure}
        for field in fields
    ]
