import json
import re

from exams.models import Attempt
from tests import cast
from tests.api.rest.calling import problem
from tests.api.rest.operations import address_of, operations
from tests.exams.sitting import draft_exam, instruct


def test_a_draft_exam_is_not_shown_and_cannot_be_sat(olive, new_hire, owner):
    draft = draft_exam(new_hire, owner=owner)
    assert olive.all("exams/") == []
    problem(olive.get(f"exams/{draft.pk}/"), 404)
    assert "no signed exam" in problem(olive.post("attempts/", {"agent": new_hire.pk}), 409)


def test_a_retake_from_start_to_verdict(busy_office, olive, owner):
    ivy = busy_office.agent
    assert "needs a change" in problem(olive.post("attempts/", {"agent": ivy.pk}), 409)
    instruct(ivy, "Take care.", by=owner)

    started = olive.post("attempts/", {"agent": ivy.pk})
    assert (started.status_code, olive.read(started["Location"])["verdict"]) == (202, None)
    assert olive.post("attempts/", {"agent": ivy.pk}).json() == started.json()

    Attempt.objects.filter(state="sitting").update(state="held")
    assert olive.post(started["Location"] + "resume/").json()["state"] == "sitting"
    cast.settle()
    retake, first = olive.all("attempts/", agent=ivy.pk, state="passed")
    assert retake["verdict"] == {"passed": True, "right": retake["cases"], "vetoes": 0}
    assert retake["cases"] > first["cases"]
    assert olive.read(f"exams/{retake['exam']}/")["signed_by"]["name"] == "Ravi Shah"
    assert olive.read(f"agents/{ivy.pk}/")["working_job_file"] == first["job_file"]


def test_nothing_that_a_token_can_read_holds_an_answer(busy_office, olive):
    paper = busy_office.attempt.exam.paper
    questions = [question for case in paper.every_case for question in case.questions]
    secrets = {value for question in questions if (value := question.answer.get("gross"))}
    assert len(secrets) > len(paper.cases) // 2

    for operation in operations():
        if operation.method == "GET" and operation.answer["shape"]:
            read = olive.all if operation.answer["is_page"] else olive.read
            said = json.dumps(read(address_of(operation, busy_office.ids)))
            assert not [secret for secret in secrets if re.search(rf"(?<![\d:]){re.escape(secret)}", said)]
