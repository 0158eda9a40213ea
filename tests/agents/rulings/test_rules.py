from django.urls import reverse

from agents.lists.findings import Finding
from agents.models import Rule
from agents.rulings import rules
from agents.rulings.standing import Precedents
from ledger.models import Entry
from tests import cast
from tests.agents import quarter
from tests.agents.quarter import SPRING, bill


def test_a_rule_shows_the_rows_that_it_would_change_and_changes_only_those(ivy, owner, browse):
    frozen = quarter.do(ivy, [bill("A-100", "1 May 2025")], span=SPRING, by=owner)
    quarter.approve(frozen, by=owner)
    quarter.freeze(frozen.period, by=owner)
    quarter.approve(quarter.do(ivy, [bill("A-101", supplier="OAKYARD TIMBER LIMITED")], by=owner), by=owner)
    work = quarter.do(ivy, [bill("A-102"), bill("A-103"), bill("B-104", supplier="Dale Skips Ltd")], by=owner)

    client = browse(owner)
    offer = client.post(
        quarter.item(work, "A-102").get_absolute_url(), {"ruling": "not_business"}, follow=True
    )
    assert "Nothing from Oakyard Timber Ltd is a business expense." in offer.text
    assert [number in offer.text for number in ("A-100", "A-101", "A-103", "B-104")] == [
        False,
        True,
        True,
        False,
    ]
    assert not Rule.objects.exists()

    client.post(offer.request["PATH_INFO"])
    assert (list(quarter.listed()), list(quarter.asked(work))) == (["A-100"], ["B-104"])


def test_a_retired_rule_is_not_applied_and_no_rule_touches_the_fingerprint(ivy, owner, browse):
    fingerprint = ivy.employee.fingerprint
    ruling = quarter.rule(quarter.do(ivy, [bill("A-101")], by=owner), "A-101", "not_business", by=owner)
    rule = rules.make_rule(ruling, by=owner)
    assert rule.sentence in browse(owner).get(reverse("rules")).text
    browse(owner).post(reverse("retire_rule", args=[rule.pk]))

    assert list(quarter.asked(quarter.do(ivy, [bill("A-102")], by=owner))) == ["A-102"]
    assert (ivy.latest.fingerprint, Entry.objects.filter(kind__startswith="rul").count()) == (fingerprint, 3)


def test_a_new_share_replaces_the_old_and_follows_a_change_of_name(ivy, owner):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    rules.make_rule(
        quarter.rule(work, "A-101", "wrong_name", values={"supplier": "Oaks"}, by=owner), by=owner
    )
    for share in ("half", "a quarter"):
        rules.make_rule(quarter.rule(work, "A-101", "part_business", share=share, by=owner), by=owner)

    row = quarter.asked(quarter.do(ivy, [bill("A-102")], by=owner))["A-102"]
    assert (row.values["supplier"], row.values["gross"], len(row.cited)) == ("Oaks", "30.00", 2)


def test_a_rule_that_rests_on_a_doubtful_name_is_put_to_a_person(ivy, owner):
    work = quarter.do(ivy, [bill("A-101"), bill("A-102")], by=owner)
    rules.make_rule(quarter.rule(work, "A-101", "not_business", by=owner), by=owner)
    job, item = ivy.current.job, quarter.do(ivy, [bill("A-103")], by=owner).items.get()
    read = Finding(values=item.reading.values, unsure=("supplier",))

    assert (item.heap, Precedents(job).applied_to(read, item).heap) == (
        "ruled_out",
        "doubtful",
    )


def test_a_wrong_figure_offers_no_rule(ivy, owner):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    ruling = quarter.rule(work, "A-101", "wrong_figure", values={"number": "A-110"}, by=owner)
    assert rules.offered_by(ruling) is None


def test_a_corrected_name_brings_that_suppliers_share(ivy, owner):
    post = [bill("N-100", supplier="Northwire Ltd"), bill("A-101"), bill("A-102")]
    work = quarter.do(ivy, post, by=owner)
    rules.make_rule(quarter.rule(work, "N-100", "part_business", share="half", by=owner), by=owner)
    renamed = quarter.rule(work, "A-101", "wrong_name", values={"supplier": "Northwire Ltd"}, by=owner)
    rules.make_rule(renamed, by=owner)

    assert [row.values["gross"] for row in quarter.asked(work).values()] == ["60.00"] * 3


def test_a_ruling_settles_only_the_values_that_the_person_saw(ivy, owner):
    work = quarter.do(ivy, [bill("A-101")], by=owner)
    quarter.rule(work, "A-101", "confirm", by=owner)
    job, item = ivy.current.job, work.items.get()
    reread = Finding(values=item.reading.values | {"gross": "720.00"}, unsure=("date", "gross"))

    assert Precedents(job).applied_to(reread, item).unsure == ("gross",)


def test_no_freedom_covers_a_row_that_was_read_before_its_rule_was_made(ivy, owner, on_save):
    earlier = quarter.do(ivy, [bill("A-101")], by=owner)
    ruling = quarter.rule(earlier, "A-101", "not_business", by=owner)
    on_save("agents.ModelCall", lambda: rules.make_rule(ruling, by=owner), after=2)
    work = quarter.do(ivy, [bill("A-102")], by=owner)

    assert "A rule was made after it read 1 row" in cast.waiting(work).caution
