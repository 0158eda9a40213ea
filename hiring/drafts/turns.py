"""What an owner does in the conversation: type, tap, edit a line, try again and undo."""

from collections.abc import Sequence

from django.utils import timezone

from agents.llm import downloads
from agents.llm.connections import default_connection
from hiring.drafts.questions import next_question
from hiring.drafts.sketch import Patch, Sketch
from hiring.drafts.starting import editing, start_hire
from hiring.lines import TITLES, changes
from hiring.models import Draft, Turn
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue

LONGEST_MESSAGE = 6000
MOST_WAITING = 5
MOST_MESSAGES = 200
MOST_HIRES_AT_ONCE = 10


def say(draft: Draft, message: str, *, answering: str = "", by: Person) -> Turn:
    """Keep the message, and leave the model to answer it in the background."""
    if len(message) > LONGEST_MESSAGE:
        raise RefusedError(
            f"That is {len(message):,} characters, and I can take {LONGEST_MESSAGE:,} at a time. "
            "Send it in parts."
        )
    with editing(draft, by=by) as draft:
        if draft.turns.filter(state=Turn.State.WAITING).count() >= MOST_WAITING:
            raise RefusedError(
                "I am still working on your last few messages. Send this once I have answered."
            )
        if draft.turns.count() >= MOST_MESSAGES:
            raise RefusedError(
                "This conversation is full. You can still change any line, and finish the hire."
            )
        _queue(draft)
        return draft.turns.create(said=message, answering=answering)


def try_again(draft: Draft, *, by: Person) -> None:
    with editing(draft, by=by) as draft:
        if draft.turns.filter(state=Turn.State.FAILED).update(state=Turn.State.WAITING, remarks=[]):
            if connection := default_connection():
                downloads.start(connection)
            _queue(draft)


def tap(draft: Draft, answer: str, *, answering: str, by: Person) -> None:
    """A second tap, or one on a page that is out of date, does nothing."""
    with editing(draft, by=by) as draft:
        question = next_question(draft.sketch)
        if question and question.key == answering and answer in question.answers:
            settle(draft, Turn(draft=draft, said=answer), [question.answers[answer]])


def edit(draft: Draft, patch: Patch, *, by: Person) -> None:
    with editing(draft, by=by) as draft:
        if patch.applied_to(draft.sketch) != draft.sketch:
            settle(draft, Turn(draft=draft), [patch])


def undo(draft: Draft, turn_id: int, *, by: Person) -> None:
    with editing(draft, by=by) as draft:
        turn = last_change(draft)
        if turn and turn.pk == turn_id:
            take_back(draft, turn)


def last_change(draft: Draft) -> Turn | None:
    return draft.turns.filter(state=Turn.State.ANSWERED, step__isnull=False).order_by("step").last()


def take_back(draft: Draft, turn: Turn) -> None:
    rewrite(draft, turn.before)
    turn.state = Turn.State.UNDONE
    turn.save(update_fields=["state"])


def settle(draft: Draft, turn: Turn, patches: Sequence[Patch]) -> None:
    """Apply a turn's patches to a locked draft, and keep what is needed to show and undo them."""
    before = draft.sketch
    after = before.changed(doubt=None)
    for patch in patches:
        after = patch.applied_to(after)
    if after != before:
        turn.before, turn.changes = draft.text, changes(before, after)
        if any(patch.starts_a_job for patch in patches):
            _introduce(turn, before, after)
        elif not after.skill:
            turn.changes = [change for change in turn.changes if change["title"] != TITLES["job"]]
        rewrite(draft, after.model_dump_json())
        turn.step = draft.step
    turn.state = Turn.State.ANSWERED
    turn.save()
    for words in [words for patch in patches for words in patch.separate_hires][:MOST_HIRES_AT_ONCE]:
        say(start_hire(by=draft.owner, split_from=turn), words, by=draft.owner)


def _introduce(turn: Turn, before: Sketch, after: Sketch) -> None:
    """A sentence, in place of every line that the starter role filled in. The job file shows those."""
    started = f"{after.name}’s job file afresh" if before.skill else f"a job file for {after.name}"
    turn.remarks = [f"I have started {started}. You can change any of it as we go.", *turn.remarks]
    said = {TITLES.get(line) for line in after.settled if line not in ("job", "fallback")}
    turn.changes = [
        change | {"was": [], "adds": False}
        for change in turn.changes
        if change["title"] in said and change["now"]
    ]


def rewrite(draft: Draft, text: str) -> None:
    draft.text, draft.step, draft.touched_at = text, draft.step + 1, timezone.now()
    draft.save(update_fields=["text", "step", "touched_at"])


def _queue(draft: Draft) -> None:
    draft.touched_at = timezone.now()
    draft.save(update_fields=["touched_at"])
    enqueue("hiring.answer", draft_id=str(draft.pk))
