import io
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from agents.handbook import articles
from agents.jobs import versions
from agents.models import Arrival, Article, Item, PaymentOrder, Row, Work
from agents.periods.freezing import period_of
from agents.rulings.effects import Terms
from agents.rulings.rules import make_rule
from agents.rulings.ruling import rule_on
from agents.work import routing
from audit.erasing import erasures
from audit.erasing.things import Kind
from audit.exporting.export import announce, write_pack
from audit.models import Erasure
from exams.attempts import start_attempt
from exams.standing import Stage, standing_of
from ledger.models import Detail, Entry
from office import files, tasks
from office.contacts import book
from office.errors import RefusedError
from office.models import Contact, StoredFile, Task
from office.people.roles import change_role
from office.people.signatures import Signature
from probation.decisions import approve
from probation.models import State
from tests import cast
from tests.agents import quarter
from tests.agents.deliveries import approved, note
from tests.agents.post.scene import WATCHES, letter, tick
from tests.agents.tools.scene import email, invoice
from tests.audit.erasing.scene import EMAIL, NAME, erase, her_bill, look, plan_of, settled, sign, traces
from tests.audit.packs import check, export_files, problem
from tests.exams.sitting import instruct, pass_exam


@pytest.fixture
def unexamined(new_hire):
    return cast.clear(new_hire)


@pytest.fixture
def contact(owner):
    return book.add(EMAIL, NAME, by=owner)


def both(agent, by):
    return quarter.do(agent, [her_bill(), quarter.bill("OT-1")], by=by)


@pytest.mark.parametrize(
    ("term", "why"),
    [
        *(
            (term, "too short or too common")
            for term in ("Al", "the", "Total due", "money", "gross", "2026", "@x")
        ),
        ("Finch", "business’s own name"),
        ("olive hartley", "can still sign in"),
    ],
)
def test_a_word_that_would_wipe_the_office_is_refused(new_hire, owner, term, why):
    with pytest.raises(RefusedError, match=why):
        erasures.look_for([term], by=owner)


def test_it_takes_an_owner_a_nameless_reason_and_a_signature_over_what_was_shown(contact, owner, reviewer):
    with pytest.raises(PermissionDenied):
        erasures.look_for([NAME], by=reviewer)
    erasure = look(by=owner)
    with pytest.raises(PermissionDenied):
        sign(erasure, by=reviewer)
    with pytest.raises(RefusedError, match="must not say who"):
        sign(erasure, by=owner, reason="ZENOBIA asked us to")
    shown = Signature(owner, erasures.shown_digest(erasure, plan_of(erasure)))
    erasures.keep_back(erasure, [str(contact.pk)], by=owner)
    with pytest.raises(RefusedError, match="changed after you opened"):
        erasures.sign(erasure, shown, reason="Asked to")
    assert Contact.objects.exists()


def test_what_turns_up_after_the_signature_is_shown_before_anything_goes(contact, owner):
    sign(erasure := look(by=owner), by=owner)
    book.add("other@heronmoor.example", NAME, by=owner)

    assert (settled(erasure).state, erasure.problem) == ("found", erasures.CHANGED)
    assert (Contact.objects.count(), plan_of(erasure).tally[0]) == (2, "2 contacts")


def test_a_signer_who_is_no_longer_an_owner_erases_nothing(contact, owner):
    second = cast.invite("owner", "Omar Finn", by=owner)
    sign(erasure := look(by=second), by=second)
    change_role(second, "reviewer", by=owner)
    assert "no longer an owner" in settled(erasure).problem
    assert Contact.objects.exists()


@pytest.mark.parametrize("is_approved", [False, True])
def test_a_request_that_loses_its_arguments_never_runs_and_the_rest_can_be_asked_again(
    ivy, owner, is_approved
):
    request = cast.waiting(work := both(ivy, owner))
    if is_approved:
        approve(request, request.digest, by=owner)
    erasure = erasures.look_for([NAME], by=owner)
    tasks.run_due("files")
    sign(erasure, by=owner)
    tasks.run_due("files")
    cast.settle()

    request.refresh_from_db()
    assert (request.state, request.payload, request.salt) == (State.SUPERSEDED, "{}", "")
    assert (quarter.settled(work).state, Row.objects.count()) == ("handed_back", 0)
    routing.try_again(work, by=owner)
    quarter.approve(quarter.settled(work), by=owner)
    assert list(quarter.listed()) == ["OT-1"]
    assert check(export_files()).erasures == 1


def test_work_in_hand_holds_up_the_signature(unexamined, owner):
    request = cast.waiting(both(unexamined, owner))
    erasure = look(by=owner)
    approve(request, request.digest, by=owner)
    tasks.run_due("actions")
    with pytest.raises(RefusedError, match="working on some of this"):
        sign(erasure, by=owner)


