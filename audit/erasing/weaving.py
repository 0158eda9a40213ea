"""Which rows make up each thing, and what else goes when it does."""

import json
from collections import defaultdict
from hashlib import sha256
from uuid import UUID

from allauth.account.models import EmailAddress
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q
from django.urls import reverse

from agents import models as m
from agents.skills.skill import Surroundings
from agents.tools.add_rows import AddRows
from audit.erasing.sought import text_of
from audit.erasing.things import Kind
from audit.erasing.web import Web, each
from audit.models import Sending
from exams.models import Attempt, Exam, Piece, VoiceCheck
from hiring.models import Draft, Turn
from office.models import Contact, Person, StoredFile
from probation.models import UNSTARTED, Correction, Request

_IS_A_BODY = ExpressionWrapper(Q(document_json__contains='"mail":{'), BooleanField())


def weave() -> Web:
    web = Web()
    for step in (_files, _work, _items, _rows, _requests, _cabinet, _exams, _people, _the_rest):
        step(web)
    return web


def _files(web: Web) -> None:
    """Files with the same bytes are one thing, as they are one file on the disk."""
    stored = StoredFile.objects.filter(erased=False)
    for model, column in ((m.ImportedSkill, "archive"), (Sending, "checkpoint"), (Sending, "stamp")):
        stored = stored.exclude(Exists(model._default_manager.filter(**{column: OuterRef("pk")})))
    for pk, digest, name in each(stored, "pk", "sha256", "name"):
        kind = Kind.EMAIL if name.lower().endswith((".eml", ".msg", ".eml.txt")) else Kind.DOCUMENT
        web.thing(digest, kind, name, "file", pk)
        web.put(digest, StoredFile, pk)
    for pk, file, name in each(m.Arrival.objects.all(), "pk", "file", "name"):
        if not (key := web.key_of(file)):
            web.thing(key := pk, Kind.EMAIL, name)
        web.put(key, m.Arrival, pk)
    web.put_all(m.KeptReading.objects.all(), "document")
    web.put_all(m.ReferenceFile.objects.all(), "file")
    for file, agent in each(m.ReferenceFile.objects.filter(ended_at=None), "file", "agent__employee__name"):
        if thing := web.things.get(web.key_of(file)):
            thing.notes.append(
                f"{agent} works from this file, and will need a new one without these details."
            )


def _work(web: Web) -> None:
    for pk, title in each(m.Work.objects.all(), "pk", "title"):
        thing = web.thing(pk, Kind.WORK, title, "work_detail", pk)
        thing.notes.append("Its title and its record of steps go. Its other documents stay.")
        web.put(pk, m.Work, pk)
    for file, work in each(m.Work.uploads.through.objects.all(), "storedfile", "work"):
        web.link(file, work)
    web.put_all(m.Run.objects.all(), "work")
    web.put_all(m.ModelCall.objects.filter(item=None), "run__work")


def _items(web: Web) -> None:
    bodies, emails = {}, defaultdict(list)
    firsts = m.Item.objects.filter(first_line=None).annotate(is_a_body=_IS_A_BODY)
    columns = "pk", "file", "name", "work", "origin", "sender", "subject", "is_a_body"
    for pk, file, name, work, origin, sender, subject, is_a_body in each(firsts, *columns):
        key = web.key_of(file) or pk
        web.thing(key, Kind.DOCUMENT, name).url = reverse("item", args=[pk])
        web.put(key, m.Item, pk)
        web.link(pk, work)
        web.link(pk, origin)
        if is_a_body:
            bodies[origin, sender, subject] = pk
        elif sender:
            emails[origin, sender, subject].append(pk)
    for email, body in bodies.items():
        for attachment in emails[email]:
            web.link(body, attachment, can_be_kept=True)
            web.link(attachment, body, can_be_kept=True)
    web.put_all(m.Item.objects.exclude(first_line=None), "first_line")
    for model in (m.SecondReading, m.Search, m.Ruling, m.ModelCall):
        web.put_all(model._default_manager.exclude(item=None), "item")


