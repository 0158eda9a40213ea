"""The conversation, with the job file beside it."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from agents.llm.connections import default_connection
from agents.models import Agent
from hiring.drafts import starting, turns
from hiring.drafts.questions import next_question
from hiring.forms.lines import MessageForm
from hiring.lines import changes
from hiring.models import Draft, Turn
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.tasks import enqueue

TURNS_IN_VIEW = 3
UNANSWERED = (Turn.State.WAITING, Turn.State.FAILED)


def on_open_draft(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Hand the view the owner's own draft. One that is finished leads on to its exam."""

    @allow(OWNERS)
    @wraps(view)
    def found(request: SignedInRequest, /, draft_id: UUID, **rest: str) -> HttpResponseBase:
        draft = get_object_or_404(request.user.drafts, pk=draft_id)
        if draft.accepted_as_id is None:
            return view(request, draft, **rest)
        exam = reverse("exam", args=[draft.accepted_as_id])
        return HttpResponseClientRedirect(exam) if request.htmx else redirect(exam)

    return found


@allow(OWNERS)
def hire(request: SignedInRequest) -> HttpResponse:
    if default_connection() is None:
        messages.info(request, "Choose a model first. Then you can hire someone.")
        return redirect("models")
    start = starting.start_hire if request.method == "POST" else starting.resume_hire
    return _open(start(by=request.user))


@allow(OWNERS)
def revise(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id, employee__dismissed=False)
    return _open(starting.resume_revision(agent, by=request.user))


@on_open_draft
def chat(request: SignedInRequest, draft: Draft) -> HttpResponse:
    form = MessageForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            turns.say(draft, **form.cleaned_data, by=request.user)
            return redirect(draft)
    said = list(draft.turns.prefetch_related("separate_hires__turns"))
    waiting = sum(turn.state == Turn.State.WAITING for turn in said)
    connection = default_connection()
    downloading = connection if waiting and connection and connection.is_downloading else None
    state = f"{draft.step}-{waiting}-{downloading.bytes_done if downloading else ''}"
    if request.htmx and request.GET.get("seen") == state:
        return HttpResponse(status=204)
    sketch = draft.sketch
    # Old turns fold away to keep the job file in view, but never one that has had no answer.
    unanswered = [place for place, turn in enumerate(said) if turn.state in UNANSWERED]
    fold = min([max(len(said) - TURNS_IN_VIEW, 0), *unanswered])
    context = {
        "draft": draft,
        "sketch": sketch,
        "folded": said[:fold],
        "turns": said[fold:],
        "waiting": waiting,
        "downloading": downloading,
        "state": state,
        "question": next_question(sketch),
        "last_change": turns.last_change(draft),
        "revised": changes(draft.base.job, sketch) if draft.base else None,
        "tapped": request.htmx.trigger in ("answers", "undo"),
        "form": form,
        "longest": turns.LONGEST_MESSAGE,
    }
    return render(request, "hiring/chat.html", context)


@require_POST
@on_open_draft
def tap(request: SignedInRequest, draft: Draft) -> HttpResponse:
    answer, answering = request.POST.get("answer", ""), request.POST.get("answering", "")
    turns.tap(draft, answer, answering=answering, by=request.user)
    return redirect(draft)


@require_POST
@on_open_draft
def undo(request: SignedInRequest, draft: Draft, turn_id: int) -> HttpResponse:
    turns.undo(draft, turn_id, by=request.user)
    return redirect(draft)


@require_POST
@on_open_draft
def try_again(request: SignedInRequest, draft: Draft) -> HttpResponse:
    turns.try_again(draft, by=request.user)
    return redirect(draft)


@require_POST
@on_open_draft
def discard(request: SignedInRequest, draft: Draft) -> HttpResponse:
    starting.discard(draft, by=request.user)
    messages.success(request, "The draft was discarded.")
    return redirect("home")


def _open(draft: Draft) -> HttpResponse:
    enqueue("hiring.warm_up")
    return redirect(draft)
