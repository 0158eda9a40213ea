"""Moving a piece of work on: routing it, running the loop, and recording how the loop was left."""

import json
import logging
from datetime import timedelta
from decimal import Decimal
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from pydantic import BaseModel

from agents.elsewhere.steps import owed
from agents.extending import hooks
from agents.llm.connections import open_model
from agents.llm.prompt import Prompt, Reply, UnreachableError
from agents.loop.exits import Exit
from agents.loop.meter import Meter
from agents.loop.turns import Ending, take_turns
from agents.models import ModelCall, Run, Work
from agents.teamwork.checking_desk import CheckingDesk
from agents.work.calling import give_up_on
from agents.work.live_desk import InterruptedRunError, LiveDesk
from agents.work.loose_ends import leave_out_the_unadded, loose_ends
from agents.work.outages import plan_another_try
from ledger.entries import record
from ledger.locks import lock
from office.errors import RefusedError
from office.tasks import enqueue
from office.troubles import is_passing
from probation.gate import storable
from probation.models import UNSETTLED, Request, State

logger = logging.getLogger(__name__)

IN_PROGRESS = (Work.State.WORKING, Work.State.ASKING)


def advance(work_id: UUID) -> None:
    """Take the work as far as it can go now. Safe to call at any time, and more than once."""
    # One worker at a time, or two would each spend the budget and take the other's calls for lost. No
    # transaction can be held across a model call, and this lock ends with the process that held it.
    with lock(f"work-{work_id.hex[:3]}"):
        _advance(Work.objects.select_related("agent__employee", "agent__working").get(pk=work_id))


def _advance(work: Work) -> None:
    if work.state not in IN_PROGRESS:
        return
    if taken := Run.objects.in_hand().filter(work=work).first():
        _mind_the_time(taken)
        return
    requests = Request.objects.filter(work=work.pk)
    runs_elsewhere = work.agent.current.connection.runs_elsewhere
    if not runs_elsewhere:  # its calls do not take this lock, so one that is unsettled may be under way
        for lookup in requests.filter(freedom=None, state__in=UNSETTLED):  # left behind by a crash
            give_up_on(lookup)
    if requests.filter(state__in=(*UNSETTLED, State.UNKNOWN)).exists():
        _move(work, Work.State.ASKING)
        return
    if work.is_errand:
        why = loose_ends(work)
        _move(work, Work.State.HANDED_BACK if why else Work.State.DONE, why)
        return
    run = work.runs.filter(is_over=False).first()
    if run and requests.filter(state=State.EXPIRED, made_at__gte=run.started_at).exists():
        _stop(run, Ending(Exit.WAITING), why="Nobody decided its request within 14 days.")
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
    if runs_elsewhere:
        _end_or_offer_again(work, run)
        return

    run = open_run(work)
    _move(work, Work.State.WORKING)
    try:
        ending = _loop(run)
    except InterruptedRunError:
        _move(work, Work.State.WAITING)
        return
    except Exception as trouble:
        if is_passing(trouble):
            raise  # the task tries again
        logger.exception("Run %s hit a fault.", run.pk)
        ending = Ending(Exit.WAITING, "Staffroom hit a fault.")
        _stop(run, ending, why="Staffroom hit a fault while working on this. The files are safe.")
        return

    if ending.exit is Exit.ANSWERED:
        _stop(run, ending, why=loose_ends(work))
    elif ending.exit is not Exit.WAITING:
        hand_back(run, ending)
    elif requests.filter(state=State.WAITING).exists():
        _stop(run, ending)


def _mind_the_time(run: Run) -> None:
    """Staffroom cannot make an agent that runs elsewhere finish. It can only take the work back."""
    minutes = run.work.agent.latest.job.budget.minutes
    if run.taken_at and timezone.now() >= run.taken_at + timedelta(minutes=minutes):
        hand_back(run, Ending(Exit.OUT_OF_TIME, f"It took this work, and left it for {minutes} min."))


def _end_or_offer_again(work: Work, run: Run | None) -> None:
    if run and run.version.fingerprint == work.agent.current.fingerprint and not owed(LiveDesk.of(run)):
        _stop(run, Ending(Exit.ANSWERED), why=loose_ends(work))
    else:
        _move(work, Work.State.WAITING)


def hand_back(run: Run, ending: Ending) -> None:
    with transaction.atomic():
        promise = plan_another_try(run) if ending.may_pass else ""
        _stop(run, ending, why=f"{ending.exit.label}. {ending.detail} {promise}".strip())


def set_down(run: Run) -> None:
    """An agent that runs elsewhere has done all that it can for now."""
    with transaction.atomic():
        run.taken_at = None
        run.save(update_fields=["taken_at"])
        if Request.objects.filter(work=run.work_id, state=State.WAITING).exists():
            _stop(run, Ending(Exit.WAITING))
        enqueue("agents.advance", work_id=str(run.work_id))


def open_run(work: Work) -> Run:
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
def _stop(run: Run, ending: Ending, *, why: str = "") -> None:
    """With a why, the work goes back to a person."""
    run.exit, run.detail = ending.exit, ending.detail
    run.is_over = bool(why) or ending.exit is not Exit.WAITING
    run.save()
    if run.is_over:
        transaction.on_commit(partial(hooks.at_end, run))
    if ending.exit is Exit.ANSWERED:
        leave_out_the_unadded(run.work)
    if why:
        _move(run.work, Work.State.HANDED_BACK, why)
    else:
        _move(run.work, Work.State.DONE if run.is_over else Work.State.ASKING)
    costs = list(run.model_calls.values_list("cost", flat=True))
    is_priced = None not in costs and not run.version.connection.runs_elsewhere
    record(
        "run.stopped",
        agent=run.work.agent_id,
        subject=run.pk,
        facts={
            "work": run.work_id,
            "exit": ending.exit,
            "cost": f"{sum(filter(None, costs)):.6f}" if is_priced else None,
        },
        details={"title": run.work.title, "detail": ending.detail},
    )


def _move(work: Work, state: Work.State, why: str = "") -> None:
    Work.objects.filter(pk=work.pk, state__in=IN_PROGRESS).update(state=state, why=why)