def test_a_record_that_is_kept_back_stays_whole_and_verifies(ivy, contact, owner):
    quarter.approve(work := both(ivy, owner), by=owner)
    erasure = look(by=owner)
    erasures.keep_back(erasure, plan_of(erasure).records, by=owner)
    sign(erasure, by=owner)

    assert settled(erasure).state == "done"
    assert not Contact.objects.exists()
    assert NAME in quarter.item(work, "ZQ-1").reading.values["supplier"]
    pack = export_files()
    assert (check(pack).erasures, sum(name.startswith("documents/") for name in pack)) == (1, 2)
    assert NAME.encode() in pack["details.jsonl"]


def test_a_request_cannot_be_kept_back_from_its_document(unexamined, owner):
    request = cast.waiting(both(unexamined, owner))
    erasures.keep_back(erasure := look(by=owner), [str(request.pk)], by=owner)
    assert str(request.pk) in plan_of(erasure).going


def test_a_frozen_period_says_that_it_changed_and_a_later_loss_is_still_a_fault(ivy, owner, browse):
    quarter.approve(both(ivy, owner), by=owner)
    period = quarter.freeze(period_of("Purchase list", quarter.SUMMER), by=owner)
    assert list(plan_of(look(by=owner)).frozen) == [str(period.pk)]

    erase(by=owner)

    page = browse(owner).get(period.get_absolute_url()).text
    assert ("erasure took rows out of this period" in page, "£20.00" in page, "£40.00" in page) == (
        True,
        True,
        False,
    )
    assert "which changed 1 frozen period" in export_files()["activity.csv"].decode()
    Detail.objects.filter(entry__kind="row.added").delete()
    assert "missing but not erased" in problem(export_files())


def test_a_person_can_put_the_figures_back_without_the_name(ivy, owner):
    quarter.approve(work := both(ivy, owner), by=owner)
    values, item = quarter.listed()["ZQ-1"].values, quarter.item(work, "ZQ-1")
    erase(by=owner)
    terms = Terms(kind="put_back", values=values | {"supplier": "A sole trader"})
    rule_on(Item.objects.get(pk=item.pk), terms, by=owner)
    assert quarter.amounts(quarter.listed()["ZQ-1"]) == ("100.00", "20.00", "120.00")
    assert check(export_files()).erasures == 1


def test_a_pack_that_an_erasure_overtakes_is_not_made(contact, owner):
    def erase_at_the_end(done, total):
        if done == total:
            erase(by=owner)

    with pytest.raises(RefusedError, match="while this pack was being made"):
        write_pack(io.BytesIO(), announce(None, None, by=owner), erase_at_the_end)


def test_other_peoples_rows_in_her_document_are_named(hire_dot, owner):
    approved(cast.give(hire_dot(), [note("3 of 5 hinges", "1 of 1 locks", heading=NAME)], by=owner), by=owner)
    (document,) = (thing for thing in plan_of(look(by=owner)).going.values() if thing.kind is Kind.DOCUMENT)
    assert "2 list rows with no mention of them" in document.notes[0]
    assert "Oakyard hinges" in document.notes[0]
    erase(by=owner)
    assert (Row.objects.count(), traces("hinges")) == (0, set())


def test_an_erased_exam_keeps_its_pass_and_cannot_be_sat_again(new_hire, owner, reviewer):
    attempt = pass_exam(new_hire, owner=owner, signer=reviewer, samples=[her_bill(), quarter.bill("OT-1")])
    erase(by=owner)

    attempt.refresh_from_db()
    assert (attempt.state, standing_of(new_hire).stage) == ("passed", Stage.AT_WORK)
    assert cast.waiting(quarter.do(new_hire, [quarter.bill("OT-2")], by=owner))
    instruct(new_hire, "Be brief.", by=owner)
    assert standing_of(new_hire).stage is Stage.ORDER
    with pytest.raises(RefusedError, match="cannot be sat again"):
        start_attempt(new_hire, by=owner)
    pass_exam(new_hire, owner=owner, signer=reviewer, samples=[quarter.bill("OT-3")])
    assert traces("quillfeather") == set()


def test_a_job_at_work_is_reported_and_an_earlier_one_can_never_work_again(new_hire, job, owner):
    instruct(new_hire, f"Be kind to {NAME}.", by=owner)
    naming = new_hire.latest
    assert "Revise it" in next(iter(erasures.found_by(look(by=owner)).stays))
    versions.revise(new_hire, job, by=owner)
    erase(by=owner)

    naming = new_hire.versions.get(pk=naming.pk)
    assert naming.job.instructions == ("Be kind to [erased].",)
    with pytest.raises(RefusedError, match="cannot be put to work"):
        versions.put_to_work(naming, attempt=naming.pk, by=owner)


