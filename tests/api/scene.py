"""An office with a real thing for every argument of every address, and one of each kind of caller."""

import socket
import time
from dataclasses import dataclass
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest
from allauth.account.internal.flows.login import record_authentication
from django.conf import settings
from django.core.files.base import ContentFile
from django.test import Client

from agents import models
from agents.jobs import versions
from agents.loop import choosing
from agents.skills.catalogue import SKILLS
from agents.work.references import give_reference
from api.mcp.endpoint import PATHS
from api.rest.scopes import Scope
from benchmarks.growth.cast import LIST, Cast
from benchmarks.growth.specimens import furnish, routes
from hiring.roles import ROLES
from ledger.models import Entry
from ledger.sealing import seal
from office import tasks, tokens
from office.people import roles
from staffroom.settings.sign_in import Provider
from tests import cast as usual
from tests.api.table import PEOPLE

MCP = PATHS[0]
METRICS_TOKEN = "metrics-" * 5
QUERIES = {
    **dict.fromkeys(("lists", "list_workbook", "open_period"), "?" + urlencode({"name": LIST})),
    "ledger": "?every=1",
    "say_period_back": "?span=July",
}
LETTER = (
    b"From: dr@surgery.example\nTo: olive@hartleyfinch.example\nSubject: Your knee\n\nThe scan is clear.\n"
)
PRIVATE = (
    *("Your knee", "The scan is clear"),  # an unrelated letter
    "Lunch on Friday",  # a note that is no agent's work
    "Ravi has the spare",  # the handbook
    "List our supplier inv",  # the hiring chat
    choosing.INSTRUCTIONS[:30],  # a model's transcript
)


@dataclass
class Scene:
    cast: Cast
    things: dict[str, str]
    paths: list[tuple[str, str]]  # a row's name, and where it is
    credentials: dict[str, dict[str, str]]  # each caller's headers


@pytest.fixture
def no_network(monkeypatch):
    """Some addresses try a mailbox or a server. Only ports on loopback that are added to this will answer."""
    reachable, connect, look_up = set(), socket.socket.connect, socket.getaddrinfo

    def only_if_reachable(address, then):
        if address[0] not in ("localhost", "127.0.0.1") or address[1] not in reachable:
            raise OSError("This test has no network.")
        return then()

    monkeypatch.setattr(socket.socket, "connect", lambda s, to: only_if_reachable(to, lambda: connect(s, to)))
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda *to, **how: only_if_reachable(to, lambda: look_up(*to, **how))
    )
    return reachable


@pytest.fixture
def scene(site, no_network, settings):
    no_network.add(urlsplit(site).port)
    settings.METRICS_TOKEN = METRICS_TOKEN
    settings.API_CALLS_A_MINUTE = settings.API_FAILURES_A_MINUTE = 10**6
    settings.ACCOUNT_RATE_LIMITS = False
    provider = Provider(issuer="https://nowhere.invalid", client_id="office", client_secret="secret")
    settings.SOCIALACCOUNT_PROVIDERS = provider.for_allauth()

    cast = Cast.found_office()
    ivy = cast.examine(cast.hire("Ivy"))
    approved = cast.approve(cast.be_asked(ivy, usual.upload(usual.invoices(1, seed=2)[0])))
    variants = _kept_from_an_accountant(cast, ivy)  # first, so that the pack is made after them
    things = furnish(cast, ivy) | _with_a_report(cast) | _signed_in_mailboxes()
    variants["unapproved"] = {"file_picture": {"file_id": things["file_id"]}}
    variants["unsorted"] = {"file": {"file_id": models.Arrival.objects.get(pk=things["arrival_id"]).file_id}}
    things["file_id"] = approved.rows_added.get().source.file_id
    credentials = _credentials(cast, things)
    hook = models.KnownHook.objects.create(name="gone", package="gone")  # last: no call runs from here on
    things["hook_id"] = str(hook.pk)
    seal()

    paths = [(route.name, route.path(things) + QUERIES.get(route.name, "")) for route in routes()]
    for case, arguments in variants.items():
        paths += [
            (f"{r.name}+{case}", r.path(things | arguments[r.name])) for r in routes() if r.name in arguments
        ]
    paths += [(path, path) for path in (MCP, "/readyz", "/metrics")]
    return Scene(cast, things, paths, credentials)


def hire_for(skill, cast, **changes):
    """With the sample of each file that it works from."""
    job = ROLES[skill].job_file(model=cast.model.pk, signer=cast.owner.pk)
    agent = versions.hire(job.changed(**changes), by=cast.owner)
    for need in SKILLS[skill].needs:
        give_reference(agent, need, SKILLS[skill].sample_for(need), by=cast.owner)
    return agent


def _sample_work(skill):
    name, data = SKILLS[skill].samples("work")[0]
    return ContentFile(data, name)


def _kept_from_an_accountant(cast, ivy):
    letter = cast.give(ivy, ContentFile(LETTER, "knee.eml")).items.get()
    form = cast.approve(cast.be_asked(usual.clear(hire_for("forms", cast)), _sample_work("forms")))
    row = form.rows_added.first()
    given = Entry.objects.filter(kind="work.given", subject=letter.work_id).get()
    return {
        "unrelated": {
            "file": {"file_id": letter.file_id},
            "story": {"entry_id": given.pk},
            "story_document": {"item_id": letter.pk},
        },
        "personal": {
            "row": {"row_id": row.pk},
            "file": {"file_id": row.source.file_id},
            "story_document": {"item_id": row.source_id},
            "v1:rows-document": {"v1:rows id": row.pk},
        },
    }


def _with_a_report(cast):
    agent = usual.clear(hire_for("variances", cast))
    work = cast.give(agent, _sample_work("variances"))
    [need] = SKILLS["variances"].needs
    return {
        "item_report item_id": work.items.filter(line=0).first().pk,
        **dict.fromkeys(("references agent_id", "change_reference agent_id"), agent.pk),
        "change_reference name": need.name,
    }


def _signed_in_mailboxes():
    account = {"address": "post@nowhere.invalid", "host": "nowhere.invalid", "port": 993, "security": "tls"}
    return {
        f"mailbox_{way} mailbox_id": models.Mailbox.objects.create(**account, username=way, sign_in=way).pk
        for way in ("microsoft", "google")
    }


def _credentials(cast, things):
    gone = usual.invite("owner", "Gil Gone", by=cast.owner)
    removed = session_of(gone) | token_of(gone)
    roles.change_role(gone, None, by=cast.owner)
    _, others = cast.hire_elsewhere("Pia")
    tasks.run_due()
    return {
        **{role: session_of(getattr(cast, role)) for role in PEOPLE},
        **{f"{role}’s token": token_of(getattr(cast, role)) for role in PEOPLE},
        "agent": bearer(things["agent_secret"]),
        "another agent": bearer(others),
        "removed person": removed,
        "prometheus": bearer(METRICS_TOKEN),
        "nobody": {},
    }


def session_of(person):
    """Their password counts as just typed for the next hour, so that no page stops to ask for it."""
    client = Client()
    client.force_login(person)
    session = client.session
    record_authentication(SimpleNamespace(session=session), person, "password", at=time.time() + 3600)
    session.save()
    return {"cookie": f"{settings.SESSION_COOKIE_NAME}={session.session_key}"}


def token_of(person):
    return bearer(tokens.make("All", life=timedelta(days=1), by=person, scopes=list(Scope))[1])


def bearer(secret):
    return {"authorization": f"Bearer {secret}"}
