"""Finding everything that holds a person, or that came of one document or piece of work."""

import json
from collections import defaultdict
from uuid import UUID

from django.apps import apps
from django.conf import settings
from django.urls import reverse

from agents.models import Item, JobVersion, Mailbox, Row
from audit.erasing.columns import COLUMNS
from audit.erasing.contents import search_files
from audit.erasing.sought import Sought
from audit.erasing.things import ERASED, Found, Kind, Thing
from audit.erasing.weaving import weave
from audit.erasing.web import Web, each
from audit.telling.rows import RowTeller
from audit.telling.sentences import Teller
from ledger.entry_format import parse
from ledger.models import Detail
from office.models import Contact, Person
from office.wording import count
from probation.models import Request

_PAPERS = (Kind.DOCUMENT, Kind.EMAIL)
_IN_USE = {
    JobVersion: ("An agent’s job file. Revise it and put the revision to work, then look again.", "home"),
    Mailbox: ("A connected mailbox. Disconnect it, then look again.", "mailboxes"),
}


def find(sought: Sought, picked: UUID | None) -> Found:
    web = weave()
    documents = sum(thing.kind in _PAPERS and thing.title != ERASED for thing in web.things.values())
    if picked:
        _pick(web, picked)
    else:
        _search_columns(web, sought)
    unreadable = search_files(web, sought)
    if not picked:
        _search_mentions(web, sought)
    _search_ledger(web, sought)
    for aside in sorted(settings.STAFFROOM_HOME.glob("replaced_*")):
        web.stays[f"An earlier office that a restore set aside, in {aside}. Delete it at the server."] = ""
    reached = Found.model_construct(things=web.things).plan(kept=()).going
    order = {kind: place for place, kind in enumerate(Kind)}
    things = dict(sorted(reached.items(), key=lambda pair: (order[pair[1].kind], pair[1].title, pair[0])))
    for thing in things.values():
        thing.brings &= things.keys()
    _name_rows(web, things, sought)
    return Found(
        things=things,
        documents=documents,
        unreadable=0 if picked else unreadable,
        stays=web.stays,
        also_known_as=_other_names(sought),
    )


def _pick(web: Web, picked: UUID) -> None:
    inside = [*each(Item.objects.filter(work=picked), "pk"), *each(Request.objects.filter(work=picked), "pk")]
    for key in (web.key_of(id_) for (id_,) in [(picked,), *inside]):
        if key:
            web.things[key].holds = True
    for thing in web.things.values():
        if thing.kind in _PAPERS and str(picked) in thing.takes:  # an upload that was never opened
            thing.holds = True
    chosen = {key: thing for key, thing in web.things.items() if thing.holds}
    causes = {request: thing for key, thing in chosen.items() for request in (key, *thing.brings)}
    for key, made in web.things.items():
        for request in made.takes & causes.keys() if made.kind in (Kind.ORDER, Kind.PAGE, Kind.SAVED) else ():
            causes[request].brings.add(key)


def _search_columns(web: Web, sought: Sought) -> None:
    for label, columns in COLUMNS.items():
        model = apps.get_model(label)
        for pk, *values in each(model.objects.all(), "pk", *columns.goes.split()) if columns.goes else ():
            if quote := sought.quoted_from(values):
                if owner := web.owner(model, pk):
                    owner.mark(quote)
                elif model in _IN_USE:
                    web.stays[_IN_USE[model][0]] = reverse(_IN_USE[model][1])
        for name in columns.stays.split():
            if any(map(sought.is_in, model.objects.order_by().values_list(name, flat=True).distinct())):
                what = "A list’s name" if name == "list_name" else f"Your {columns.noun}"
                web.stays[f"{what}. Staffroom runs on it, so it is left for you to change."] = reverse(
                    columns.page
                )


def _search_mentions(web: Web, sought: Sought) -> None:
    """A document that holds the person answers for all that was made of it, whether it goes or is kept."""
    for label, columns in COLUMNS.items():
        model = apps.get_model(label)
        for pk, *values in each(model.objects.all(), "pk", *columns.struck.split()) if columns.struck else ():
            owner = web.owner(model, pk)
            if not (owner and owner.holds and owner.kind in _PAPERS) and (
                quote := sought.quoted_from(values)
            ):
                mentions = web.thing(label, Kind.MENTION, "")
                mentions.add(label, pk)
                mentions.title = f"In {count(len(mentions.parts[label]), columns.noun)}"
                mentions.notes = ["The details are struck out, and the rest stays."]
                mentions.mark(quote)


def _search_ledger(web: Web, sought: Sought) -> None:
    teller, label = Teller.load(sees_all=True), Detail._meta.label
    for pk, subject, body, details in each(
        Detail.objects.all(), "pk", "entry__subject", "entry__body", "body"
    ):
        if (text := bytes(details).decode()) == "{}":
            continue
        quote, owner = sought.quoted_from([text]), web.things.get(web.key_of(subject))
        if owner:
            owner.add(label, pk)
            if owner.kind in (Kind.REQUEST, Kind.WORK):
                owner.mark(quote)
        named = () if owner else web.named_in(f"{bytes(body).decode()} {text}")
        causes = [key for key in named if web.things[key].kind in (*_PAPERS, Kind.ORDER, Kind.REQUEST)]
        if causes or (quote and not (owner and owner.holds)):
            sentence = teller.tell(parse(bytes(body)), json.loads(text))
            line = web.thing(key := f"entry-{pk}", Kind.ENTRY, sentence, "story", pk)
            line.add(label, pk)
            line.mark(quote)
            for cause in causes:
                web.link(cause, key)


def _name_rows(web: Web, things: dict[str, Thing], sought: Sought) -> None:
    """Rows go with their document, so the owner must hear of any that are about someone else."""
    teller, rows = RowTeller.load(), defaultdict(list)
    for pk, list_name, values in each(Row.objects.current(), "pk", "list_name", "values"):
        if (key := web.key_of(pk)) in things:
            rows[key, sought.is_in(values) or not sought.terms].append((list_name, values))
    for (key, is_theirs), some in rows.items():
        whose = "" if is_theirs else " with no mention of them"
        things[key].notes.append(f"With it: {count(len(some), 'list row')}{whose}{teller.which(some)}.")


def _other_names(sought: Sought) -> list[str]:
    """The office may know a name or an address of theirs that the owner did not give."""
    known = [*each(Contact.objects.all(), "name", "email"), *each(Person.objects.all(), "name", "email")]
    theirs = (pair for pair in known if any(map(sought.is_in, pair)))
    return sorted({other for pair in theirs for other in pair if other and not sought.is_in(other)})
