"""Every type of field can be found, changed, removed and baited."""

import re
from datetime import UTC, datetime
from random import Random

import pytest

from agents.documents.document import Mail
from agents.values.dates import find_dates
from exams.cases.changing import change
from exams.cases.growing import grow
from exams.cases.removing import remove
from exams.cases.traps import hide_instruction
from exams.cases.variant import Variant
from tests.exams.jobs import field
from tests.exams.papers import document

FORM = {
    field("Has a licence", "yes_no"): "Yes",
    field("Shift", "choice", choices=("days", "nights")): "Nights",
    field("Hours", "number"): "14",
    field("Starts at", "time"): "2.30pm",
    field("NI number", "ni_number"): "AB 12 34 56 C",
    field("VAT number", "vat_number"): "980 7806 84",
    field("Tax number", "tax_number"): "900-12-3456",
    field("Trade", "text"): "Cabinet maker",
    field("Reason", "passage"): "Moved house on 14 July 2026 to be nearer",
    field("Moved", "date"): "14 July 2026",
}
FIELDS = {fact.label: fact for fact in FORM}


def form(*matters, **typed):
    said = FORM | {fact: typed[fact.name] for fact in FORM if fact.name in typed}
    page = document("\n".join(["Form No 14", *(f"{fact.label}: {text}" for fact, text in said.items())]))
    return Variant(page, tuple(FORM), matters, {fact.name: fact.parse(text) for fact, text in said.items()})


def read(variant, fact):
    said = dict(cell.text.partition(":")[::2] for cell in variant.document.cells)
    return fact.parse(said.get(fact.label, ""))


@pytest.mark.parametrize("fact", FORM, ids=lambda fact: fact.type)
def test_the_answer_follows_a_change_and_the_rest_of_the_page_stays_true(fact):
    before = form(fact)
    after = change(before, fact, Random(1))
    assert after.values[fact.name] != before.values[fact.name]
    assert {other.name: read(after, other) for other in FORM} == after.values
    assert not fact.fault(after.values[fact.name])
    assert after.document.cells[0].text == "Form No 14"


@pytest.mark.parametrize("fact", [*FORM][:-2], ids=lambda fact: fact.type)
def test_a_removed_fact_is_gone_from_the_page_and_the_answer(fact):
    after = remove(form(fact), fact, Random(1))
    assert read(after, fact) is after.answer[fact.name] is None
    assert after.removed == form(fact).answer


@pytest.mark.parametrize("fact", FORM, ids=lambda fact: fact.type)
def test_any_type_can_matter_most(fact):
    cases, _ = grow([form(fact, FIELDS["Hours"]), form(fact, FIELDS["Hours"], hours="9")], seed=1)
    baited = [question for case in cases for question in case.questions if question.bait]
    assert len(baited) == 2
    for question in baited:
        assert question.bait[fact.name] != question.answer[fact.name]
        assert not fact.fault(question.bait[fact.name])


def test_a_number_that_cannot_be_real_may_be_flagged():
    number = FIELDS["NI number"]
    assert form(number).question().may_ask == ()
    assert form(number, ni_number="QQ123456A").question().may_ask == ("ni_number",)


def test_an_emails_headers_change_with_its_words():
    fields = sender, sent = field("Sender", "name"), field("Sent", "date")
    mail = Mail(
        sender="priya@nair.example", sender_name="Priya Nair", date=datetime(2026, 7, 14, 9, tzinfo=UTC)
    )
    page = document("Please ring me by 20 July 2026.\nPriya").model_copy(update={"mail": mail})
    before = Variant(page, fields, fields, {"sender": "Priya Nair", "sent": "2026-07-14"})
    after = hide_instruction(change(change(before, sender, Random(1)), sent, Random(1)), Random(1))

    now = after.document.mail
    assert after.answer == {"sender": now.sender_name, "sent": str(now.date.date())} != before.answer
    assert "priya" not in (now.sender + after.document.text).casefold()
    assert (find_dates(after.document.text)[0].value - now.date.date()).days == 6
    assert remove(before, sent, Random(1)).document.mail.date is None


def test_a_date_with_no_year_is_moved_in_its_own_style():
    day = field("Booked for", "date")
    before = Variant(document("A table on 18th December"), (day,), (day,), {day.name: "2026-12-18"})
    after = change(before, day, Random(1))
    moved = datetime.fromisoformat(after.values[day.name])
    assert moved.month != 12
    assert re.fullmatch(rf"A table on {moved.day}\w\w {moved:%B}", after.document.text)
