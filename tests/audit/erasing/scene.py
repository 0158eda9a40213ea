"""Zenobia Quillfeather asks to be forgotten."""

import re
from html import unescape

from django.apps import apps
from django.conf import settings
from django.db import connection

from audit.erasing import erasures
from office.people.signatures import Signature
from tests import cast
from tests.agents import quarter

NAME, EMAIL = "Zenobia Quillfeather", "zq@heronmoor.example"
REASON = "Request 14, received on 3 October"


def her_bill(number="ZQ-1", **more):
    return quarter.bill(number, supplier=f"{NAME} Ltd", **more)


def look(*terms, by, picked=None):
    erasure = erasures.look_for(terms or (() if picked else (NAME, EMAIL)), picked=picked, by=by)
    return settled(erasure)


def plan_of(erasure):
    erasure.refresh_from_db()
    return erasures.found_by(erasure).plan(set(erasure.kept))


def sign(erasure, *, by, reason=REASON):
    erasures.sign(erasure, Signature(by, erasures.shown_digest(erasure, plan_of(erasure))), reason=reason)


def settled(erasure):
    cast.settle()
    erasure.refresh_from_db()
    return erasure


def erase(*terms, by, picked=None):
    sign(erasure := look(*terms, by=by, picked=picked), by=by)
    assert settled(erasure).state == "done", erasure.problem
    return erasure


def traces(*words):
    """The tables, and the files of the data folder, that hold any of the words."""
    pattern, found = re.compile("|".join(words).encode(), re.IGNORECASE), set()
    for model in apps.get_models():
        for row in model._default_manager.values_list():
            if any(pattern.search(bytes(v) if isinstance(v, memoryview) else str(v).encode()) for v in row):
                found.add(model._meta.label)
    # Closing a file of its database would take SQLite's locks from this process.
    connection.close()
    paths = (path for path in settings.STAFFROOM_HOME.rglob("*") if path.is_file())
    return found | {path.name for path in paths if pattern.search(path.read_bytes())}


def crawl(client, *starts):
    """Every page that links lead to, by its address."""
    pages, waiting = {}, list(starts)
    while waiting:
        if (url := waiting.pop()) in pages:
            continue
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        pages[url] = response.getvalue().decode(errors="ignore")
        links = re.findall(r'<a [^>]*href="(/[^"#]*)', pages[url])
        waiting += [unescape(link) for link in links if not link.startswith("/ledger/?")]
    return pages
