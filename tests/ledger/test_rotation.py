"""Changing the signing key, and losing it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from ledger.checkpoints import open_checkpoint
from ledger.entries import record
from ledger.handovers import REPLACED, sign_replacement
from ledger.models import Checkpoint, Entry
from ledger.notes import Signer
from ledger.rotation import replace_lost, rotate
from ledger.sealing import LedgerError, LostKeyError, claim_of, key_chain, seal, verifier_key
from tests.ledger.keys import key_path
from tests.ledger.test_seal import in_thread, write
from tests.ledger.triggers import drop_triggers


@pytest.fixture(autouse=True)
def old(committed_db):
    write(3)
    seal()
    return verifier_key()


def in_another_process(environment, program):
    start = "import django, os; django.setup(); from ledger import key_file, rotation;"
    return subprocess.run([sys.executable, "-c", start + program], env=environment).returncode


def signs_with(key):
    write()
    return open_checkpoint(seal().note.encode(), key).size == Entry.objects.count()


def test_the_new_key_signs_and_the_old_one_is_destroyed(old):
    seed = key_path().read_text()
    new = rotate(actor=None)

    assert signs_with(new)
    assert key_chain().vouching_for(new) == [new, old]
    assert not any(seed.encode() in file.read_bytes() for file in key_path().parent.iterdir())
    assert key_path().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("dies_at", "changed"),
    [("rotation.record", False), ("rotation.seal", True), ("key_file._put_in_place", True)],
)
def test_a_crash_leaves_a_key_that_signs_and_other_processes_follow_it(committed_db, old, dies_at, changed):
    dying = f"{dies_at} = lambda *_, **__: os._exit(9); rotation.rotate(actor=None)"
    assert in_another_process(committed_db, dying) == 9

    assert (verifier_key() != old) == changed
    assert signs_with(verifier_key())
    assert signs_with(rotate(actor=None))


def test_rotations_among_writers_and_sealers_leave_one_line_of_keys(old):
    jobs = [write, seal, lambda: rotate(actor=None)] * 4
    with ThreadPoolExecutor(4) as pool:
        for job in [in_thread(pool, job) for job in jobs]:
            job.result()

    keys = key_chain().vouching_for(verifier_key())[::-1]
    assert (len(keys), keys[0]) == (5, old)
    for checkpoint in Checkpoint.objects.all():
        changes = Entry.objects.filter(kind="key.rotated", position__index__lt=checkpoint.size).count()
        assert open_checkpoint(checkpoint.note.encode(), keys[changes])


@pytest.mark.parametrize("found", [None, "", "not a key", "6b" * 32])
def test_a_lost_key_signs_nothing_until_it_is_put_back(old, found):
    kept = key_path().read_text()
    key_path().unlink() if found is None else key_path().write_text(found)
    write()
    for attempt in (seal, verifier_key, lambda: rotate(actor=None)):
        with pytest.raises(LostKeyError, match="from a backup"):
            attempt()

    key_path().write_text(kept)
    assert signs_with(old)


def test_a_lost_key_is_replaced_on_the_record_and_a_stray_one_is_kept(old):
    with pytest.raises(LedgerError, match="not lost"):
        replace_lost(actor=None)
    key_path().write_text(stray := "6c" * 32)
    new = replace_lost(actor=None)

    assert signs_with(new)
    assert (key_chain().vouching_for(new), key_chain().retired_names) == ([new], {old.name})
    assert stray in [file.read_text() for file in key_path().parent.glob("ledger.unused-*")]


def test_losing_the_key_does_not_launder_a_changed_entry():
    restore = drop_triggers()
    Entry.objects.update(body=b"{}")
    restore()
    key_path().unlink()
    with pytest.raises(LedgerError, match="not the ones that were last signed for"):
        replace_lost(actor=None)


def test_writing_to_the_database_is_not_enough_to_change_the_key(old):
    _, head = claim_of(seal())
    with transaction.atomic():
        record(REPLACED, facts={"handover": sign_replacement(old.name, Signer(bytes(32)), head)})
    with pytest.raises(LostKeyError):
        seal()
