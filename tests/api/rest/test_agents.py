from datetime import timedelta

import time_machine
from django.utils import timezone

from agents.jobs import versions
from ledger.sealing import seal
from office.models import Business
from office.people.signatures import Signature
from probation import employment, policy, promotions
from probation.rules.counters import Numbers
from tests import cast
from tests.api.rest.calling import Program, problem
from tests.exams.sitting import entries


def test_an_agent_through_its_employment(olive, new_hire, owner):
    def standing():
        agent = olive.read(f"agents/{new_hire.pk}/")
        return agent["state"], agent["exam_stage"], agent["hindrance"]

    assert standing()[:2] == ("awaiting_pass", "order")
    assert "has not passed" in standing()[2]
    cast.clear(new_hire)
    assert standing() == ("at_work", "at_work", "")
    employment.dismiss(new_hire.pk, reason="", by=owner)
    assert standing()[0] == "dismissed"
    assert problem(olive.post(f"agents/{new_hire.pk}/resume/"), 409) == "Ivy has been dismissed."


def test_the_job_shown_is_the_one_at_work(olive, ivy, owner):
    revision = versions.revise(ivy, ivy.latest.job.changed(job="Do something else."), by=owner)
    [agent] = olive.all("agents/")
    assert (agent["job"], agent["signer"]["name"]) == (ivy.working.job.job, "Ravi Shah")
    assert (agent["working_job_file"], agent["latest_job_file"]) == (str(ivy.working_id), str(revision.pk))


def test_a_reviewer_pauses_and_only_an_owner_resumes(olive, ivy, owner, reviewer):
    ravi = Program(reviewer)
    assert ravi.post(f"agents/{ivy.pk}/pause/").json()["state"] == "paused"
    problem(ravi.post(f"agents/{ivy.pk}/resume/"), 403)
    assert olive.post(f"agents/{ivy.pk}/resume/").json()["state"] == "at_work"

    assert [entry.actor for kind in ("agent.paused", "agent.resumed") for entry in entries(kind)] == [
        reviewer.pk,
        owner.pk,
    ]
    assert entries("token.used")[0].facts == {"token": str(ravi.token.pk), "operation": "agents.pause"}
    seal()
    assert olive.all("entries/", kind="token.used")[0]["sentence"] == (
        "Ravi Shah acted through a program, with the token “Scanner”."
    )


def test_a_stopped_office_stays_stopped(olive, ivy):
    olive.post(f"agents/{ivy.pk}/pause/")
    Business.objects.update(stopped_at=ivy.hired_at)
    assert "whole office is stopped" in problem(olive.post(f"agents/{ivy.pk}/resume/"), 409)


def test_a_freedoms_counters(olive, ivy, approved):
    [freedom] = olive.all("freedoms/", agent=ivy.pk)
    assert (freedom["tool"], freedom["state"], freedom["signed_by"]) == ("add_rows", "on_probation", None)
    assert freedom["counters"] == {
        "clean_approvals": {"have": 1, "need": 10},
        "sittings": {"have": 1, "need": 5},
        "days": {"have": 0, "need": 14},
    }


def test_a_freedom_becomes_ready_and_then_earned(olive, ivy, approved, owner, reviewer):
    policy.change(Numbers(1, 1, 1), by=owner)
    address = f"freedoms/{approved.freedom_id}/"
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert olive.read(address)["state"] == "ready_to_sign"
        freedom = ivy.employee.freedoms.get()
        promotions.promote(freedom, Signature(reviewer, promotions.record_digest(freedom)))
        cast.give(ivy, cast.invoices(1, seed=5), by=owner)
        earned = olive.read(address)
    assert (earned["state"], earned["signed_by"]["name"], earned["used_today"]) == ("earned", "Ravi Shah", 1)


def test_a_permanent_kind_always_asks(olive, job, owner):
    cast.clear(cast.hire(job.changed(tools=("read_documents", "delete_row")), by=owner))
    assert [freedom["state"] for freedom in olive.all("freedoms/")] == ["always_asks"]
