"""Moving a piece of work on: routing it, running the loop, and recording how the loop was left."""

import json
import logging
from decimal import Decimal
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from filelock import FileLock
from pydantic import BaseModel

from agents.extending import hooks
from agents.llm.connections import open_model
from agents.llm.prompt import Prompt, Reply, UnreachableError
from agents.loop.exits import Exit
from agents.loop.meter import Meter
from agents.loop.turns import Ending, take_turns
from agents.models import ModelCall, Run, Work
from agents.teamwork.checking_desk import CheckingDesk
from agents.work.live_desk import InterruptedRunError, LiveDesk
from agents.work.loose_ends import leave_out_the_unadded, loose_ends
from ledger.entries import record
from office.errors import RefusedError
from probation import calls
from probation.calls import Outcome
from probation.gate import Findings, storable
from probation.models import UNSETTLED, Request, State

logger = logging.getLogger(__name__)

IN_PROGRESS = (Work.State.WORKING, Work.State.ASKING)


def advance(work_id: UUID) -> None:
    """Take the work as far as it can go now. Safe to call at any time, and more than once."""
    # One worker at a time, or two would each spend the budget and take the other's calls for lost. No
    # transaction can be held across a model call, and a file's lock ends with the process that held it.
    with FileLock(settings.STAFFROOM_HOME / "locks" / f"work-{work_id.hex[:3]}"):
        _advance(Work.objects.select_related("agent__employee", "agent__working").get(pk=work_id))


def _advance(work: Work) -> None:
    if work.state not in IN_PROGRESS:
        return
    requests = Request.objects.filter(work=work.pk)
    for lookup in requests.filter(freedom=None, state__in=UNSETTLED):  # left behind by a crash
        calls.start(lookup, Findings())
        calls.finish(lookup, Outcome(State.FAILED, "It was cut short."))
    if requests.filter(state__in=(*UNSETTLED, State.UNKNOWN)).exists():
        _move(work, Work.State.ASKING)
        return
    if work.is_errand:
        why = loose_ends(work)
        _move(work, Work.State.HANDED_BACK if why else Work.State.DONE, why)
        return
    run = work.runs.filter(is_over=False).first()
    if run and requests.filter(state=State.EXPIRED, made_at__gte=run.started_at).exists():
        _stop(run, Ending(Exit.WAITING), hand_back="Nobody decided its request within 14 days.")
        return
    if work.agent.hindrance:
        _move(work, Work.State.WAITING)
        return
    if work.agent.kept_from_mail and work.mailboxes.exists():
        _move(work, Work.State.HANDED_BACK, work.agent.kept_from_mail)
        return
    hooks.remember()
    if fault := hooks.fault():
        _move(work, Work.State.HANDED_BACK, fault)
        return

    run = _open_run(work)
    _move(work, Work.State.WORKING)
    try:
        ending = _loop(run)
    except InterruptedRunError:
        _move(work, Work.State.WAITING)
        return
    except Exception:
        logger.exception("Run %s hit a fault.", run.pk)
        ending = Ending(Exit.WAITING, "Staffroom hit a fault.")
        _stop(run, ending, hand_back="Staffroom hit a fault while working on this. The files are safe.")
        return

    if ending.exit is Exit.ANSWERED:
        _stop(run, ending, hand_back=loose_ends(work))
    elif ending.exit is not Exit.WAITING:
        _stop(run, ending, hand_back=f"{ending.exit.label}. {ending.detail}")
    elif requests.filter(state=State.WAITING).exists():
        _stop(run, ending)


def _open_run(work: Work) -> Run:
    version = work.agent.current
    work.runs.filter(is_over=False).exclude(version__fingerprint=version.fingerprint).update(is_over=True)
    run, _ = work.runs.update_or_create(
        is_over=False, defaults={"exit": "", "detail": ""}, create_defaults={"version": version}
    )
    run.work = work
    return run


def _loop(run: Run) -> Ending:
    try:
        model = open_model(run.version.connection, agent_id=run.work.agent_id)
    except (UnreachableError, RefusedError) as error:
        return Ending(Exit.UNREACHABLE, str(error))
    desk = (CheckingDesk if run.work.is_check else LiveDesk).of(run)
    used = run.model_calls.aggregate(spent=Sum("cost", default=Decimal(0)), seconds=Sum("seconds", default=0))
    return take_turns(desk, Meter(model, desk.job.budget, partial(_keep_call, desk), **used))


def _keep_call(desk: LiveDesk, prompt: Prompt[BaseModel], reply: Reply, seconds: float) -> None:
    ModelCall.objects.create(
        run=desk.run,
        item=desk.in_hand,
        purpose=prompt.purpose,
        instructions=prompt.instructions,
        examples=prompt.examples,
        question=prompt.question,
        answer_form=json.dumps(prompt.answer.model_json_schema()),
        reply=storable(reply.text),
        tokens_in=reply.tokens_in,
        tokens_out=reply.tokens_out,
        cost=reply.cost,
        seconds=seconds,
    )


@transaction.atomic
def _stop(run: Run, ending: Ending, *, hand_back: str = "") -> None:
    run.exit, run.detail = ending.exit, ending.detail
    run.is_over = bool(hand_back) or ending.exit is not Exit.WAITING
    run.save()
    if run.is_over:
        transaction.on_commit(partial(hooks.at_end, run))
    if ending.exit is Exit.ANSWERED:
        leave_out_the_unadded(run.work)
    if hand_back:
        _move(run.work, Work.State.HANDED_BACK, hand_back)
    else:
        _move(run.work, Work.State.DONE if run.is_over else Work.State.ASKING)
    costs = list(run.model_calls.values_list("cost", flat=True))
    record(
        "run.stopped",
        agent=run.work.agent_id,
        subject=run.pk,
        facts={
            "work": run.work_id,
            "exit": ending.exit,
            "cost": None if None in costs else f"{sum(filter(None, costs)):.6f}",
        },
        details={"title": run.work.title, "detail": ending.detail},
    )


def _move(work: Work, state: Work.State, why: str = "") -> None:
    Work.objects.filter(pk=work.pk, state__in=IN_PROGRESS).update(state=state, why=why)