def test_a_former_colleague_goes_and_their_work_stands(ivy, owner):
    her = cast.invite("reviewer", NAME, by=owner)
    quarter.approve(work := quarter.do(ivy, [quarter.bill("OT-1")], by=her), by=her)
    quarter.rule(work, "OT-1", "part_business", share="50%", by=her)
    change_role(her, None, by=owner)
    assert erasures.found_by(look(NAME, by=owner)).also_known_as == [her.email]

    erase(NAME, her.email, by=owner)

    assert traces("zenobia", "quillfeather") == set()
    assert list(quarter.listed()) == ["OT-1"]
    pack = export_files()
    assert check(pack).erasures == 1
    assert "A former colleague approved" in pack["activity.csv"].decode()


def test_a_picked_document_goes_with_its_email_and_leaves_the_rest(ivy, owner):
    work = quarter.do(ivy, [quarter.mail("Our bill", attached=her_bill()), quarter.bill("OT-1")], by=owner)
    quarter.approve(work, by=owner)
    erase(picked=quarter.item(work, "ZQ-1").pk, by=owner)
    assert (traces("quillfeather", "ZQ-1", "Our bill"), list(quarter.listed())) == (set(), ["OT-1"])
    assert check(export_files()).erasures == 1


def test_a_picked_piece_of_work_takes_all_that_came_of_it(clem, owner):
    clem.does({"tool": "order_payment", "document": "document 1"}, on=[invoice()], note="Before Whitsun")
    erase(picked=clem.work.pk, by=owner)
    assert (traces("Oakyard Timber", "OT-1001", "Whitsun"), PaymentOrder.objects.count()) == (set(), 0)
    assert Work.objects.get().state == "done"


def test_her_attachments_go_with_her_email_unless_they_are_kept(unexamined, owner):
    cast.give(unexamined, [email(words=f"Yours, {NAME}", attached={"plan.txt": "A mezzanine"})], by=owner)
    plan = plan_of(erasure := look(by=owner))
    key = Item.objects.get(name="plan.txt").file.sha256
    assert not plan.going[key].holds
    erasures.keep_back(erasure, [key], by=owner)
    sign(erasure, by=owner)
    assert settled(erasure).state == "done"
    assert files.read(Item.objects.get(name="plan.txt").file).strip() == b"A mezzanine"
    assert traces("quillfeather") == set()


@pytest.mark.dovecot
def test_erased_mail_does_not_come_back_even_from_another_folder(account, job, owner, clock):
    cast.clear(cast.hire(job.changed(**WATCHES), by=owner))
    account.connect(by=owner)
    hers = letter("Hello", "Any jobs going?", sender=f"{NAME} <{EMAIL}>").data

    def arrives(**place):
        account.deliver(hers, at=timezone.now() + timedelta(seconds=1), **place)
        clock.shift(timedelta(minutes=10))
        tick()

    arrives()
    assert Arrival.objects.get().sender == EMAIL
    erase(by=owner)
    arrives(folder="Archive")
    assert StoredFile.objects.get().fetched_as.count() == 2
    assert traces("quillfeather", "heronmoor") == set()


def test_a_crash_after_the_records_have_gone_still_ends_with_the_files_gone(unexamined, owner, monkeypatch):
    both(unexamined, owner)
    sign(erasure := look(by=owner), by=owner)
    with monkeypatch.context() as disk:
        disk.setattr(default_storage, "delete", lambda path: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cast.settle()
    assert traces("quillfeather")

    Task.objects.update(due_at=timezone.now())
    assert settled(erasure).state == "done"
    assert (traces("quillfeather"), Entry.objects.filter(kind="details.erased").count()) == (set(), 1)


def test_the_write_ahead_log_is_emptied_while_the_office_runs(contact, owner, settings):
    erase(by=owner)
    assert not any(b"Quillfeather" in log.read_bytes() for log in settings.STAFFROOM_HOME.glob("*-wal"))


def test_copies_that_earlier_changes_left_in_free_pages_go_too(owner):
    if connection.vendor == "sqlite":  # as SQLite is built on some systems
        connection.cursor().execute("PRAGMA secure_delete=OFF")
    articles.write(Article(title="Late payers", text=f"Chase {NAME}. " * 500), by=owner)
    erase(by=owner)
    assert traces("quillfeath") == set()


def test_a_search_that_nobody_signs_is_forgotten(owner, clock):
    look(by=owner)
    clock.shift(timedelta(days=2))
    erasures.forget_old_searches()
    assert not Erasure.objects.exists()


def test_a_name_that_only_a_rule_gave_leaves_no_digest(ivy, owner):
    item = quarter.item(quarter.do(ivy, [quarter.bill("OT-1")], by=owner), "OT-1")
    make_rule(rule_on(item, Terms(kind="wrong_name", values={"supplier": NAME}), by=owner), by=owner)
    bills = [
        quarter.bill("OT-2", "1 May 2025"),
        quarter.bill("DS-1", "1 May 2025", supplier="Dale Skips Ltd"),
    ]
    keys = quarter.do(ivy, bills, by=owner).items.values_list("party_key", flat=True)
    assert all(keys.all())
    erase(by=owner)
    assert [bool(key) for key in keys.all()] == [False, True]
