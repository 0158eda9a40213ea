"""A database that blinks, or a disk that fills, loses nothing and is named plainly."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing

import click
import pytest
import time_machine
from django.db import OperationalError, connection
from django.utils import timezone

from agents.models import Work
from ledger.models import Entry
from office import tasks, troubles
from probation.models import State
from staffroom.opening import failing_plainly
from tests import cast
from tests.agents.tools.scene import TOM, clem, reply  # noqa: F401
from tests.smtp_sink import sink  # noqa: F401

NO_SPACE = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
GONE = OperationalError("the connection is lost")


def from_sqlite(*statements):
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as raised:
        database.executescript(";".join(statements))
    error = OperationalError()
    error.__cause__ = raised.value
    return error


NO_PAGES = from_sqlite("PRAGMA max_page_count=1", "CREATE TABLE full (disk)")
A_BUG = from_sqlite("SELECT nothing_at_all")


def raising(fault):
    def fail(*arguments):
        raise fault

    return fail


@pytest.mark.parametrize("fault", [GONE, NO_PAGES, NO_SPACE])
def test_a_run_that_meets_one_carries_on(ivy, owner, script, settings, fault):
    settings.TASKS_RAISE = False
    script.otherwise = raising(fault)
    work = cast.give(ivy, cast.invoices(1), by=owner)
    assert work.state == Work.State.WORKING

    script.otherwise = lambda prompt: None
    with time_machine.travel(timezone.now() + tasks.LEASE):
        cast.settle()

    assert (cast.waiting(work).tool, work.runs.count()) == ("add_rows", 1)


def test_a_run_that_meets_a_bug_is_handed_back(ivy, owner, script):
    script.otherwise = raising(A_BUG)

    assert "hit a fault" in cast.give(ivy, cast.invoices(1), by=owner).why


def test_a_send_waits_for_the_database_before_and_after(committed_db, clem, sink):  # noqa: F811
    request = clem.tries(reply())
    # In turn: finding the mail server, recording that the email went, and recording the outcome.
    blinks = ["office_mailserver", "ledger_entry", "probation_employee"]

    def blink(execute, sql, *rest):
        if blinks and blinks[0] in sql and (sink.envelopes or "mail" in blinks[0]):
            del blinks[0]
            raise GONE
        return execute(sql, *rest)

    with connection.execute_wrapper(blink):
        request = clem.approved(request)

    assert (request.state, sink.recipients, blinks) == (State.DONE, [[TOM]], [])
    assert Entry.objects.filter(kind="mail.sent").count() == 1


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        (GONE, 503, "The database is not answering"),
        (NO_PAGES, 503, "The disk is full"),
        (NO_SPACE, 503, "The disk is full"),
        (A_BUG, 500, "Staffroom hit a fault"),
    ],
)
def test_a_page_says_which_it_is(owner, browse, fault, status, words):
    client = browse(owner)
    client.raise_request_exception = False
    with connection.execute_wrapper(raising(fault)):
        response = client.get("/inbox/")

    assert (response.status_code, f"<h1>{words}</h1>" in response.text) == (status, True)


@pytest.mark.parametrize(
    ("free", "warnings"),
    [(0, ["is full"]), (troubles.NO_ROOM, ["is nearly full"]), (troubles.LITTLE_ROOM, [])],
)
def test_every_page_warns_of_a_want_of_room(owner, browse, monkeypatch, free, warnings):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    page = browse(owner).get("/inbox/").text

    assert [words for words in ("is full", "is nearly full") if f"The disk {words}." in page] == warnings


@pytest.mark.parametrize("fault", [NO_PAGES, NO_SPACE])
def test_a_command_asks_for_room_and_never_for_a_restore(fault):
    with pytest.raises(click.ClickException) as raised, failing_plainly():
        raise fault

    assert raised.value.message == troubles.FULL_DISK
