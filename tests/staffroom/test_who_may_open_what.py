"""Every address is closed to a stranger and to an accountant, unless it is named here."""

import re
from uuid import uuid4

from django.test import Client
from django.urls import URLResolver, get_resolver

PUBLIC = {"healthz", "join", "account_login", "account_logout", "account_inactive", "public_page"}
ACCOUNTANTS = {
    *("checks", "checkpoints", "sent_checkpoint", "sent_stamp"),
    *("home", "lists", "list_workbook", "row", "file", "file_picture", "ledger", "story", "story_document"),
    *("packs", "pack_progress", "check_pack", "download_pack", "period", "period_file"),
}


def addresses(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, route)
        else:
            yield (
                pattern.name,
                re.sub(r"<.+?>", lambda part: str(uuid4()) if "uuid:" in part[0] else "1", route),
            )


def opened_by(client, is_shut):
    answers = ((name, ask(url)) for name, url in addresses() for ask in (client.get, client.post))
    return {name for name, answer in answers if answer.status_code != 405 and not is_shut(answer)}


def test_a_stranger_is_sent_to_sign_in(owner):
    assert opened_by(Client(), lambda answer: answer.get("Location", "").startswith("/sign-in/?")) <= PUBLIC


def test_an_accountant_is_refused(accountant, browse):
    client = browse(accountant)
    client.post = lambda url: browse(accountant).post(url)  # one of them signs out
    assert opened_by(client, lambda answer: answer.status_code == 403) - PUBLIC == ACCOUNTANTS
