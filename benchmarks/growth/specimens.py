"""One real thing for each argument of every address on the site.

    cast = Cast.found_office()
    things = furnish(cast, cast.examine(cast.hire("Ivy")))
    paths = [route.path(things) for route in routes()]

The product's own functions make them. Where that would take another server, its row is written directly, and
is marked so that no chore ever calls it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from agents import models
from agents.cabinet.payments import make_bank_file
from agents.handbook import articles
from agents.imported.importing import import_skill
from agents.llm.providers import Provider
from agents.periods import freezing
from agents.periods.spans import Span
from agents.rulings import rules
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.samples.mailbox import sample_invoices
from agents.work.giving import give_to_office
from api.alerts import outlets
from api.alerts.models import Channel, Webhook
from api.rest.scopes import Scope
from audit.erasing.erasures import look_for
from audit.exporting.orders import order_pack
from audit.models import Sending
from benchmarks.growth.cast import Cast, invoice
from hiring.drafts import starting, turns
from ledger.models import Entry
from office import files, secrets, tasks, tokens
from office.contacts import book
from office.models import Role
from office.people import invitations

Things = dict[str, str]  # by an argument's name, or by "route argument" where one route needs another


@dataclass(frozen=True)
class Route:
    name: str
    arguments: tuple[str, ...]
    view: Any

    def path(self, things: Mapping[str, str]) -> str:
        """A key may name a route by the start of its name, as "v1:work id" does."""
        chosen = {}
        for argument in self.arguments:
            keys = (key.removesuffix(argument) for key in things if f" {key}".endswith(f" {argument}"))
            start = max((key for key in keys if self.name.startswith(key.strip())), key=len, default="")
            chosen[argument] = things[start + argument]
        return reverse(self.name, kwargs=chosen)


def routes(resolver: Any = None, namespace: str = "", arguments: tuple[str, ...] = ()) -> Iterator[Route]:
    for each in (resolver or get_resolver()).url_patterns:
        taken = (*arguments, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each, f"{each.namespace}:" if each.namespace else namespace, taken)
        else:
            yield Route(namespace + each.name, taken, each.callback)


def furnish(cast: Cast, agent: models.Agent) -> Things:
    """`agent` has passed its exam. `person_secret` and `agent_secret` are tokens, and no arguments."""
    things = {
        **_work(cast, agent),
        **_hiring(cast, agent),
        **_elsewhere(cast),
        **_settings(cast),
        **_connections(cast),
        **_records(cast),
    }
    return {key: str(getattr(thing, "pk", thing)) for key, thing in things.items()}


def _work(cast: Cast, agent: models.Agent) -> dict[str, Any]:
    done = cast.approve(cast.be_asked(agent, invoice("SP-1", "Specimen Sawmills")))
    item = done.rows_added.get().source
    renamed = Terms(kind=Kind.WRONG_NAME, values={"supplier": "Specimen Sawmills"})
    rule = rules.make_rule(rule_on(item, renamed, by=cast.owner), by=cast.owner)
    ruling = rule_on(item, Terms(kind=Kind.PART_BUSINESS, share="50%"), by=cast.owner)
    row = item.rows.current().get()
    [printed] = sample_invoices(timezone.localdate(), 1, seed=1)
    waiting = cast.be_asked(agent, ContentFile(printed.data, printed.name))
    torn = cast.give(agent, ContentFile(b"%PDF-1.4", "torn.pdf"))
    give_to_office([ContentFile(b"Lunch on Friday?", "note.txt")], by=cast.owner)
    tasks.run_due()

    old = Span(*(timezone.localdate() - timedelta(days) for days in (800, 700)))
    frozen = freezing.period_of("Old bills", old)
    freezing.freeze(frozen, freezing.digest_of(frozen), by=cast.owner)
    return {
        **dict.fromkeys(("agent_id", "v1:agents id"), agent),
        **dict.fromkeys(("request_id", "v1:requests id"), waiting),
        **dict.fromkeys(("correct request_id", "rule_wrong request_id"), done),
        **dict.fromkeys(("work_id", "picked", "v1:work id", "v1:results id"), done.work),
        **dict.fromkeys(("retry_work work_id", "close_work work_id", "v1:work-retry id"), torn),
        **dict.fromkeys(("row_id", "v1:rows id"), row),
        **dict.fromkeys(("freedom_id", "v1:freedoms id"), done.freedom),
        "item_id": item,
        "run_id": models.Run.objects.get(work=done.work),
        "entry_id": Entry.objects.filter(subject=done.pk).latest("pk"),
        "file_id": models.Item.objects.get(work=waiting.work).file,
        "page": 0,
        "ruling_id": ruling,
        "rule_id": rule,
        "arrival_id": models.Arrival.objects.latest("at"),
        "period_id": freezing.period_of(row.list_name, Span(row.dated, row.dated)),
        **dict.fromkeys(("period_file period_id", "reopen_period period_id"), frozen),
        "kind": "csv",
        "search_id": models.Search.objects.create(item=item, asked="Specimen Sawmills"),
    }


def _hiring(cast: Cast, agent: models.Agent) -> dict[str, Any]:
    exam = agent.exams.get()
    unsigned = cast.set_exam(cast.hire("Nell", list_name="Expenses"))
    draft = starting.start_hire(by=cast.owner)
    turn = turns.say(draft, "List our supplier invoices for the VAT return.", by=cast.owner)
    tasks.run_due()
    return {
        **dict.fromkeys(("exam_id", "v1:exams id"), exam),
        **dict.fromkeys(("attempt_id", "v1:attempts id"), exam.attempts.get()),
        "exam agent_id": unsigned.agent,
        "piece_id": unsigned.pieces.first(),
        "v1:job-files id": agent.latest,
        "draft_id": draft,
        "turn_id": turn,
        "line": "name",
        "change_reference name": "prices",
    }


def _elsewhere(cast: Cast) -> dict[str, Any]:
    agent, secret = cast.hire_elsewhere("Otto", "save_file", "publish_page")
    saved = cast.approve_call(secret, "save_file", name="Rota.txt", text="Ravi opens up.")
    published = cast.approve_call(secret, "publish_page", title="Hours", text="Nine to five.")
    filed, unfiled = (cast.order_payment(reference, saved) for reference in ("BW-1", "BW-2"))
    page, file = models.Page.objects.get(made_by=published), models.SavedFile.objects.get(made_by=saved)
    cast.give(agent, invoice("SP-2"))
    return {
        "agent_secret": secret,
        **dict.fromkeys(("agent_elsewhere agent_id", "elsewhere_version agent_id"), agent),
        "revoke_agent_token token_id": tokens.live().get(agent=agent.pk),
        **dict.fromkeys(("saved_file file_id", "download_saved_file file_id"), file),
        "page_id": page,
        "public_page token": page.token,
        "order_id": unfiled,
        "bank_file file_id": make_bank_file([filed.pk], by=cast.owner),
    }


def _settings(cast: Cast) -> dict[str, Any]:
    owner = cast.owner
    token, secret = tokens.make("Books", life=timedelta(days=300), by=owner, scopes=list(Scope))
    link = invitations.invite(Role.REVIEWER, by=owner)
    skill = import_skill(b"---\nname: house-style\ndescription: How we write.\n---\nBe brief.\n", by=owner)
    return {
        "person_secret": secret,
        "token_id": token,
        "token": link,
        "invitation_id": invitations.find(link),
        "person_id": cast.reviewer,
        "step_id": owner.authenticator_set.create(type="totp", data={"secret": ""}),
        "contact_id": book.add("sam@customer.example", "Sam", by=owner),
        "article_id": articles.write(models.Article(title="Keys", text="Ravi has the spare."), by=owner),
        "digest": skill,
    }


def _connections(cast: Cast) -> dict[str, Any]:
    nowhere, never = "https://nowhere.invalid", timezone.now() + timedelta(days=3650)
    secret = secrets.encrypt(nowhere)
    server = models.ToolServer.objects.create(
        name="Shop",
        key="abc123",
        origin=nowhere,
        encrypted_address=secret,
        is_listing=False,
        checked_at=never,
    )
    definition = '{"name": "order", "description": "Orders it.", "inputSchema": {"type": "object"}}'
    tool = server.tools.create(
        name="mcp_order_abc123", label="Order", definition=definition, identity="0" * 64
    )
    channel, webhook = (
        Channel(name="Team"),
        Webhook(name="Books", events=[], encrypted_secret=secret, position=0),
    )
    for outlet in (channel, webhook):
        outlets.add(outlet, nowhere, by=cast.owner)
        outlets.switch_off(outlet, by=cast.owner)
    account = {"address": "post@nowhere.invalid", "host": "nowhere.invalid", "port": 993, "security": "tls"}
    return {
        "connection_id": models.Connection.objects.create(
            provider=Provider.COMPATIBLE, name="large", address=nowhere, encrypted_key=secret
        ),
        "mailbox_id": models.Mailbox.objects.create(**account, encrypted_secret=secret, retry_at=never),
        "server_id": server,
        "name": tool,
        # An office whose hook has gone makes no calls, so this one is known by no row.
        "hook_id": server,
        "outlet_id": webhook,
        **{
            f"{verb}channel outlet_id": channel
            for verb in ("", "try_", "switch_on_", "switch_off_", "remove_")
        },
        "delivery_id": webhook.deliveries.create(event="work.given", body="{}", state="failed"),
    }


def _records(cast: Cast) -> dict[str, Any]:
    pack, erasure = order_pack(None, None, by=cast.owner), look_for(["Specimen Sawmills"], by=cast.owner)
    tasks.run_due()
    note = files.store("checkpoint.txt", b"A checkpoint.")
    return {
        **dict.fromkeys(("pack_id", "v1:packs id"), pack),
        "erasure_id": erasure,
        "sending_id": Sending.objects.create(addresses=[], state="sent", checkpoint=note, stamp=note),
        "number": 1,
    }
