"""An erasure's steps: look, keep some things back, sign, and erase."""

import logging
import traceback
from collections.abc import Collection, Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from agents.models import Arrival, Item, Row, Work
from audit.erasing.finding import find
from audit.erasing.removing import AT_ONCE, Parts, remove
from audit.erasing.sought import Sought, is_too_slight, words_of
from audit.erasing.sweeping import sweep
from audit.erasing.terms import must_be_particular
from audit.erasing.things import Found, Plan
from audit.models import Erasure
from audit.telling import stretches
from exams.models import Piece
from ledger.entries import record
from ledger.locks import lock
from ledger.models import Entry
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Business, Person
from office.people.signatures import Signature, digest
from office.tasks import enqueue
from office.wording import listed
from probation.models import Request, State
from probation.stopping import lock_everyone

logger = logging.getLogger(__name__)

UNSIGNED = (Erasure.State.LOOKING, Erasure.State.FOUND)
LIFETIME = timedelta(days=1)  # of a search that nobody signs, since it holds the name too
CHANGED = "The office changed after you signed, so nothing was erased. Read the list again, then sign."
FAULT = "Staffroom hit a fault, and erased nothing. Check that its disk has room, and try again."
_MOVING = (Work.State.FETCHING, Work.State.OPENING, Work.State.WORKING)


@transaction.atomic
def look_for(terms: Sequence[str] = (), *, picked: UUID | None = None, by: Person) -> Erasure:
    """There is one search at a time, so that no other is left holding the name."""
    require(by, OWNERS)
    Business.objects.select_for_update(no_key=True).get()
    if not (terms or picked):
        raise RefusedError("Give a name, an email address or a number to look for.")
    must_be_particular(terms)
    if Erasure.objects.filter(state=Erasure.State.SIGNED).exists():
        raise RefusedError("Another erasure is under way. Wait for it to finish.")
    Erasure.objects.filter(state__in=UNSIGNED).delete()
    erasure = Erasure.objects.create(by=by, terms=list(terms), picked=picked)
    enqueue("audit.erase", erasure_id=str(erasure.pk))
    return erasure


@transaction.atomic
def keep_back(erasure: Erasure, keys: Collection[str], *, kept: bool = True, by: Person) -> None:
    erasure = _unsigned(erasure, by)
    known = found_by(erasure).things.keys() & set(keys)
    erasure.kept = sorted(known | set(erasure.kept) if kept else set(erasure.kept) - known)
    erasure.save()


def give_up(erasure: Erasure, *, by: Person) -> None:
    require(by, OWNERS)
    if not Erasure.objects.filter(pk=erasure.pk, state__in=UNSIGNED).delete()[0]:
        raise RefusedError("This erasure has been signed, and cannot be called back.")


def forget_old_searches() -> None:
    Erasure.objects.filter(state__in=UNSIGNED, at__lt=timezone.now() - LIFETIME).delete()


def found_by(erasure: Erasure) -> Found:
    return Found.model_validate_json(erasure.found_json)


def shown_digest(erasure: Erasure, plan: Plan) -> str:
    return digest([str(erasure.pk), plan.digest])


@transaction.atomic
def sign(erasure: Erasure, signature: Signature, *, reason: str) -> None:
    erasure = _unsigned(erasure, signature.person)
    plan = found_by(erasure).plan(set(erasure.kept))
    signature.must_cover(shown_digest(erasure, plan))
    if not plan.going:
        raise RefusedError("There is nothing to erase.")
    _must_not_name(erasure, reason)
    _must_be_still(plan)
    erasure.state, erasure.by, erasure.digest = Erasure.State.SIGNED, signature.person, signature.digest
    erasure.reason, erasure.problem = reason.strip(), ""
    erasure.save()
    enqueue("audit.erase", erasure_id=str(erasure.pk))


def carry_on(erasure_id: str) -> None:
    """The background part. Each step commits whole, so after a crash it starts again where it was."""
    mine = Erasure.objects.filter(pk=erasure_id)
    with lock("erasing"):
        if erasure := mine.filter(state__in=(Erasure.State.LOOKING, Erasure.State.SIGNED)).first():
            try:
                _look(erasure)
            except Exception as fault:
                # Its own words may quote the very details, and a log is not erased.
                logger.error("Erasure %s hit a fault: %s", erasure_id, _where(fault))
                found = erasure.found_json or Found(things={}).model_dump_json()
                mine.filter(state=erasure.state).update(
                    state=Erasure.State.FOUND, found_json=found, problem=FAULT
                )
                if settings.TASKS_RAISE:
                    raise
        if erasure := mine.filter(state=Erasure.State.SWEEPING).first():
            sweep(erasure.paths)
            mine.update(state=Erasure.State.DONE, paths=[])


