import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import OperationalError, connection

from ledger.locks import lock
from ledger.models import Entry

HOLD = """
import django; django.setup()
from ledger.locks import lock
with lock("a"):
    print(flush=True); input()
"""


@pytest.fixture
def elsewhere():
    """`elsewhere(name)` takes that lock in another thread, and gives an event that is set once it has."""

    def take(name, taken):
        with lock(name):
            taken.set()
        connection.close()

    with ThreadPoolExecutor() as threads:
        yield lambda name: (threads.submit(take, name, taken := Event()), taken)[1]


def test_it_is_held_until_its_outermost_block_ends(committed_db, elsewhere):
    with lock("a"):
        with lock("a"):
            assert elsewhere("b").wait(30)
        taken = elsewhere("a")
        assert not taken.wait(0.3)
    assert taken.wait(30)


def test_it_ends_with_the_process_that_held_it(committed_db, elsewhere):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD], env=committed_db, **pipes) as holder:
        assert holder.stdout.readline()
        taken = elsewhere("a")
        assert not taken.wait(0.3)
        holder.kill()
    assert taken.wait(30)


def test_whoever_has_lost_it_can_do_no_more(committed_db):
    if connection.vendor == "sqlite":
        pytest.skip("A file's lock cannot be lost.")
    with lock("a"):
        connection.close()
        with pytest.raises(OperationalError, match="was lost"):
            Entry.objects.exists()
    assert not Entry.objects.exists()
