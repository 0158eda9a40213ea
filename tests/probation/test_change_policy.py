"""An owner can change the numbers, on the record and never below one."""

import pytest

from ledger.models import Entry
from office.errors import RefusedError
from probation import policy
from probation.cards import ready_for
from probation.models import State
from probation.rules.counters import Numbers
from tests import cast


def test_only_an_owner_changes_them_and_it_is_an_entry(anyone):
    with anyone("owner") as person:
        policy.change(Numbers(days=30), by=person)

    recorded = [entry.facts["days"] for entry in Entry.objects.filter(kind="policy.changed")]
    assert (policy.current().days, recorded) == ((30, [30]) if anyone.allowed else (14, []))


@pytest.mark.parametrize("name", ["approvals", "sittings", "days", "daily_cap"])
@pytest.mark.parametrize("number", [0, -1, 10_001])
def test_never_below_one_nor_absurd(owner, name, number):
    with pytest.raises(RefusedError, match="from 1 to 10,000"):
        policy.change(Numbers(**{name: number}), by=owner)


def test_lowering_them_promotes_nobody(scene):
    scene.sittings(1)
    scene.set_numbers(approvals=1, sittings=1, days=1)
    cast.settle()
    assert (scene.alone().state, list(ready_for(scene.signer))) == (State.WAITING, [scene.freedom()])


def test_raising_them_holds_for_what_is_not_yet_signed(scene):
    scene.make_ready()
    scene.set_numbers(approvals=11)
    with pytest.raises(RefusedError, match="not ready"):
        scene.sign()


def test_raising_them_demotes_nobody(scene):
    scene.earn()
    scene.set_numbers(approvals=100)
    assert scene.alone().state == State.DONE
