"""Finding whose job each arrival is, and recording that."""

import logging
import re
from datetime import timedelta
from textwrap import shorten
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from agents.documents.document import Document
from agents.documents.opening import open_file
from agents.llm.connections import open_model
from agents.llm.prompt import Model
from agents.models import Agent, Arrival
from agents.post.choosing import Candidate, Choice, Precedent, choose
from agents.post.delivering import deliver, deliver_what_is_due
from agents.post.machines import Machine, machine_behind
from agents.post.rota import Shift, shifts
from agents.work.separating import answers_mail, unpacked
from ledger.entries import record
from ledger.locks import lock
from office import files
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person

logger = logging.getLogger(__name__)

LONGEST_OPENING = 160
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){5,}")
MOST_IN_A_DAY = 5  # emails from one sender that go unasked to an agent that answers them
OPEN_TO_A_PERSON = (Arrival.State.UNCLEAR, Arrival.State.NOBODYS, Arrival.State.SORTED)


def staff() -> QuerySet[Agent]:
    return Agent.objects.filter(employee__dismissed=False).select_related("employee", "working")


def sort_the_post() -> None:
    with lock("sorting"):
        new = Arrival.objects.filter(state=Arrival.State.NEW).select_related("file")
        while arrival := new.first():
            try:
                _sort(arrival)
            except FileNotFoundError:
                _settle(arrival, _ask("Its file is missing from the data folder."))
            except Exception:
                if settings.TASKS_RAISE:
                    raise
                logger.exception("Arrival %s could not be sorted.", arrival.pk)
                _settle(arrival, _ask("Staffroom hit a fault while sorting it."))
        deliver_what_is_due()


@transaction.atomic
def assign(arrival: Arrival, agent: Agent | None, *, by: Person) -> None:
    """A person's word on whose it is. It holds for that sender's next unclear mail too."""
    require(by, JUDGES)
    if agent and not arrival.file:
        raise RefusedError(arrival.why)
    if agent and agent.employee.dismissed:
        raise RefusedError(agent.hindrance)
    if agent and arrival.mailbox_id and agent.kept_from_mail:
        raise RefusedError(agent.kept_from_mail)
    state = Arrival.State.SORTED if agent else Arrival.State.NOBODYS
    changes = {"state": state, "agent": agent, "chosen_by": by, "why": f"{by} said so."}
    if not _move(arrival, OPEN_TO_A_PERSON, changes, how="person", by=by):
        raise RefusedError("This has been given to an agent since you opened the page.")
    if agent:
        deliver(agent, [arrival])


def _sort(arrival: Arrival) -> None:
    if not arrival.file:
        _settle(arrival, _ask(arrival.why))
        return
    if arrival.given_by_id and _unpack(arrival):
        return
    data = files.read(arrival.file)
    documents = [part.document for part in open_file(arrival.file.name, data)]
    machine = None
    if mail := documents[0].mail:
        arrival.opening = _opening(documents[0])
        arrival.sender = mail.sender.lower()[:320]
        machine = machine_behind(data, sender=arrival.sender, subject=mail.subject)
    if machine is Machine.ECHO:
        _settle(arrival, Choice("code", "It is a bounce, an automatic reply, or mail that this office sent."))
        return

    # Only those that may read its source are ever in the running, whatever it says of itself.
    agents = _watching(arrival, shifts()) if arrival.mailbox_id else list(staff())
    by_candidate = {Candidate(a.current.job.changed(name=str(a)), not a.hindrance): a for a in agents}
    choice = choose(
        documents,
        list(by_candidate),
        lambda candidate: _model_of(by_candidate[candidate]),
        precedent=_precedent(arrival, by_candidate),
        is_bulk=machine is Machine.BULK,
    )
    agent = by_candidate[choice.whose] if choice.whose else None
    if agent and answers_mail(agent.current.job):
        if machine is Machine.BULK:
            choice, agent = Choice("code", "It was sent to a mailing list, so it needs no reply."), None
        elif why := _could_loop(arrival, agent, machine):
            choice, agent = _ask(why), None
    elif not (agent or choice.is_unclear or machine is Machine.BULK) and (locked := _unreadable(documents)):
        choice = _ask(locked)
    _settle(arrival, choice, agent)


