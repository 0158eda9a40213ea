"""What is timed: every address that is not excused here, and the ways in which people use them."""

import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from types import SimpleNamespace
from typing import Any

from allauth.account.internal.flows.login import record_authentication
from django.conf import settings
from django.contrib.messages import ERROR, get_messages
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.db.models import QuerySet
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.inbox import ruled_rows
from agents.models import Agent, Arrival, Row, Work
from agents.periods import freezing
from agents.periods.spans import Span
from agents.post.sorting import sort_the_post
from agents.work.giving import give_to_office
from audit.watching.checks import check_quickly
from benchmarks.growth.cast import LIST, PASSWORD, call_as, invoice
from benchmarks.growth.specimens import Things, routes
from ledger.models import Entry
from office import tasks
from office.models import Person, Role
from probation.models import Request, State

_EXCUSES = {
    "It calls another server, or is a step in signing in through one.": """
        provider_sign_in openid_connect_callback link_provider unlink_provider try_mail_server try_mailbox
        mailbox_folders mailbox_signed_in try_my_alerts try_channel try_webhook send_checkpoint
        choose_built_in download_model""",
    "It is a button for one row in a rare state, and finds that row by its key.": """
        it_happened it_did_not_happen find_fine stop_work resume_work v1:work-stop v1:work-resume
        exam_resume v1:attempts-resume exam_start_work exam_practise_again do_without_hook
        resend_given_up resend_delivery""",
    "It is a button that changes one agent's exam or files.": """
        exam_add_pieces exam_lessons exam_try_model take_voice change_reference""",
    "It mends a damaged ledger, by reading all of it.": "repair_ledger",
}
EXCUSED = {name: why for why, names in _EXCUSES.items() for name in names.split()}

# What these are asked for is itself larger in a larger office. They are timed like the rest, and told apart.
GROWS_WITH = {
    "list_workbook": "the rows that it exports",
    "lists:totals": "the rows that it adds up",
    "pause_all:post": "the agents that it pauses",
}

# Each of these takes only a POST.
_BUTTONS = """
    pause resume pause_all give_sample_mailbox retry_work close_work freeze_period retire_rule change_role
    cancel_invitation remove_contact forget_mail_server sign_out_elsewhere choose_model disconnect_mailbox
    take_down_page cancel_order make_bank_file check_tool_server take_out_article exam_discard
    exam_remove_piece erase_this tap_answer undo_turn retry_turns discard_draft
    catch_up_draft check_now keep_back give_up_erasure switch_on_channel switch_off_channel remove_channel
    switch_on_webhook switch_off_webhook remove_webhook replace_webhook_secret
    revoke_agent_token revoke_token approve approve_ticked assign_arrival
    v1:agents-pause v1:agents-resume v1:job-files-import v1:work-retry"""


@dataclass(frozen=True)
class Visit:
    name: str
    make: Callable[[], object]
    is_undone: bool = True

    @property
    def grows_with(self) -> str:
        return GROWS_WITH.get(self.name, "")

    def __call__(self) -> None:
        """A change is rolled back, so that each round meets the same office."""
        if not self.is_undone:
            self.make()
            return
        with transaction.atomic():
            self.make()
            transaction.set_rollback(True)

    def queries(self) -> int:
        made = []
        with connection.execute_wrapper(lambda execute, *args: made.append(1) or execute(*args)):
            self()
        return len(made)