def _rows(web: Web) -> None:
    periods, sent = list(m.Period.objects.all()), defaultdict(list)
    for item, title in each(m.Item.objects.filter(work__is_errand=True), "pk", "work__title"):
        for period in periods:
            if title.startswith(f"Send {period} to "):
                sent[period].append(item)
    columns = "pk", "source", "list_name", "dated", "ruling", "ended_by_ruling", "ended_by"
    for pk, source, list_name, dated, ruling, ended_by_ruling, ended_by in each(
        m.Row.objects.all(), *columns
    ):
        if not (thing := web.things.get(key := web.key_of(source))):
            continue
        web.put(key, m.Row, pk)
        thing.is_record = True
        for other in (ruling, ended_by_ruling):  # it may have been made on a copy of the document
            web.link(other, key)
        for period in periods:
            if period.list_name == list_name and dated and period.first <= dated <= period.last:
                if period.frozen_at and not (ended_by or ended_by_ruling):
                    thing.frozen[str(period.pk)] = f"{period} in “{list_name}”"
                for item in sent[period]:
                    web.link(key, item)


def _requests(web: Web) -> None:
    documents: defaultdict[UUID, list[tuple[UUID, str]]] = defaultdict(list)
    sources = defaultdict(set)
    firsts = m.Item.objects.filter(first_line=None)
    for pk, work, name, sender, subject in each(firsts, "pk", "work", "name", "sender", "subject"):
        documents[work].append((pk, name))
        sources[work].add((sender, subject) if sender else pk)
    columns = "pk", "work", "tool", "sentence", "payload", "result", "state", "freedom"
    for pk, work, tool, sentence, payload, result, state, freedom in each(
        Request.objects.filter(erased=False), *columns
    ):
        thing = web.thing(pk, Kind.REQUEST, sentence, "request", pk)
        web.put(pk, Request, pk)
        if state in UNSTARTED:
            thing.notes.append("It has not run, and never will. The rest of its work comes back to you.")
        for key in web.named_in(payload):
            if web.things[key].kind in (Kind.DOCUMENT, Kind.EMAIL):
                web.link(key, pk)
        words = "" if tool == AddRows.name else f"{text_of(payload)} {result}"
        for item, name in documents[work] if words else ():
            if name in words:
                web.link(item, pk)
            elif len(sources[work]) == 1 or not freedom:  # it was written with this document in view
                web.link(item, pk, can_be_kept=True)
    for row, added_by, ended_by in each(m.Row.objects.all(), "pk", "added_by", "ended_by"):
        web.link(row, added_by)
        web.link(row, ended_by)
    # An erased request can still draw a correction.
    for pk, request, reason in each(Correction.objects.all(), "pk", "request", "reason"):
        web.thing(request, Kind.REQUEST, reason, "request", request)
        web.put(request, Correction, pk)


def _cabinet(web: Web) -> None:
    """Versions go together, so that their numbering has no gap."""
    made = []
    first: dict[object, UUID] = {}
    for pk, agent, name, file, request in each(
        m.SavedFile.objects.all(), "pk", "agent", "name", "file", "made_by"
    ):
        web.thing(key := first.setdefault((Kind.SAVED, agent, name), pk), Kind.SAVED, name, "saved_file", pk)
        web.put(key, m.SavedFile, pk)
        web.link(file, key)
        web.link(file, request)
        made.append((key, request))
    for pk, agent, title, token, request in each(
        m.Page.objects.all(), "pk", "agent", "title", "token", "made_by"
    ):
        web.thing(
            key := first.setdefault((Kind.PAGE, agent, title), pk), Kind.PAGE, title, "public_page", token
        )
        web.put(key, m.Page, pk)
        made.append((key, request))
    for order in m.PaymentOrder.objects.iterator():
        thing = web.thing(order.pk, Kind.ORDER, order.label, "request", order.made_by_id)
        thing.is_record = True
        if order.bank_file_id:
            thing.notes.append("It is in a bank file, and will be missing from any new copy of that.")
        elif not order.ended_at:
            thing.notes.append("It has not gone to the bank, and will not be paid.")
        web.put(order.pk, m.PaymentOrder, order.pk)
        made.append((order.pk, order.made_by_id))
    for key, request in made:
        web.link(key, request)