def _where(fault: Exception) -> str:
    return f"{type(fault).__name__}\n{''.join(traceback.format_tb(fault.__traceback__))}"


def _look(erasure: Erasure) -> None:
    """A signed erasure looks again, since only what was shown may go, and nothing newer may be missed."""
    since = Entry.objects.aggregate(last=Max("pk"))["last"]
    found, problem = find(Sought(erasure.terms), erasure.picked), ""
    if erasure.state == Erasure.State.SIGNED:
        try:
            with lock(stretches.LOCK):
                _erase(erasure, found.plan(set(erasure.kept)), since)
        except RefusedError as refusal:
            problem = str(refusal)
        except PermissionDenied:
            problem = "Whoever signed is no longer an owner, so nothing was erased."
        else:
            return
    unmoved = Erasure.objects.filter(pk=erasure.pk, state=erasure.state)
    unmoved.update(state=Erasure.State.FOUND, found_json=found.model_dump_json(), problem=problem)


@transaction.atomic
def _erase(erasure: Erasure, plan: Plan, since: int) -> None:
    lock_everyone()
    require(erasure.by, OWNERS)
    sought, parts = Sought(erasure.terms), Parts(plan)
    if shown_digest(erasure, plan) != erasure.digest or _has_moved(parts, sought, since):
        raise RefusedError(CHANGED)
    _must_be_still(plan)
    rows = sum(batch.current().count() for batch in parts.of(Row))  # type: ignore[attr-defined]
    commitments, paths = remove(plan, sought)
    facts = {"rows": rows, "frozen": sorted(plan.frozen)}
    for start in range(0, len(commitments) or 1, 4 * AT_ONCE):  # a pack's lines have a limit
        record(
            "details.erased",
            actor=erasure.by_id,
            subject=erasure.pk,
            facts={"entries": commitments[start : start + 4 * AT_ONCE], "digest": erasure.digest, **facts},
            details={"reason": erasure.reason},
        )
        facts = {}
    Erasure(
        pk=erasure.pk,
        by=erasure.by,
        state=Erasure.State.SWEEPING,
        digest=erasure.digest,
        paths=paths,
        outcome=listed(plan.tally),
    ).save(force_update=True)  # every other column goes back to empty


def _has_moved(parts: Parts, sought: Sought, since: int) -> bool:
    """The look holds no lock, as it can be slow. Whatever mattered meanwhile left an entry."""
    ids = set().union(*parts.pks.values())
    return any(
        entry.kind in ("period.frozen", "ruling.made")
        or sought.is_in(entry.details)
        or {str(entry.subject), entry.facts.get("work")} & ids
        for entry in Entry.objects.filter(pk__gt=since).select_related("detail")
    )


def _unsigned(erasure: Erasure, by: Person) -> Erasure:
    require(by, OWNERS)
    if (
        current := Erasure.objects.select_for_update()
        .filter(pk=erasure.pk, state=Erasure.State.FOUND)
        .first()
    ):
        return current
    raise RefusedError("This erasure has moved on since you opened the page.")


def _must_not_name(erasure: Erasure, reason: str) -> None:
    if not reason.strip():
        raise RefusedError("Give a reason.")
    names = [term.partition("@")[0] for term in erasure.terms]
    words = {word for name in names for word in words_of(name) if not is_too_slight(word, set())}
    files = Item.objects.filter(Q(pk=erasure.picked) | Q(work=erasure.picked)).values_list("name", flat=True)
    if Sought([*erasure.terms, *words]).is_in(reason) or any(
        name.lower() in reason.lower() for name in files
    ):
        raise RefusedError(
            "The reason stays in the ledger, so it must not say who this is. "
            "Use your own reference instead, such as “Request 14, received on 3 May”."
        )


def _must_be_still(plan: Plan) -> None:
    """A worker that has the details in hand would write them back."""
    parts = Parts(plan)
    moving = {
        Work: Q(state__in=_MOVING),
        Request: Q(state=State.RUNNING),
        Arrival: Q(state=Arrival.State.NEW),
        Piece: Q(state__in=(Piece.State.OPENING, Piece.State.READING)),
    }
    if any(batch.filter(test).exists() for model, test in moving.items() for batch in parts.of(model)):
        raise RefusedError(
            "An agent is working on some of this now, so nothing was erased. "
            "Wait for it to finish, or stop that work, then sign again."
        )
