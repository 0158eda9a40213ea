"""An earned freedom covers only readings that people have borne out."""

import re

import pytest
from django.utils import timezone

from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.tools.send_mail import Letter, SendMail
from agents.tools.tool import Setting
from probation import corrections
from probation.decisions import refuse
from probation.models import Request
from tests import cast
from tests.agents.deliveries import approved
from tests.exams.jobs import described, field, forms


@pytest.fixture
def give(job, owner):
    fields = field("Expiry date", "date"), field("Policy number", "text")
    agent, numbers = (
        cast.clear(cast.hire(described(job, fields, "expiry_date"), by=owner)),
        iter(range(10, 28)),
    )

    def give(*labels):
        agent.employee.freedoms.filter(tool="add_rows").update(earned_at=timezone.now())
        number = next(numbers)
        pages = (
            {"Policy number": f"PL-4{at}{number}", label: f"{number} May 2027"}
            for at, label in enumerate(labels, 4)
        )
        return cast.give(agent, forms(*pages), by=owner)

    return give


def caution(work):
    request = Request.objects.get(work=work.pk, tool="add_rows")
    assert request.state == ("waiting" if request.caution else "done")
    return request.caution


def test_the_owners_own_words_need_no_approval(give):
    assert not caution(give("Expiry date"))


def test_another_label_waits_until_a_person_has_approved_its_layout(give, owner):
    first = give("Valid until")
    assert (
        caution(first)
        == "Nobody has yet approved a document laid out like “form-1.txt”, so check Expiry date."
    )
    assert caution(give("Valid until"))
    approved(first, by=owner)
    assert not caution(give("Valid until"))
    assert caution(give("Renewal date"))


def test_every_new_layout_in_a_batch_is_named_until_there_are_too_many(give):
    assert re.findall(r"form-\d", caution(give("Valid until", "Renewal date"))) == ["form-1", "form-2"]
    assert "check every value" in caution(give("Valid until", "Renewal date", "Valid to", "End date"))


def test_nor_does_earned_mail_cover_a_layout_that_nobody_has_approved(give):
    def why_not(work):
        version = work.agent.working
        version.job = version.job.changed(reports_to=("ann@oakyard.example",))
        report = Letter(to=version.job.reports_to, subject="Cover", body="It is listed.")
        return SendMail().inspect(report, Setting(version, work)).not_covered

    assert why_not(give("Valid until")).startswith("Nobody has yet approved")
    assert not why_not(give("Expiry date"))


def test_a_refusal_vouches_for_nothing(give, owner):
    request = cast.waiting(give("Valid until"))
    refuse(request, request.digest, reason="No.", by=owner)
    assert caution(give("Valid until"))


def test_an_approval_that_is_ruled_wrong_stops_vouching(give, owner):
    request = approved(give("Valid until"), by=owner)
    assert not caution(give("Valid until"))
    corrections.rule_wrong(request, reason="Not that date.", by=owner)
    assert caution(give("Valid until"))


@pytest.mark.parametrize(
    "terms", [Terms(kind=Kind.WRONG_FIGURE, values={"expiry_date": "2028-01-31"}), Terms(kind=Kind.NO_ROW)]
)
def test_a_correction_bars_even_a_plain_layout_until_one_is_approved_unchanged(give, owner, terms):
    rule_on(give("Expiry date").items.get(), terms, by=owner)
    second = give("Expiry date")
    assert caution(second) == "The last document laid out like “form-1.txt” had to be put right."
    approved(second, by=owner)
    assert not caution(give("Expiry date"))
