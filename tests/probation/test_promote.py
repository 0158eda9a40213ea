"""A freedom takes ten approvals, five sittings, 14 days and its named signer. None stands in for another."""

import pytest
from django.core.exceptions import PermissionDenied

from ledger.models import Entry
from office.errors import RefusedError
from office.people.roles import change_role
from probation import corrections, employment, promotions
from probation.cards import ready_for
from probation.models import State
from tests import cast
from tests.probation.scene import now
from tests.probation.tools import FILE, TIDY


def cannot_be_signed(scene):
    with pytest.raises(RefusedError, match="not ready"):
        scene.sign()
    return list(ready_for(scene.signer)) == [] and scene.alone().state == State.WAITING


def test_exactly_enough(scene):
    scene.make_ready()
    assert (list(ready_for(scene.signer)), list(ready_for(scene.owner))) == ([scene.freedom()], [])
    scene.sign()

    facts = Entry.objects.get(kind="freedom.promoted").facts
    assert (facts["approvals"], facts["sittings"], facts["days"]) == (10, 5, 14)
    assert (scene.alone().state, list(ready_for(scene.signer))) == (State.DONE, [])


def test_nine_approvals_are_too_few(scene):
    scene.sittings(*[1] * 9)
    scene.wait(days=365)
    assert cannot_be_signed(scene)


def test_four_sittings_are_too_few(scene):
    scene.sittings(5, 5, 5, 5)
    scene.wait(days=365)
    assert cannot_be_signed(scene)


def test_a_minute_short_of_14_days_is_too_soon(scene):
    scene.sittings(*[2] * 13)
    scene.wait(days=1, minutes=-1)
    assert cannot_be_signed(scene)

    scene.wait(minutes=1)
    scene.sign()
    assert scene.alone().state == State.DONE


def test_nothing_is_promoted_without_a_signature(scene):
    scene.make_ready()
    scene.wait(days=365)
    cast.settle()
    assert scene.alone().state == State.WAITING


def test_only_the_named_signer_signs_and_an_owner_is_no_exception(scene, owner, accountant):
    scene.make_ready()
    for person in (owner, cast.invite("reviewer", "Rita Cole", by=owner)):
        with pytest.raises(RefusedError, match="Only Ravi Shah"):
            scene.sign(by=person)
    with pytest.raises(PermissionDenied):
        scene.sign(by=accountant)
    assert scene.alone().state == State.WAITING


@pytest.mark.parametrize("role", ["accountant", None])
def test_a_signer_who_has_lost_their_role_signs_nothing(scene, owner, role):
    scene.make_ready()
    change_role(scene.freedom().employee.signer, role, by=owner)
    with pytest.raises(PermissionDenied):
        scene.sign()


def test_a_new_signer_takes_the_place_of_the_old_and_the_counters_stay(scene, owner):
    scene.make_ready()
    employment.name_signer(scene.agent.pk, owner, by=owner)
    with pytest.raises(RefusedError, match="Only Olive Hartley"):
        scene.sign()
    scene.sign(by=owner)
    assert scene.freedom().signed_by == owner


def test_only_an_owner_names_the_signer(scene, owner, anyone):
    with anyone("owner") as person:
        employment.name_signer(scene.agent.pk, owner, by=person)
    assert (scene.freedom().employee.signer == owner) == anyone.allowed


def test_an_accountant_cannot_be_named(scene, owner, accountant):
    with pytest.raises(RefusedError, match="cannot be a signer"):
        employment.name_signer(scene.agent.pk, accountant, by=owner)


def test_the_signer_is_shown_edits_refusals_and_earlier_probations(scene, owner):
    corrected, refused, original = scene.approved(), scene.ask(), scene.ask()
    corrections.correct(corrected, reason="Unsafe.", by=owner)
    scene.refuse(refused)
    edited = scene.edit(original, text="better")
    assert set(promotions.whole_record(scene.freedom())) == {corrected, refused, original, edited}


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda scene, done, waiting: scene.refuse(waiting),
        lambda scene, done, waiting: corrections.rule_wrong(done, reason="Wrong.", by=scene.owner),
        lambda scene, done, waiting: scene.set_numbers(daily_cap=5000),
    ],
)
def test_a_signature_covers_only_the_record_that_was_shown(scene, meanwhile):
    scene.make_ready()
    done, waiting, signature = scene.approved(), scene.ask(), scene.signature()
    meanwhile(scene, done, waiting)
    with pytest.raises(RefusedError, match="changed after you opened it"):
        promotions.promote(scene.freedom(), signature)


def test_a_signature_serves_one_freedom_once(scene):
    scene.make_ready(FILE)
    scene.make_ready(TIDY)
    signature = scene.signature(FILE)
    promotions.promote(scene.freedom(FILE), signature)
    for tool in (FILE, TIDY):
        with pytest.raises(RefusedError):
            promotions.promote(scene.freedom(tool), signature)


def test_signing_lets_nothing_through_that_was_already_waiting(scene):
    scene.make_ready()
    request = scene.ask()
    scene.sign()
    cast.settle()
    assert now(request).state == State.WAITING


def test_a_signer_who_declines_is_told_again_after_one_more_sitting(scene, owner):
    scene.make_ready()
    with pytest.raises(RefusedError, match="Only Ravi Shah"):
        promotions.decline(scene.freedom(), reason="Not yet.", by=owner)
    promotions.decline(scene.freedom(), reason="Not yet.", by=scene.signer)
    assert (list(ready_for(scene.signer)), scene.tally()) == ([], (10, 5))

    scene.approved()
    assert list(ready_for(scene.signer)) == [scene.freedom()]
