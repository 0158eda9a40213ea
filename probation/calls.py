"""Starting a call, at most once, and recording how it ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from ledger.prepared import save
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from probation.endings import end, send_back, wake
from probation.explanations import became_of
from probation.freedoms import count_approval
from probation.gate import NO_REFUSALS, Findings, Look, digest_of, look, refusals_of, storable
from probation.locking import ask_for_request, enter, locked_request
from probation.models import QUEUED, Freedom, Request, State
from probation.precedents import Precedents, precedents
from probation.rules.counters import is_clean
from probation.rules.gate import Answer, may_start

LOOK_AT_ONE_IN = 20
_SET_AT_THE_START = ("state", "started_at", "stranger", "caution", "needs_look")


@dataclass(frozen=True)
class Outcome:
    state: State  # done, failed or unknown
    result: str  # a sentence for the agent and the owner alike
    had_effect: bool = False


def start(request: Request, findings: Findings) -> Request | None:
    """Take a last look at the gate. Whoever gets the request back, and nobody else, may carry it out."""
    with locked_request(request) as request:
        return request if start_locked(request, findings) else None


def finish(request: Request, outcome: Outcome) -> None:
    """Record a started call's outcome. A late word from its worker replaces "outcome unknown"."""
    with _locked_to_finish(request) as (request, before):
        _finish(request, outcome, before)


def run(
    request: Request, inspect: Callable[[], Findings], change: Callable[[Request], Outcome]
) -> Request | None:
    """The start, a change to the database and the outcome commit together: a crash leaves it undone."""
    with _locked_to_finish(request) as (request, before):
        if not _begin(request, inspect()):
            return None
        _finish(request, change(request), before)
        return request


def settle(request: Request, *, happened: bool, by: Person) -> None:
    """A person's word on a call that was cut off. It is never run again, and counts towards nothing."""
    with locked_request(request) as request:
        require(by, JUDGES)
        if request.state != State.UNKNOWN:
            raise RefusedError(f"Your click changed nothing. {became_of(request)}")
        request.state = State.DONE if happened else State.FAILED
        request.result = f"{by} checked, and it {'did' if happened else 'did not'} happen."
        request.save()
        enter(
            request.employee,
            "request.settled",
            by=by,
            subject=request.pk,
            facts={"state": request.state, "role": by.role},
            details={"sentence": request.sentence},
        )
        wake(request)


def start_locked(request: Request, findings: Findings) -> bool:
    """As `start`, for a request that was read or made under its agent's lock."""
    if has_begun := _begin(request, findings):
        save(request, *_SET_AT_THE_START)
    return has_begun


def _begin(request: Request, findings: Findings) -> bool:
    """It leaves a request that has begun to be saved, which can wait if it finishes in this transaction."""
    if request.state not in QUEUED:
        return False
    if digest_of(request) != request.digest:
        findings = Findings(invalid="Its stored details are not the ones that met the gate.")
    approved = request.state == State.APPROVED
    seen = look(request, findings, NO_REFUSALS if approved else refusals_of(request))
    request.stranger, request.caution = findings.stranger, findings.caution

    # Whoever approved a message to a contact did not approve one to a stranger.
    newly_permanent = seen.reason.is_permanent and not request.is_permanent
    if not may_start(seen.reason, approved=approved and not newly_permanent):
        if seen.reason.answer is Answer.WAIT:
            send_back(request, seen.reason)
        else:
            request.reason = seen.reason
            end(request, State.BLOCKED, facts=seen.as_facts())
        return False

    if request.freedom and not approved:
        request.needs_look = _use(request.freedom, seen) % LOOK_AT_ONE_IN == 0
    request.state, request.started_at = State.RUNNING, timezone.now()
    facts = {"digest": request.digest, "approved": approved, **seen.as_facts()}
    enter(request.employee, "call.started", subject=request.pk, facts=facts)
    return True


@contextmanager
def _locked_to_finish(request: Request) -> Iterator[tuple[Request, Precedents]]:
    with transaction.atomic():
        wait, before = ask_for_request(request), precedents(request.pk)
        yield wait(), Precedents(*before.get())


def _finish(request: Request, outcome: Outcome, before: Precedents) -> None:
    if request.state not in (State.RUNNING, State.UNKNOWN):
        return
    if outcome.state == State.UNKNOWN == request.state:
        return
    repeat, freedom = before.is_repeat, request.freedom
    if freedom and request.decided_by_id and outcome.state == State.DONE:
        request.counts = is_clean(
            edited=request.replaces_id is not None,
            permanent=request.is_permanent,
            repeat=repeat,
            had_effect=outcome.had_effect,
            same_probation=request.term == freedom.term,
        )
    request.state, request.result = outcome.state, storable(outcome.result)
    save(request, *_SET_AT_THE_START, "result", "counts")
    if freedom and request.counts:
        count_approval(freedom, request, in_turn=before.is_next_to_count(request))
    enter(
        request.employee,
        "call.finished",
        subject=request.pk,
        facts={"state": outcome.state, "had_effect": outcome.had_effect, "repeat": repeat},
        details={"sentence": request.sentence, "result": outcome.result},
    )


def _use(freedom: Freedom, seen: Look) -> int:
    usage = freedom.usage.with_call(seen.today)
    freedom.used_on, freedom.used_that_day = usage.on, usage.calls
    freedom.used_ever += 1
    save(freedom, "used_that_day", "used_on", "used_ever")
    return freedom.used_ever
