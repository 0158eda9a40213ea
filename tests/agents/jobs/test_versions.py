from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from agents.jobs.conditions import Condition
from agents.jobs.job_file import OUTSIDE_FINGERPRINT, Budget, HandOff, JobFile
from agents.jobs.versions import revise
from agents.jobs.voice import Voice
from agents.models import Connection
from agents.tools.catalogue import TOOLS
from agents.tools.leave_note import Note
from office.errors import RefusedError
from tests import cast


def other_model(job):
    return Connection.objects.create(provider="compatible", name="other", address="http://localhost/v1").pk


COVERED = {
    "job": lambda job: "List the receipts.",
    "priorities": lambda job: job.priorities[::-1],
    "instructions": lambda job: ("Leave out parking.",),
    "fields": lambda job: job.fields[1:],
    "reads": lambda job: "receipts",
    "only": lambda job: (Condition(field="gross", test="above", value="0.00"),),
    "voice": lambda job: Voice(tone="casual"),
    "fallback": lambda job: "Thank you.",
    "list_name": lambda job: "Expenses",
    "tools": lambda job: job.tools[:-1],
    "sources": lambda job: (),
    "reports_to": lambda job: ("asha@books.example",),
    "passes_to": lambda job: (HandOff(colleague=job.signer, when="done"),),
    "model": other_model,
}


def test_every_part_of_the_job_file_is_accounted_for():
    tested_with_what_they_name = ("skill", "skills", "terms")
    assert set(JobFile.model_fields) == {*COVERED, *OUTSIDE_FINGERPRINT, *tested_with_what_they_name}


@pytest.mark.parametrize("part", COVERED)
def test_a_covered_change_waits_for_a_pass_while_the_passed_version_works(ivy, job, owner, part):
    passed = ivy.working
    revision = revise(ivy, job.changed(**{part: COVERED[part](job)}), by=owner)

    assert revision.fingerprint != passed.fingerprint
    assert cast.waiting(cast.give(ivy, cast.invoices(1), by=owner)).fingerprint == passed.fingerprint


def test_name_budget_and_signer_hold_at_once(ivy, job, owner):
    fingerprint = ivy.working.fingerprint
    revise(ivy, job.changed(name="Iris", budget=Budget(dollars=Decimal(5)), signer=owner.pk), by=owner)

    assert (ivy.working.number, ivy.working.fingerprint) == (2, fingerprint)
    assert (ivy.employee.name, ivy.employee.signer) == ("Iris", owner)


def test_an_upgrade_that_rewords_a_tool_lapses_no_pass(ivy, job, owner, monkeypatch):
    class Reworded(Note, frozen=True):
        """As a later release might describe it."""

    monkeypatch.setattr(TOOLS["leave_note"], "Input", Reworded)
    assert revise(ivy, job.changed(name="Iris"), by=owner).fingerprint == ivy.employee.fingerprint


def test_a_reviewer_may_reorder_and_nothing_else(ivy, job, reviewer):
    assert revise(ivy, job.changed(priorities=("date",)), by=reviewer).number == 2
    with pytest.raises(PermissionDenied):
        revise(ivy, job.changed(tools=(*job.tools, "send_mail")), by=reviewer)


def test_an_unknown_tool_is_refused(ivy, job, owner):
    with pytest.raises(RefusedError, match="no tool called “teleport”"):
        revise(ivy, job.changed(tools=("teleport",)), by=owner)
