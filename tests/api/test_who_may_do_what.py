"""Every address, by every method, as every kind of caller, held to who_may_do_what.txt.

Each address names real things and must let someone in, so "not found" cannot pass for a refusal.
"""

import re
from dataclasses import dataclass
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import httpx2
from django.conf import settings
from django.db import connection, transaction
from django.test import RequestFactory
from django.test.client import ClientHandler

from benchmarks.growth.specimens import routes
from ledger.models import Entry
from operations.middleware import _PROBES
from tests.api.mcp.conftest import site  # noqa: F401
from tests.api.scene import MCP, PRIVATE, no_network, scene  # noqa: F401
from tests.api.table import CALLERS, METHODS, PEOPLE, ROWS

CSRF = "c" * 32
# All that looking, or being refused, may write: a session, and when a token was last used.
TRACES = {"django_session", "office_token"}
# Opening the chat starts a draft, which is nothing until it is accepted, and warms the model up.
DRAFTS = dict.fromkeys(("hire", "revise"), frozenset({"hiring_draft", "office_task"}))
# All that an accountant may write: their own way of signing in, and the order for a pack.
AN_ACCOUNTANTS_OWN = {
    *("sign_out_elsewhere", "recovery_codes", "unlink_provider"),
    *("packs", "v1:packs-list"),
}


def test_every_address_has_one_row_and_every_row_an_address():
    addresses = {route.name for route in routes()} | {MCP, *_PROBES}
    assert sorted(row.name for row in ROWS if "+" not in row.name) == sorted(addresses)


def test_everyone_may_do_what_the_table_says_and_no_more(site, scene, caplog):  # noqa: F811
    caplog.set_level("ERROR", "django")  # or thousands of refusals would bury a fault
    rows, handler = {row.name: row for row in ROWS}, ClientHandler(enforce_csrf_checks=True)
    assert {name for name, _ in scene.paths} == rows.keys()
    faults, seen = [], set()
    with httpx2.Client(base_url=site, trust_env=False, timeout=60) as http:
        for (name, path), caller, method in product(scene.paths, CALLERS, METHODS):
            row, credentials = rows[name], scene.credentials[caller]
            if path == MCP:
                answer = _ask_mcp(http, method, credentials)
            else:
                answer = _ask(handler, method, path, credentials, {"x-csrftoken": CSRF})
            faults += [f"{method} {name} as {caller}: {why}" for why in _faults(row, caller, method, answer)]
            if caller == "owner":
                seen |= answer.private

            if method == "POST" and caller in PEOPLE and row.lets(caller, method):
                forged = _ask(handler, method, path, credentials, {})
                if forged.status != 403 or forged.wrote:
                    faults.append(f"POST {name} as {caller}: taken with no CSRF token")
    assert not faults, "\n".join(faults)
    assert seen == set(PRIVATE)  # or their absence elsewhere would prove nothing


@dataclass(frozen=True)
class Answer:
    status: int
    location: str
    body: bytes
    wrote: set[str]  # tables

    @property
    def private(self):
        text = self.body
        if text.startswith(b"PK"):  # a pack or a workbook
            with ZipFile(BytesIO(text)) as archive:
                text = b"".join(map(archive.read, archive.namelist()))
        return {words for words in PRIVATE if words.encode() in text}

    @property
    def is_a_refusal(self):
        return self.status in (401, 403, 404, 405) or "?next=" in self.location


def _faults(row, caller, method, answer):
    if answer.status >= 500:
        yield f"answered {answer.status}"
    # A page with no form answers a POST as it does a GET.
    only_looks = method == "POST" and row.post == "-" and row.lets(caller, "GET")
    may = row.lets(caller, method)
    if may and answer.is_a_refusal:
        yield f"refused with {answer.status}"
    if not (may or only_looks or answer.is_a_refusal):
        yield f"let in with {answer.status}"

    changed = answer.wrote - TRACES - DRAFTS.get(row.name, set()) if may else answer.wrote - TRACES
    is_an_accountant = caller.startswith("accountant")
    if changed and not (
        may and method == "POST" and (not is_an_accountant or row.name in AN_ACCOUNTANTS_OWN)
    ):
        yield f"wrote to {', '.join(sorted(changed))}"
    if not caller.startswith(("owner", "reviewer")):
        yield from (f"saw “{words}”" for words in answer.private)


def _ask(handler, method, path, credentials, headers):
    """Whatever it changes is undone, so that each request meets the same office."""
    wrote = set()

    def note_writes(execute, sql, *rest):
        result = execute(sql, *rest)
        wrote.update(re.findall(r'^\s*(?:INSERT.*? INTO|UPDATE|DELETE FROM) "?(\w+)', sql))
        return result

    headers = {**headers, **credentials, "host": "localhost"}
    headers["cookie"] = f"{settings.CSRF_COOKIE_NAME}={CSRF}; {headers.get('cookie', '')}"
    with transaction.atomic(), connection.execute_wrapper(note_writes):
        response = handler(RequestFactory().generic(method, path, headers=headers).environ)
        body = response.getvalue()
        transaction.set_rollback(True)
    return Answer(response.status_code, response.get("Location", ""), body, wrote)


def _ask_mcp(http, method, credentials):
    """It works on threads of its own, so it is judged by the ledger."""
    before, message = Entry.objects.count(), {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    response = http.request(method, MCP, json=message, headers={"accept": "application/json", **credentials})
    wrote = {Entry._meta.db_table} if Entry.objects.count() > before else set()
    return Answer(response.status_code, "", response.content, wrote)
