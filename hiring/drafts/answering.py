"""Answering an owner's messages, oldest first. No transaction is held while the model works."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from agents.llm.connections import default_connection, open_model
from agents.llm.prompt import Model, StoppedShortError, UnreachableError
from hiring.drafts import turns
from hiring.models import Draft, Turn
from hiring.understanding.adviser import Adviser
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.message import understand
from hiring.understanding.talk import is_undo
from office.errors import RefusedError
from office.tasks import enqueue

logger = logging.getLogger(__name__)

LOOK_AGAIN = timedelta(seconds=2)
MOST_REMARKS = 8


class StillDownloadingError(Exception):
    pass


def answer_waiting(draft_id: str) -> None:
    waiting = Turn.objects.filter(draft=UUID(draft_id), state=Turn.State.WAITING)
    while turn := waiting.select_related("draft__owner").first():
        try:
            _answer(turn)
        except StillDownloadingError:
            enqueue("hiring.answer", delay=LOOK_AGAIN, draft_id=draft_id)
            return
        except (UnreachableError, StoppedShortError, RefusedError) as error:
            waiting.filter(pk=turn.pk).update(state=Turn.State.FAILED, remarks=[str(error)])
        except Exception:
            # Left to the queue's own retries, this would look like an answer that never comes.
            logger.exception("A hiring message could not be answered.")
            remark = "Something went wrong in Staffroom. The server’s log says what."
            waiting.filter(pk=turn.pk).update(state=Turn.State.FAILED, remarks=[remark])


def _answer(turn: Turn) -> None:
    seen = turn.draft
    undoing = is_undo(turn.said)
    situation = Situation(seen.sketch, seen.owner, Adviser(_open_model), turn.answering)
    meanings = [] if undoing else understand(turn.said, situation)
    with transaction.atomic():
        # If the owner changed a line meanwhile, the turn stays waiting and is read again in that light.
        draft = Draft.objects.select_for_update().filter(pk=seen.pk, step=seen.step).first()
        if draft is None or not draft.turns.filter(pk=turn.pk, state=Turn.State.WAITING).exists():
            return
        if undoing:
            meanings = [_undo(draft)]
        remarks = list(dict.fromkeys(meaning.remark for meaning in meanings if meaning.remark))
        if len(remarks) > MOST_REMARKS:
            remarks[MOST_REMARKS:] = [
                "There was more that I could not use. The job file shows all that I kept."
            ]
        turn.remarks = remarks
        turns.settle(draft, turn, [meaning.patch for meaning in meanings])


def _undo(draft: Draft) -> Meaning:
    if last := turns.last_change(draft):
        turns.take_back(draft, last)
    return Meaning(remark="I have undone the last change." if last else "There is nothing to undo.")


def _open_model() -> Model:
    connection = default_connection()
    if connection is None:
        raise UnreachableError("No model has been chosen.")
    if connection.is_downloading and not connection.is_ready:
        raise StillDownloadingError
    if connection.failure and not connection.is_ready:
        raise UnreachableError(f"The model’s download stopped. {connection.failure}")
    return open_model(connection)