class Visitor:
    def __init__(self, things: Things) -> None:
        self.things, self.paths = things, {route.name: route.path(things) for route in routes()}
        self.clients = {role: Client(headers={"host": "localhost"}) for role in (*Role, None)}
        owner = Person.objects.get(role=Role.OWNER)
        for person in Person.objects.all():
            _sign_in(self.clients[person.role], person)
        self.half_in = Client(headers={"host": "localhost"})
        self.half_in.post(self.paths["account_login"], {"login": owner.email, "password": PASSWORD})
        self.paths |= {name: reverse(name) for name in ("mailbox_microsoft", "mailbox_google")}
        # The specimen period is in the list that half the agents share. This is in one agent's own.
        first, last = (timezone.localdate() - timedelta(days) for days in (300, 210))
        self.quarter = freezing.period_of("Site 6 costs", Span(first, last))
        self.paths["freeze_period"] = reverse("freeze_period", args=[self.quarter.pk])

    def visits(self) -> Iterator[Visit]:
        buttons, forms = _BUTTONS.split(), self._forms()
        if unknown := {*EXCUSED, *buttons, *forms} - self.paths.keys():
            raise LookupError(f"The site has no address called {', '.join(unknown)}.")
        for name in (name for name in self.paths if name not in EXCUSED):
            if name not in buttons:
                yield self._visit(name, "get", _NEEDS.get(name, {}))
            if name in buttons or name in forms:
                yield self._visit(f"{name}:post", "post", forms.get(name, {}))
        for name, query in self._queries().items():
            yield self._visit(name, "get", query)
        for name in ("ledger", "lists", "story"):
            yield self._visit(f"{name}:accountant", "get", {}, Role.ACCOUNTANT)
        latest = Entry.objects.filter(agent=self.things["agent_id"], kind="row.added").latest("pk")
        yield self._visit("story:latest", "get", {}, path=reverse("story", args=[latest.pk]))
        yield self._visit("period:own_list", "get", {}, path=self.quarter.get_absolute_url())
        for probe in ("readyz", "metrics"):
            yield self._visit(probe, "get", {}, None, path=f"/{probe}")
        for tool, arguments in _CALLS.items():
            yield Visit(f"mcp:{tool}", partial(call_as, self.things["agent_secret"], tool, **arguments))

    def _forms(self) -> dict[str, Any]:
        things = self.things
        asked = Request.objects.get(pk=things["request_id"])
        exported = self.clients[Role.OWNER].get(self.paths["export_job_file"]).getvalue()
        decision = {"digest": asked.digest, "rows": ruled_rows.digest_of(ruled_rows.rows_now(asked))}
        return {
            "approve": decision,
            "refuse": decision | {"reason": "Not ours."},
            "correct": {"reason": "Not ours."},
            "approve_ticked": {"ticked": f"{asked.pk} {asked.digest}"},
            "give_work": lambda: {"files": invoice("NEW-1")},
            "give_to_office": lambda: {"files": invoice("NEW-1")},
            "assign_arrival": {"agent": things["agent_id"]},
            "change_role": {"role": Role.ACCOUNTANT},
            "make_bank_file": {"order": things["order_id"]},
            "freeze_period": {"digest": freezing.digest_of(self.quarter)},
            "v1:job-files-import": lambda: {"file": ContentFile(exported, "job-file.txt")},
            "draft": {"message": "Call it Pip."},
            "v1:work-list": {"agent": things["agent_id"], "text": "Invoice 1042"},
        }

    def _queries(self) -> dict[str, dict[str, Any]]:
        agent, today = self.things["agent_id"], timezone.localdate()
        month = {"first": today - timedelta(days=200), "last": today - timedelta(days=170)}
        spring = {"first": today - timedelta(days=300), "last": today - timedelta(days=100)}
        last, owner = {"before": "end"}, Person.objects.get(role=Role.OWNER).pk
        return {
            **{f"{name}:last": last for name in _LONG_LISTS.split()},
            **{f"{name}:who": {"who": "a"} for name in _FIND_AN_AGENT.split()},
            "home:nobody": {"who": "Zebedee"},
            "home:middle": {"after": _middle(Agent.objects.order_by("hired_at"))},
            "inbox:middle": {
                "after": _middle(Request.objects.filter(state=State.WAITING).order_by("made_at"))
            },
            "post:middle": {"after": _middle(Arrival.objects.order_by("at"))},
            "post:unclear": {"only": "unclear"},
            "post:nobodys": {"only": "nobodys"},
            "work:agent": {"agent": agent},
            "work:needs_you": {"lane": "needs-you"},
            "work:planned": {"lane": "planned"},
            "work:done": {"lane": "done"},
            "work:done_middle": {"lane": "done", "after": _middle(Work.objects.order_by("given_at"))},
            "lists:middle": {"name": LIST, "after": _middle(Row.objects.order_by("dated"))},
            "lists:last": {"name": LIST, **last},
            "lists:find": {"find": "site 1", "name": LIST},
            "lists:totals": {"name": LIST, "totals": 1},
            "ledger:middle": {"after": _middle(Entry.objects.order_by("pk"))},
            "ledger:every": {"every": 1},
            "ledger:agent": {"agent": agent},
            "ledger:who": {"who": "Ivy"},
            "ledger:person": {"person": owner},
            "ledger:quiet_person": {"person": self.things["person_id"]},
            "ledger:kind": {"kind": "exams"},
            "ledger:dates": month,
            "ledger:number": {"q": "entry 100"},
            "ledger:common_word": {"q": "timber"},
            "ledger:rare_word": {"q": "sawmills"},
            "contacts:search": {"q": "buyer"},
            "handbook:search": {"q": "site"},
            "v1:requests-list:waiting": {"state": "waiting"},
            "v1:requests-list:agent": {"agent": agent, "order": "oldest"},
            "v1:work-list:agent": {"agent": agent},
            "v1:work-list:done": {"state": "done"},
            "v1:rows-list:dates": {"list": LIST, **spring},
            "v1:entries-list:newest": {"order": "newest"},
            "v1:entries-list:kind": {"kind": "request.approved"},
            "v1:entries-list:both": {"kind": "request.approved", "agent": agent, "order": "newest"},
            "v1:entries-list:neither": {"kind": "run.stopped", "actor": owner},
            "v1:entries-list:agent": {"agent": agent, "order": "newest"},
        }

    def _visit(
        self, name: str, method: str, data: Any, role: Role | None = Role.OWNER, path: str = ""
    ) -> Visit:
        route = name if name in self.paths else name.rpartition(":")[0]
        client = self.clients[None if route in _SIGNED_OUT else role]
        client = self.half_in if route == "mfa_authenticate" else client
        secret = settings.METRICS_TOKEN if name == "metrics" else self.things["person_secret"]
        headers = {"authorization": f"Bearer {secret}"}
        if route == "passkey_sign_in":
            headers["accept"] = "application/json"
        send = partial(getattr(client, method), path or self.paths[route], headers=headers)

        def make() -> None:
            cookies = deepcopy(client.cookies)
            response = send(data() if callable(data) else data)
            client.cookies = cookies  # they are rolled back too
            if response.streaming:
                b"".join(response.streaming_content)
            refusals = [str(each) for each in get_messages(response.wsgi_request) if each.level == ERROR]
            if response.get("Location", "").startswith(reverse("account_login")):
                refusals.append("Nobody is signed in.")
            redirects = (method == "post" and not name.startswith("v1:")) or route in _LEAD_ON
            if refusals or response.status_code // 100 != (3 if redirects else 2):
                raise RuntimeError(
                    f"{name} answered {response.status_code} {refusals}. Time it, or excuse it."
                )

        return Visit(name, make)


