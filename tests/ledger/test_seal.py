import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.db import connection, connections, transaction
from django.db.models import F

from ledger.checkpoints import open_checkpoint
from ledger.entries import record
from ledger.models import Checkpoint, Detail, Entry, Position
from ledger.sealing import BATCH, LedgerError, seal, sealed_entries, verifier_key
from ledger.tree import Tree
from tests.ledger.triggers import drop_triggers

pytestmark = pytest.mark.usefixtures("committed_db")


@transaction.atomic
def write(count=1):
    for n in range(count):
        record("noted", details={"n": n})
    return list(Entry.objects.order_by("-pk")[:count])[::-1]


def assert_whole():
    """Every entry has a position, with no gaps, and every checkpoint signs the entries before it."""
    total = Entry.objects.count()
    assert sorted(Position.objects.values_list("index", flat=True)) == list(range(total))
    bodies, tree = [entry.body for entry in sealed_entries(total)], Tree()
    for checkpoint in Checkpoint.objects.order_by("size"):
        tree.extend(bodies[tree.size : checkpoint.size])
        assert open_checkpoint(checkpoint.note.encode(), verifier_key()) == (tree.size, tree.root())
    assert tree.size == total


def in_thread(pool, job):
    def run():
        with closing(connections["default"]):
            return job()

    return pool.submit(run)


def test_an_empty_ledger_has_no_checkpoint():
    assert seal() is None


def test_each_sealing_extends_the_last():
    for count in (1, 2, 4, BATCH + 1):
        write(count)
        assert seal().size == Entry.objects.count()
    assert_whole()


def test_an_idle_sealer_reads_no_leaves_and_writes_nothing(django_assert_max_num_queries):
    write(3)
    checkpoint = seal()
    with django_assert_max_num_queries(8) as queries:  # on PostgreSQL, two of them are for its lock
        assert seal() == checkpoint
    assert all(query["sql"].startswith("SELECT") and "JOIN" not in query["sql"] for query in queries)


def test_entries_that_might_be_rolled_back_are_never_signed():
    with transaction.atomic():
        write()
        with pytest.raises(RuntimeError, match="durable"):
            seal()


def test_a_low_id_that_commits_late_is_sealed():
    Entry.objects.create(id=20, body=b"quick", kind="noted", at="2026-07-01T09:00Z")
    seal()
    Entry.objects.create(id=10, body=b"slow", kind="noted", at="2026-07-01T09:00Z")
    assert [entry.body for entry in sealed_entries(seal().size)] == [b"quick", b"slow"]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_an_open_transaction_holds_up_neither_writers_nor_the_sealer():
    with ThreadPoolExecutor() as pool, transaction.atomic():
        [slow] = write()
        [quick] = in_thread(pool, write).result(timeout=30)
        assert in_thread(pool, seal).result(timeout=30).size == 1
    seal()
    assert slow.id < quick.id
    assert (quick.position.index, slow.position.index) == (0, 1)
    assert_whole()


def test_writers_rollbacks_and_two_sealers_leave_no_gap():
    finished = Event()

    def writer():
        for turn in range(30):
            with transaction.atomic():
                write(2)
                transaction.set_rollback(turn % 3 == 0)

    def sealer():
        while not finished.wait(0.001):
            seal()

    with ThreadPoolExecutor(6) as pool:
        sealers = [in_thread(pool, sealer) for _ in range(2)]
        try:
            for job in [in_thread(pool, writer) for _ in range(4)]:
                job.result()
        finally:
            finished.set()
        for job in sealers:
            job.result()
    assert seal().size == 4 * 20 * 2
    assert_whole()


def test_a_sealer_that_dies_before_its_checkpoint_is_made_good(committed_db):
    write(3)
    dying = (
        "import django, os; django.setup(); from ledger.sealing import seal;"
        "django.db.models.signals.pre_save.connect(lambda **_: os._exit(9), 'ledger.Checkpoint', weak=False);"
        "seal()"
    )
    assert subprocess.run([sys.executable, "-c", dying], env=committed_db).returncode == 9
    assert (Position.objects.count(), Checkpoint.objects.count()) == (3, 0)

    assert seal().size == 3
    assert_whole()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: Checkpoint.objects.update(peaks=bytes(64)), "not what was signed"),
        (lambda: Checkpoint.objects.update(size=F("size") + 2), "not what was signed"),
        (lambda: Checkpoint.objects.update(note="lost"), "not a signed note"),
        (lambda: Position.objects.filter(index=2).delete(), "3 were signed for"),
        (lambda: Position.objects.filter(index=2).update(index=4), "missing an entry"),
    ],
)
def test_a_damaged_ledger_is_not_signed(damage, cause):
    write(3)
    seal()
    restore = drop_triggers()
    damage()
    restore()
    with pytest.raises(LedgerError, match=cause):
        seal()


def test_sealed_entries_come_with_their_details_unless_erased():
    kept, erased, _ = write(3)
    seal()
    Detail.objects.filter(entry=erased).delete()
    assert list(sealed_entries(2)) == [
        (0, kept.body, kept.detail.salt, b'{"n":0}'),
        (1, erased.body, None, None),
    ]
