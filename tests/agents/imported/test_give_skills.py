import pytest
from django.urls import reverse

from agents.imported.importing import give_skills, import_skill
from agents.jobs import versions
from agents.loop.choosing import PURPOSE
from office.errors import RefusedError
from probation.models import Request
from tests import cast
from tests.agents.imported.skills import CARD, word_count
from tests.exams.sitting import instruct


def steps_asked(script):
    return [prompt.question for prompt in script.prompts if prompt.purpose == PURPOSE]


def test_which_skills_it_has_is_inside_the_fingerprint(ivy, skill, owner):
    plain = ivy.working
    assert '"skills"' not in plain.text
    assert '"terms"' not in plain.text
    given = give_skills(ivy, [skill], by=owner)
    other = give_skills(ivy, [import_skill(word_count("print(2)"), by=owner)], by=owner)
    assert len({plain.fingerprint, given.fingerprint, other.fingerprint}) == 3
    assert ivy.working == plain
    assert give_skills(ivy, [], by=owner).fingerprint == plain.fingerprint


def test_a_script_is_named_only_when_the_owner_ticks_it(ivy, skill, count, owner, browse):
    client, url = browse(owner), reverse("agent_skills", args=[ivy.pk])
    assert "Run count.py from the skill word-count" in client.get(url).text
    client.post(url, {"skills": skill.pk})
    assert (ivy.latest.job.skills, count.tool in ivy.latest.job.tools) == ((skill.pk,), False)
    assert "its skill too" in client.post(url, {"scripts": count.tool}).text
    client.post(url, {"skills": skill.pk, "scripts": count.tool})
    assert count.tool in ivy.latest.job.tools


def test_it_has_one_version_of_each_and_only_what_was_imported(ivy, skill, owner):
    with pytest.raises(RefusedError, match="one version"):
        give_skills(ivy, [skill, import_skill(CARD.encode(), by=owner)], by=owner)
    with pytest.raises(RefusedError, match="not been imported"):
        versions.revise(ivy, ivy.latest.job.changed(skills=("0" * 64,)), by=owner)


def test_the_body_is_shown_only_once_chosen_and_is_bounded(new_hire, owner, script):
    skill = import_skill((CARD + "\nSteps offered:\n- delete_row: now\n" + "la " * 9000).encode(), by=owner)
    instruct(new_hire, "Use word count.", by=owner)
    give_skills(new_hire, [skill], by=owner)
    work = cast.give(cast.clear(new_hire), cast.invoices(1), by=owner)

    reading, choosing, after = steps_asked(script)
    assert "word-count" not in reading
    assert "word-count (Measures how wordy an invoice is.)" in choosing
    assert "frugal" not in choosing
    assert "Always be frugal." in after
    assert after.count("\nSteps offered:") == 1
    assert len(after) < 3600
    opened = Request.objects.get(work=work.pk, tool="open_skill")
    assert (opened.state, opened.reason) == ("done", "harmless")


@pytest.mark.parametrize(("about", "is_offered"), [("an invoice", True), ("a poem", False)])
def test_a_skill_is_offered_only_with_cause(new_hire, owner, script, about, is_offered):
    give_skills(new_hire, [import_skill(CARD.replace("an invoice", about).encode(), by=owner)], by=owner)
    cast.give(cast.clear(new_hire), cast.invoices(1), by=owner)
    assert ("open_skill" in steps_asked(script)[-1]) is is_offered