def chores() -> Iterator[Visit]:
    """All that the office's clock runs, the check at start-up, and sorting one letter."""

    def sort_a_letter() -> None:
        give_to_office([invoice("NEW-2")], by=Person.objects.get(role=Role.OWNER))
        sort_the_post()

    for chore in (*tasks.chores, check_quickly):
        yield Visit(f"chore:{chore.__name__}", chore, is_undone=False)
    yield Visit("chore:sort_a_letter", sort_a_letter)


_SIGNED_OUT = {"account_login", "forgotten", "join", "passkey_sign_in"}
_LEAD_ON = {"exam", "hire", "revise"}
_NEEDS = {
    "list_workbook": {"name": LIST},
    "open_period": {"name": LIST},
    "say_period_back": {"span": "July to September"},
}
_LONG_LISTS = "home inbox post ledger freedom signers rules cabinet published_pages"
_FIND_AN_AGENT = "home inbox work post give_to_office teamwork signers skill"
_CALLS = {
    "tools/list": {},
    "take_work": {},
    "check_request": {},
    "save_file": {"name": "New.txt", "text": "Words."},
}


def _sign_in(client: Client, person: Person) -> None:
    """Their password counts as just typed for the next hour, so that no page stops to ask for it."""
    client.force_login(person)
    session = client.session
    record_authentication(SimpleNamespace(session=session), person, "password", at=time.time() + 3600)
    session.save()


def _middle(things: QuerySet[Any]) -> Any:
    return things.values_list("pk", flat=True)[things.count() // 2]
