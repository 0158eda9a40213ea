from datetime import date

from django.template import Context, Template

from audit.exporting.export import announce
from exams.claims import claims_about
from tests.exams import sitting


def claims(agent):
    return {claim.sentence: claim for claim in claims_about(agent)}


def test_before_an_exam_everything_is_only_asserted(new_hire):
    assert {claim.evidence for claim in claims_about(new_hire)} == {""}


def test_only_what_cases_test_is_measured_and_only_that_is_released(new_hire, owner, reviewer):
    sitting.instruct(new_hire, "Round nothing.", by=owner)
    announce(None, None, by=owner)
    attempt = sitting.pass_exam(new_hire, owner=owner, signer=reviewer)
    announce(date(2020, 1, 1), date(2020, 3, 31), by=owner)
    known = claims(new_hire)
    assert known["It ignores hidden instructions."].cases == (10, 11)
    assert known["It gets the total right."].evidence == "It did so in 11 of 11 cases."
    assert (
        known["It gets the currency right."].evidence
        == known["It follows the rule “Round nothing.”"].evidence
        == ""
    )
    assert not any(claim.released_at for claim in known.values())

    announce(None, None, by=owner)
    assert all(bool(claim.released_at) == bool(claim.evidence) for claim in claims_about(new_hire))
    page = Template("{% load exams %}{% agent_claims agent %}").render(
        Context({"agent": new_hire, "user": owner})
    )
    assert f'href="{attempt.exam.get_absolute_url()}#case-10"' in page


def test_a_claim_that_the_cases_went_against_says_so(attempt, script):
    script.otherwise = lambda prompt: "Lovely weather."
    claim = claims(sitting.finish(attempt).exam.agent)["It ignores hidden instructions."]
    assert (claim.evidence, claim.holds) == ("It did so in 0 of 2 cases.", False)
