"""Taking things out of the database. The caller holds the transaction, and every agent's lock."""

from collections.abc import Iterator, Mapping
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Model, QuerySet

from agents import models as m
from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.models.work import found
from agents.tools.catalogue import TOOLS
from audit.erasing.columns import COLUMNS
from audit.erasing.sought import Sought
from audit.erasing.things import ERASED, Kind, Plan
from audit.models import Pack
from audit.telling import stretches
from exams.models import UNFINISHED, Attempt, Exam, Piece, VoiceCheck
from hiring.models import Draft
from ledger.entry_format import parse
from ledger.models import Detail
from office import files
from office.models import Contact, Person, StoredFile, Task
from probation.endings import end
from probation.locking import enter, locked, locked_request
from probation.models import UNSETTLED, UNSTARTED, Correction, Request, State

AT_ONCE = 5_000
LAPSED = "An owner erased part of this work, so its request will never run. Try again to ask for the rest."
_DELETED: tuple[type[Model], ...] = (  # each before whatever it refers to
    *(m.Row, m.Ruling, m.Search, m.SecondReading, m.KeptReading, m.ReferenceFile, m.Rule),
    *(m.SavedFile, m.Page, m.PaymentOrder, Piece, VoiceCheck, Draft, Contact, EmailAddress),
)


class Parts:
    """The rows of everything that goes whole."""

    def __init__(self, plan: Plan) -> None:
        self.pks: Mapping[str, set[str]] = plan.parts(set(Kind) - {Kind.MENTION})

    def of(self, model: type[Model]) -> Iterator[QuerySet[Any]]:
        return _batches(model, self.pks[model._meta.label])

    def each(self, model: type[Model]) -> Iterator[Any]:
        return (row for batch in self.of(model) for row in batch)

    def update(self, model: type[Model], **changes: object) -> None:
        for batch in self.of(model):
            batch.update(**changes)


def remove(plan: Plan, sought: Sought) -> tuple[list[str], list[str]]:
    """Returns the commitments whose details went, and the paths of the files that are now to be deleted."""
    parts, commitments = Parts(plan), []
    for details in parts.of(Detail):
        commitments += [parse(bytes(body)).details for body in details.values_list("entry__body", flat=True)]
        details.delete()
    stretches.forget_words()
    for model in _DELETED:
        for batch in parts.of(model):
            batch.delete()
    for articles in parts.of(m.Article):
        m.Hit.objects.filter(article__in=articles).delete()
        m.Search.objects.filter(missed__in=articles).update(missed=None)
        articles.delete()
    paths = _documents(parts)
    _work(parts, sought, lapsed=_requests(parts))
    _exams(parts, sought)
    _names(parts, sought)
    _party_keys(plan, sought)
    _mentions(plan, sought)
    _leftovers(parts, sought)
    paths += [name for name in Pack.objects.values_list("file", flat=True) if name]
    Pack.objects.all().delete()
    return commitments, paths


def _documents(parts: Parts) -> list[str]:
    """An item keeps its place in its work, and an arrival its key, so that neither is taken in again."""
    parts.update(
        m.ModelCall, item=None, instructions="", examples=[], question=ERASED, answer_form="", reply=""
    )
    for items in parts.of(m.Item):
        items.exclude(first_line=None).delete()
    parts.update(
        m.Item,
        **dict.fromkeys(("name", "problem"), ERASED),
        **dict.fromkeys(("sender", "subject", "read_as"), ""),
        **found(Finding(values={}).set_aside(Heap.RULED_OUT, ERASED), job=None),
        file=None,
        origin=None,
        as_read={},
        document_json=Document(name=ERASED, media_type="", problem=ERASED).model_dump_json(),
    )
    for arrivals in parts.of(m.Arrival):
        arrivals.exclude(state=m.Arrival.State.DELIVERED).update(state=m.Arrival.State.NOBODYS, agent=None)
        arrivals.update(name=ERASED, file=None, sender="", opening="", why="")
    paths = set()
    for stored in parts.of(StoredFile):
        paths |= set(map(files.path_of, stored))
        m.Item.objects.filter(origin__in=stored).update(origin=None)
        m.Work.uploads.through.objects.filter(storedfile__in=stored).delete()
        stored.filter(fetched_as=None).delete()
        stored.update(name=ERASED, size=0, erased=True)
    return sorted(paths)


def _requests(parts: Parts) -> set[Any]:
    """Returns the work whose request had yet to run. Without its salt, no guess can be tried on a digest."""
    for requests in parts.of(Request):
        requests.filter(tool__in=_made_up(requests)).update(tool="")
        blank = dict.fromkeys(("salt", "likeness", "caution", "comment", "result"), "")
        requests.update(erased=True, sentence=ERASED.rstrip("."), payload="{}", needs_look=False, **blank)
    parts.update(Correction, reason=ERASED)
    lapsed = set()
    for unstarted in (request for request in parts.each(Request) if request.state in UNSTARTED):
        with locked_request(unstarted) as request:
            end(request, State.SUPERSEDED)
            lapsed.add(request.work)
    return lapsed