def _exams(web: Web) -> None:
    rows: defaultdict[str, list[UUID]] = defaultdict(list)

    def link_surroundings(key: UUID, around: Surroundings) -> None:
        for reference in around.references.values():
            web.link(sha256(reference.data).hexdigest(), key)
        if around.listed and not rows:
            for pk, values in each(m.Row.objects.all(), "pk", "values"):
                rows[json.dumps(values, sort_keys=True)].append(pk)
        for values in around.listed:
            for row in rows[json.dumps(values, sort_keys=True)]:
                web.link(row, key)

    for exam in Exam.objects.select_related("agent__employee").iterator(chunk_size=5):
        page = ("exam_paper", exam.pk) if exam.signed_at else ("exam", exam.agent_id)
        thing = web.thing(exam.pk, Kind.EXAM, f"{exam.agent}’s exam {exam.number}", *page)
        if exam.signed_at:
            thing.notes.append(
                f"Its verdicts stand and {exam.agent} keeps any pass, but it cannot be sat again."
            )
        web.put(exam.pk, Exam, exam.pk)
        link_surroundings(exam.pk, exam.surroundings)
    web.put_all(Attempt.objects.all(), "exam")
    for pk, exam_id, name, file, contents in each(
        Piece.objects.all(), "pk", "exam", "name", "file", "contents"
    ):
        web.thing(key := web.key_of(file) or pk, Kind.DOCUMENT, name)
        web.put(key, Piece, pk)
        web.link(key, exam_id)
        for part in contents:
            web.link(part["file"], key)
            web.link(key, part["file"], can_be_kept=True)
    named = defaultdict(list)
    for key, thing in web.things.items():
        named[thing.title].append(key)
    for check in VoiceCheck.objects.select_related("version").iterator(chunk_size=5):
        web.thing(check.pk, Kind.VOICES, check.document.name, "voice_check", check.version.agent_id)
        web.put(check.pk, VoiceCheck, check.pk)
        link_surroundings(check.pk, Surroundings.model_validate_json(check.surroundings_json))
        for key in named[check.document.name]:
            web.link(key, check.pk)


def _people(web: Web) -> None:
    for pk, name, email in each(Person.objects.filter(is_active=False), "pk", "name", "email"):
        thing = web.thing(pk, Kind.COLLEAGUE, f"{name} ({email})", "people")
        thing.notes.append("What they signed and decided stands, as the work of “A former colleague”.")
        web.put(pk, Person, pk)
    web.put_all(EmailAddress.objects.all(), "user")
    for pk, name, email in each(Contact.objects.all(), "pk", "name", "email"):
        web.thing(pk, Kind.CONTACT, f"{name} ({email})" if name else email, "contacts")
        web.put(pk, Contact, pk)
    for pk, address in each(m.Mailbox.objects.filter(encrypted_secret=""), "pk", "address"):
        web.thing(pk, Kind.MAILBOX, address, "mailboxes")
        web.put(pk, m.Mailbox, pk)


def _the_rest(web: Web) -> None:
    for pk, title in each(m.Article.objects.all(), "pk", "title"):
        web.thing(key := f"article-{pk}", Kind.ARTICLE, title, "article", pk)
        web.put(key, m.Article, pk)
    for pk, sentence in each(m.Rule.objects.all(), "pk", "sentence"):
        web.thing(pk, Kind.RULE, sentence, "rules")
        web.put(pk, m.Rule, pk)
    for pk, at in each(Draft.objects.all(), "pk", "touched_at"):
        web.thing(pk, Kind.DRAFT, f"Last used on {at.day} {at:%B %Y}", "draft", pk)
        web.put(pk, Draft, pk)
    web.put_all(Turn.objects.all(), "draft")
    for agent in m.Agent.objects.select_related("employee", "working"):
        in_use = () if agent.employee.dismissed else (agent.current.pk, agent.latest.pk)
        for pk, number in each(agent.versions.exclude(pk__in=in_use), "pk", "number"):
            thing = web.thing(pk, Kind.JOB, f"Version {number} of {agent}’s job file", "agent", agent.pk)
            thing.notes.append("The details are struck out, and this version can never work again.")
            web.put(pk, m.JobVersion, pk)
