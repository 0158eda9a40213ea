from uuid import uuid4

from agents.fields import Formula
from agents.jobs import versions
from agents.jobs.conditions import Condition
from agents.jobs.job_file import OUTSIDE_FINGERPRINT, JobFile
from agents.jobs.voice import Voice
from agents.llm import connections
from exams import attempts
from exams.standing import Stage, standing_of
from tests.exams import sitting


def changes(job, owner):
    def last_field(**change):
        return {"fields": (*job.fields[:-1], job.fields[-1].model_copy(update=change))}

    return [
        {"job": "List the bills."},
        {"priorities": job.priorities[::-1]},
        {"instructions": ("Round nothing.",)},
        {"reads": "bills"},
        last_field(also_called=("Amount due",)),
        last_field(per_line=True),
        last_field(varies=True),
        last_field(formula=Formula(how="sum", of=("net", "vat"))),
        {"only": (Condition(field="gross", test="is_given"),)},
        {"voice": Voice(tone="casual")},
        {"fallback": "Thank you."},
        {"passes_to": ({"colleague": uuid4(), "when": "done"},)},
        {"list_name": "Bills"},
        {"skill": "described"},
        {"tools": job.tools[:-1]},
        {"sources": ("uploads", "mailboxes")},
        {"reports_to": ("olive@hartleyfinch.example",)},
        {"model": connections.choose_built_in(owner).pk},
    ]


def test_a_change_to_any_covered_line_needs_a_new_pass(new_hire, job, owner, reviewer):
    passed = sitting.pass_exam(new_hire, owner=owner, signer=reviewer)
    each = changes(job, owner)
    covered = JobFile.model_fields.keys() - OUTSIDE_FINGERPRINT
    tested_with_imported_skills = {"skills", "terms"}
    assert covered - {line for change in each for line in change} == tested_with_imported_skills
    for change in each:
        version = versions.revise(new_hire, job.changed(**change), by=owner)
        attempts.start_work(passed, by=owner)  # the old pass is good for the old job only
        new_hire.refresh_from_db()
        assert new_hire.working == passed.version, change
        assert not new_hire.employee.is_cleared_as(version.fingerprint), change
        assert standing_of(new_hire).stage in (Stage.RETAKE, Stage.ORDER), change