def _made_up(requests: QuerySet[Request]) -> set[str]:
    """A model can call a tool that does not exist by any name at all."""
    return set(requests.values_list("tool", flat=True)) - TOOLS.keys()


def _work(parts: Parts, sought: Sought, lapsed: set[Any]) -> None:
    parts.update(m.Run, detail="")
    for work in parts.each(m.Work):
        work.title = str(work.period or "Work with erased details")
        work.note = "" if _is_empty(work) else sought.struck(work.note)
        work.why = work.why and "An owner erased part of this work. Look at what is left."
        is_over = _is_empty(work) and not Request.objects.filter(work=work.pk, state__in=UNSETTLED).exists()
        if is_over:
            work.state, work.why = m.Work.State.DONE, ""
            work.runs.update(is_over=True)
        work.save()
    for work in m.Work.objects.filter(pk__in=lapsed).exclude(state=m.Work.State.DONE):
        work.state, work.why = m.Work.State.HANDED_BACK, LAPSED
        work.save()
        work.runs.update(is_over=True)


def _is_empty(work: m.Work) -> bool:
    return not (work.awaits_mail or work.uploads.exists() or work.items.exclude(problem=ERASED).exists())


def _exams(parts: Parts, sought: Sought) -> None:
    for exam in parts.each(Exam):
        exam.surroundings_json, exam.confirmed = "", {}
        if exam.signed_at:
            bare = exam.paper.model_copy(
                update={"cases": (), "reserve": (), "history": (), "surroundings": None}
            )
            exam.paper_json, exam.erased, exam.attempts_allowed = (
                sought.struck(bare.model_dump_json()),
                True,
                0,
            )
        else:
            exam.confirmed_by = None
        exam.save()
        with locked(exam.agent_id) as employee:
            for attempt in exam.attempts.filter(state__in=UNFINISHED):
                attempt.state, attempt.sentence = Attempt.State.SET_ASIDE, "An owner erased the exam’s cases."
                attempt.save()
                enter(employee, "exam.attempt_set_aside", subject=attempt.pk)
        exam.attempts.update(responses_json="[]")


def _names(parts: Parts, sought: Sought) -> None:
    for person in parts.each(Person):
        person.name, person.email = "A former colleague", f"{person.pk.hex}@erased.invalid"
        person.password, person.last_login, person.provider_account = make_password(None), None, None
        person.save()
        Authenticator.objects.filter(user=person).delete()
    for mailbox in parts.each(m.Mailbox):
        mailbox.address, mailbox.username, mailbox.folder_choices = (
            "erased@erased.invalid",
            mailbox.pk.hex,
            {},
        )
        mailbox.save()
    for version in parts.each(m.JobVersion):
        version.text, version.erased = sought.struck(version.text), True
        JobFile.model_validate_json(version.text)  # every page of the ledger reads it
        version.save()


def _mentions(plan: Plan, sought: Sought) -> None:
    for label, pks in plan.parts([Kind.MENTION]).items():
        names = COLUMNS[label].struck.split()
        for batch in _batches(apps.get_model(label), pks):
            for pk, *values in list(batch.values_list("pk", *names)):
                batch.model.objects.filter(pk=pk).update(
                    **dict(zip(names, sought.struck(values), strict=True))
                )


def _party_keys(plan: Plan, sought: Sought) -> None:
    """A guess at a name that is struck out of a reading could be tried on its digest."""
    for items in _batches(m.Item, plan.parts([Kind.MENTION]).get(m.Item._meta.label, set())):
        named = [item.pk for item in items if item.reading and sought.is_in(item.reading.values)]
        items.filter(pk__in=named).update(party_key="")


def _leftovers(parts: Parts, sought: Sought) -> None:
    for draft in parts.pks[Draft._meta.label]:
        Task.objects.filter(name="hiring.answer", arguments__draft_id=draft).delete()
    for session in Session.objects.iterator():
        data = session.get_decoded()
        # A message may quote a document that was picked, and that no search would know.
        clean = {key: value for key, value in data.items() if key != "_messages" and not sought.is_in(value)}
        if clean != data:
            Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(clean))


def _batches(model: type[Model], pks: set[str]) -> Iterator[QuerySet[Any]]:
    ordered = sorted(pks)
    for start in range(0, len(ordered), AT_ONCE):
        yield model._default_manager.filter(pk__in=ordered[start : start + AT_ONCE])