def _model_of(agent: Agent) -> Model:
    return open_model(agent.current.connection, agent_id=agent.pk)


def _opening(email: Document) -> str:
    """Long numbers are left out, since one may be a person's NI or tax number."""
    words = _LONG_NUMBER.sub("…", email.text[: 20 * LONGEST_OPENING])
    return shorten(words, LONGEST_OPENING, placeholder="…")


def _watching(arrival: Arrival, rota: list[Shift]) -> list[Agent]:
    return [shift.agent for shift in rota if shift.since.replace(microsecond=0) <= arrival.at]


def _precedent(arrival: Arrival, by_candidate: dict[Candidate, Agent]) -> Precedent | None:
    said = Arrival.objects.filter(sender=arrival.sender, chosen_by__isnull=False).exclude(sender="").last()
    if not said:
        return None
    whose = next((candidate for candidate, agent in by_candidate.items() if agent.pk == said.agent_id), None)
    return Precedent(whose) if whose or not said.agent_id else None


def _could_loop(arrival: Arrival, agent: Agent, machine: Machine | None) -> str:
    if machine:
        return f"It looks like {agent}’s job, but it came from a machine or from your own address."
    # Some machines do not say what they are. They give themselves away by answering every time.
    lately = agent.arrivals.filter(sender=arrival.sender, at__gt=arrival.at - timedelta(days=1))
    if arrival.mailbox_id and lately.count() >= MOST_IN_A_DAY:
        return f"{agent} has already had {MOST_IN_A_DAY} emails from this sender in a day."
    return ""


def _unreadable(documents: list[Document]) -> str:
    return next((f"{each.name}: {each.problem}" for each in documents if each.problem), "")


def _unpack(arrival: Arrival) -> bool:
    """The things in a zip may be for different agents, so each becomes an arrival in its place."""
    assert arrival.file  # noqa: S101
    inside, lost = unpacked(arrival.file)
    if inside == [arrival.file]:
        return False
    shared: dict[str, Any] = {"given_by_id": arrival.given_by_id, "at": arrival.at}
    with transaction.atomic():
        Arrival.objects.bulk_create(
            [Arrival(name=file.name, file=file, **shared) for file in inside]
            + [Arrival(name=files.plain_name(each.name), why=each.problem, **shared) for each in lost]
        )
        arrival.delete()
    return True


def _ask(why: str) -> Choice:
    return Choice("code", why, is_unclear=True)


@transaction.atomic
def _settle(arrival: Arrival, choice: Choice, agent: Agent | None = None) -> None:
    """A person who hands something in means it for someone, so only mail is set aside unasked."""
    is_asked = choice.is_unclear or arrival.given_by_id
    state = Arrival.State.SORTED if agent else Arrival.State.UNCLEAR if is_asked else Arrival.State.NOBODYS
    changes = {
        "state": state,
        "agent": agent,
        "why": choice.why,
        "sender": arrival.sender,
        "opening": arrival.opening,
    }
    _move(arrival, (Arrival.State.NEW,), changes, how=choice.how)


def _move(
    arrival: Arrival, from_: tuple[str, ...], changes: dict[str, Any], *, how: str, by: Person | None = None
) -> bool:
    if not Arrival.objects.filter(pk=arrival.pk, state__in=from_).update(**changes):
        return False
    arrival.refresh_from_db()
    entry: dict[str, Any] = {
        "actor": by.id if by else None,
        "subject": arrival.pk,
        "facts": {"how": how, "mailbox": arrival.mailbox_id},
        "details": {"title": arrival.name, "why": arrival.why},
    }
    match arrival.state:
        case Arrival.State.SORTED:
            record("work.routed", agent=arrival.agent_id, **entry)
        case Arrival.State.UNCLEAR:
            record("work.queried", **entry)
        case _:
            record("work.set_aside", **entry)
    return True
