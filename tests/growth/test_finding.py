"""In an office too large to list everyone, an owner can still reach any agent."""

import pytest
from django.urls import reverse

from agents.post.rota import watchers
from agents.roster import FEW
from tests import cast


@pytest.fixture
def emile(job, owner):
    """Hired last, so no page offers him unasked."""
    for number in range(FEW + 1):
        cast.hire(job.changed(name=f"Émile {number}"), by=owner)
    return cast.hire(job.changed(name="Émile"), by=owner)


@pytest.mark.parametrize("page", ["work", "give_to_office"])
def test_a_search_offers_the_closest_name_in_any_case(emile, owner, browse, page):
    client = browse(owner)
    assert str(emile.pk) not in client.get(reverse(page)).text
    assert str(emile.pk) in client.get(reverse(page), {"who": " éMILE\0"}).text
    assert "No agent has “Zed” in its name" in client.get(reverse(page), {"who": "Zed"}).text


def test_a_checker_stays_named_whoever_is_searched_for(emile, new_hire, owner, browse):
    client, page = browse(owner), reverse("teamwork", args=[new_hire.pk])
    client.post(f"{page}?who=émile", {"schedule": "as_work_arrives", "checker": emile.pk})
    assert f'value="{emile.pk}" selected' in client.get(page, {"who": "Zed"}).text


def test_the_ledger_is_filtered_by_a_typed_name(emile, owner, browse):
    def found(who):
        return browse(owner).get(reverse("ledger"), {"who": who})

    assert {line.entry.agent for line in found("émile").context["lines"]} == {emile.pk}
    assert "Type more of it" in found("mil").text
    assert "No agent has that in its name" in found("Zed").text


def test_leave_to_read_mail_puts_an_agent_on_the_rota_only_once_it_has_passed(ivy, owner):
    cast.versions.revise(ivy, ivy.latest.job.changed(schedule="daily", sources=("mailboxes",)), by=owner)
    assert list(watchers()) == []
    cast.clear(ivy)
    assert list(watchers()) == [ivy]
