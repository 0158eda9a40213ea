from contextlib import contextmanager

import pytest
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, OperationalError, connection

from agents.models import Work
from audit.keys.changing import change_key
from audit.models import Check
from audit.watching import checks, guards, kept_copy, resuming
from audit.watching.findings import Fault
from ledger.checkpoints import TreeHead, sign_checkpoint
from ledger.models import Detail, Entry, Position, Unsealed
from ledger.sealing import seal, seal_with_signer
from office import business, tasks
from office.errors import RefusedError
from office.people.signatures import Signature
from probation import employment
from probation.models import State
from tests import cast
from tests.ledger.keys import key_path
from tests.ledger.triggers import drop_triggers
from tests.probation.scene import now
from tests.smtp_sink import listening, send_through


@contextmanager
def unguarded():
    put_back = drop_triggers()
    yield
    put_back()


def faults():
    return [finding.fault for finding in checks.check_fully().findings]


def sign(by):
    resuming.resume(Signature(by, resuming.Situation.now().digest))


def test_a_busy_office_passes_and_is_read_in_full_once_a_day(office):
    office.approved()
    assert Unsealed.objects.exists()
    for hours, expected in ((23, 1), (2, 2), (1, 2)):
        office.wait(hours=hours)
        checks.keep_watch()
        tasks.run_due()
        assert [check.found for check in Check.objects.all()] == [[]] * expected


def test_missing_triggers_stop_everyone_until_repaired_and_signed(office, owner, reviewer):
    office.earn()
    queued = office.ask()
    with connection.cursor() as cursor:
        on = " ON ledger_entry" if connection.vendor == "postgresql" else ""
        cursor.execute(f"DROP TRIGGER ledger_enqueue{on}")
    checks.check_quickly()

    assert (office.run(queued).state, office.ask().state) == (State.WAITING, State.BLOCKED)
    for refused in (
        lambda: employment.resume(office.agent.pk, by=owner),
        lambda: office.approve(now(queued)),
    ):
        with pytest.raises(RefusedError, match="whole office is stopped"):
            refused()
    assert faults() == [Fault.UNGUARDED, Fault.UNSEALED]
    with pytest.raises(RefusedError, match="cannot resume yet"):
        sign(owner)

    resuming.repair(by=owner)
    assert faults() == []
    assert business.is_stopped()
    with pytest.raises(PermissionDenied):
        sign(reviewer)
    sign(owner)
    assert office.alone().state == State.DONE
    office.audit()


def test_a_trigger_that_is_there_but_does_not_refuse(office):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER ledger_entry_no_update")
            cursor.execute(
                "CREATE TRIGGER ledger_entry_no_update BEFORE UPDATE ON ledger_entry BEGIN SELECT 1; END"
            )
        else:
            cursor.execute("SET session_replication_role = replica")
            assert "ledger_entry" in guards.faulty()
            cursor.execute("RESET session_replication_role")
            cursor.execute("ALTER TABLE ledger_entry DISABLE TRIGGER ledger_entry_no_change")
    assert faults() == [Fault.UNGUARDED]
    resuming.repair(by=office.owner)
    assert faults() == []


@pytest.mark.parametrize(
    "harm",
    [
        lambda entry: Entry.objects.filter(pk=entry).update(body=b"{}"),
        lambda entry: Detail.objects.filter(pk=entry).update(body=b'{"name":"Mallory"}'),
        lambda entry: Detail.objects.filter(pk=entry).delete(),
    ],
)
def test_accepting_damage_accepts_no_other(office, owner, harm):
    first, second = Position.objects.order_by("index").values_list("entry", flat=True)[:2]
    with unguarded():
        harm(first)
    assert faults() == [Fault.DAMAGED]
    sign(owner)
    office.approved()
    assert (faults(), business.is_stopped()) == ([], False)

    with unguarded():
        harm(second)
    assert (faults(), business.is_stopped()) == ([Fault.DAMAGED], True)


def test_damage_signed_for_while_a_check_reads_does_not_stop_the_office_again(office, owner):
    Detail.objects.filter(pk=Entry.objects.earliest("pk").pk).delete()
    assert faults() == [Fault.DAMAGED]
    signers = [owner]

    def sign_at_the_last_read(execute, sql, *rest):
        if '"ledger_position"."index" IS NULL' in sql and signers:
            sign(signers.pop())
        return execute(sql, *rest)

    with connection.execute_wrapper(sign_at_the_last_read):
        assert (faults(), signers, business.is_stopped()) == ([], [], False)


