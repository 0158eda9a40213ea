import pytest
from django.utils import timezone

from agents.models import BankFile, Page, PaymentOrder
from audit.backups.restores import record_restore
from audit.replay import FaultError, replay
from ledger.entry_format import parse
from ledger.models import Entry
from office.people import invitations
from office.people.signatures import Signature
from probation import calls, decisions, employment, stopping
from probation.explanations import why
from probation.gate import Findings
from probation.models import Employee, State
from tests.probation.conftest import clock, errand_job, scene  # noqa: F401
from tests.probation.scene import now

# ruff: noqa: F811


def restore():
    record_restore(taken_at=timezone.now(), lost=None)


def resume(by):
    stopping.resume(Signature(by, "0" * 64), facts={}, details={})


def records():
    return [parse(bytes(entry.body)) for entry in Entry.objects.order_by("pk")]


def move(entries, kinds, *, before):
    moved = [entry for entry in entries if entry.kind in kinds]
    rest = [entry for entry in entries if entry.kind not in kinds]
    at = max(index for index, entry in enumerate(rest) if entry.kind == before)
    return rest[:at] + moved + rest[at:]


def test_no_authority_comes_back(scene, owner, browse):
    approved, running = scene.approve(scene.ask()), calls.start(scene.approve(scene.ask()), Findings())
    scene.earn()
    allowed, client = scene.ask(), browse(owner)
    invitations.invite("owner", by=owner)

    restore()
    assert client.get("/ledger/").url.startswith("/sign-in/")
    assert not invitations.live().exists()
    resume(owner)

    states = [scene.run(request).state for request in (approved, allowed, running, scene.ask())]
    assert states == [State.WAITING, State.WAITING, State.UNKNOWN, State.WAITING]
    assert scene.tally() == (0, 0)
    assert "has not been done since" in why(now(allowed))
    assert "its own page" in decisions.approve_many([(allowed, allowed.digest)], by=owner)[0][1]
    scene.audit()


def test_the_owner_is_warned_of_payments_and_pages_that_came_back(scene, owner, browse):
    made = {"agent": scene.agent, "made_by": scene.ask()}
    downloaded = BankFile.objects.create(downloaded_at=timezone.now())
    for amount, bank_file in enumerate((None, BankFile.objects.create(), downloaded)):
        PaymentOrder.objects.create(amount=amount, bank_file=bank_file, **made)
    Page.objects.create(**made)
    restore()
    page = browse(owner).get("/safekeeping/").text
    assert "2 payment orders may have been paid" in page
    assert "is public again" in page


def test_an_agent_that_a_person_paused_stays_paused(scene, owner):
    restore()
    employment.pause(scene.agent.pk, by=owner)
    newcomer = employment.enrol(name="Noor", signer=owner, by=owner)
    assert newcomer.paused
    resume(owner)
    assert dict(Employee.objects.values_list("name", "paused")) == {"Ivy": True, "Noor": False}
    scene.audit()


@pytest.mark.parametrize(
    ("kinds", "before", "fault"),
    [
        ({"office.restored"}, "call.started", "no owner had signed to resume"),
        ({"office.restored", "office.resumed"}, "call.started", "had not earned that freedom"),
        ({"office.restored", "office.resumed"}, "call.proposed", "had not earned that freedom"),
        ({"office.resumed"}, "office.restored", "had not been stopped"),
    ],
)
def test_the_replay_finds_authority_used_after_a_restore(scene, owner, kinds, before, fault):
    scene.earn()
    scene.alone()
    restore()
    resume(owner)
    replay(records())
    with pytest.raises(FaultError, match=fault):
        replay(move(records(), kinds, before=before))


def test_the_replay_finds_an_approval_from_before_a_restore(scene, owner):
    scene.approved()
    restore()
    resume(owner)
    with pytest.raises(FaultError, match="no person's approval was in force"):
        replay(move(records(), {"office.restored", "office.resumed"}, before="call.started"))


@pytest.mark.parametrize("kind", ["office.resumed", "key.rotated", "key.replaced"])
def test_the_replay_lets_only_an_owner(scene, owner, reviewer, kind):
    restore()
    resume(owner)
    entries = records()
    entries[-1].kind = kind
    replay(entries)
    entries[-1].actor = reviewer.pk
    with pytest.raises(FaultError, match="Only an owner"):
        replay(entries)