def test_a_database_that_cannot_be_read_stops_the_office_and_a_busy_one_does_not(office):
    def failing_with(error):
        def read(execute, sql, *rest):
            if '"ledger_detail"."salt"' in sql and sql.startswith("SELECT"):
                raise error
            return execute(sql, *rest)

        return connection.execute_wrapper(read)

    with failing_with(OperationalError("database is locked")), pytest.raises(OperationalError):
        faults()
    assert not business.is_stopped()
    with failing_with(DatabaseError("database disk image is malformed")):
        assert faults() == [Fault.UNREADABLE]
    assert (business.is_stopped(), resuming.Situation.now().can_resume) == (True, False)


def test_a_database_behind_the_kept_checkpoint_counts_as_a_restore(office, owner, settings):
    office.earn()
    checkpoint, signer = seal_with_signer()
    later = sign_checkpoint(TreeHead(checkpoint.size + 1, bytes(32)), signer)
    (settings.STAFFROOM_HOME / kept_copy.NAME).write_text(later)
    queued = office.ask()
    office.ask()
    seal()  # outgrowing the lost checkpoint does not hide it

    assert faults() == faults() == [Fault.ROLLED_BACK]
    assert Entry.objects.get(kind="office.restored").facts["lost"]["size"] == checkpoint.size + 1
    assert (office.run(queued).state, kept_copy.read()) == (State.WAITING, later)
    with pytest.raises(RefusedError, match="newer one would need the key"):
        change_key(None, lost=False)
    sign(owner)
    assert change_key(None, lost=False) != signer.key
    assert (faults(), office.ask().state) == ([], State.WAITING)
    assert seal().note == kept_copy.read()
    office.audit()


def test_a_missing_copy_needs_a_signature(office, owner, settings):
    (settings.STAFFROOM_HOME / kept_copy.NAME).unlink()
    office.approved()
    seal()
    assert faults() == faults() == [Fault.NO_COPY]
    sign(owner)
    assert (faults(), business.is_stopped()) == ([], False)


def test_a_lost_key_cannot_be_signed_away(office, owner):
    away = key_path().rename(key_path().with_name("away"))
    try:
        assert faults() == [Fault.CANNOT_SIGN]
        assert not resuming.Situation.now().can_resume
    finally:
        away.rename(key_path())
    assert faults() == []
    sign(owner)
    assert not business.is_stopped()


def test_the_owner_is_told_and_work_waits_for_their_signature(office, owner, accountant, browse, settings):
    (settings.STAFFROOM_HOME / kept_copy.NAME).write_text("rubbish")
    client = browse(owner)
    with listening() as sink:
        send_through(sink, by=owner)
        client.post("/safekeeping/check/")
        work = cast.give(office.agent, cast.invoices(1), by=owner)
    assert (sink.recipients, work.state) == ([[owner.email]], Work.State.WAITING)
    assert "missing or unreadable" in sink.messages[0].get_content()

    page = client.get("/safekeeping/")
    assert all(words in page.text for words in ("missing or unreadable", "last passed on", "told by email"))
    signed = {"password": cast.PASSWORD, "shown": page.context["situation"].digest}
    assert browse(accountant).post("/safekeeping/", signed).status_code == 403
    client.post("/safekeeping/", signed | {"password": "wrong"})
    assert "changed after you opened it" in client.post("/safekeeping/", signed | {"shown": "0"}).text
    assert business.is_stopped()
    client.post("/safekeeping/", signed)
    cast.settle()
    assert cast.waiting(work)


def test_safekeeping_is_a_tab_of_packs(accountant, browse):
    client = browse(accountant)
    for path, label in (("/packs/", "Packs"), ("/safekeeping/checkpoints/", "Checkpoints")):
        sidebar, page = client.get(path).text.split("<main")
        assert ("Safekeeping" in sidebar, 'aria-current="page">Packs<' in sidebar) == (False, True)
        assert f'aria-current="page">{label}<' in page
        assert 'href="/safekeeping/" aria-current="false"' in page
