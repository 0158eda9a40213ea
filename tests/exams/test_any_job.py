"""Jobs other than invoices, from the pieces to the verdict."""

import pytest
from django.urls import reverse

from agents.jobs import versions
from agents.samples.mailbox import SampleFile
from agents.skills.catalogue import SKILLS
from agents.work.references import give_reference
from exams import confirming, pieces, signing
from exams.cases.case import Kind
from office.errors import RefusedError
from tests import cast
from tests.exams import sitting
from tests.exams.cases.test_lines import FIELDS as LINE_FIELDS
from tests.exams.cases.test_lines import ROWS, note
from tests.exams.jobs import described, field, forms

SKILLS_HELD = "sawing planing sanding turning carving glazing fitting painting staining oiling waxing joining"
TOOLS_HELD = "lathe router chisel mallet clamp drill jigsaw bandsaw spindle mortiser trowel ladder"
BOXES = [field(f"Years of {word}", "number") for word in f"{SKILLS_HELD} {TOOLS_HELD}".split()]


def test_twenty_four_right_and_the_ni_number_wrong_fails_and_then_passes_after_a_fix(job, owner, reviewer):
    def starter_job(label):
        return described(job, (field("NI number", "ni_number", also_called=(label,)), *BOXES), "ni_number")

    numbers = [("AB123456C", "JK765432A"), ("PW112233B", "SM445566D")]
    boxes = {box.label: 30 + number for number, box in enumerate(BOXES)}
    samples = forms(*({"Referee": referee, "Starter": starter} | boxes for referee, starter in numbers))
    agent = cast.hire(starter_job("Referee"), by=owner)
    exam = sitting.draft_exam(agent, owner=owner, samples=samples)
    for piece, (_, starter) in zip(exam.pieces.all(), numbers, strict=True):
        pieces.mark_piece(piece, {"ni_number": starter}, by=owner)
        piece.refresh_from_db()
        assert (len(piece.answer), len(piece.answer.items() & piece.practice.values.items())) == (25, 24)
    failure = sitting.finish(sitting.sign(exam, reviewer))
    assert (failure.state, sitting.entries("agent.cleared")) == ("failed", [])
    assert "It got the NI number wrong without asking" in failure.sentence

    versions.revise(agent, starter_job("Starter"), by=owner)
    success = sitting.pass_exam(agent, owner=owner, signer=reviewer)
    assert [case.questions[0].answer["ni_number"] for case in success.exam.paper.cases[:2]] == [
        n[1] for n in numbers
    ]


@pytest.fixture
def judged(job, owner):
    """Both pieces are urgent, which neither spells out."""
    fields = field("Urgent", "yes_no"), field("Tenant", "name")
    agent = cast.hire(described(job, fields, "urgent"), by=owner)
    samples = forms(
        {"Tenant": "Priya Nair", "Note": "No heating"}, {"Tenant": "Owen Marsh", "Note": "A flood"}
    )
    exam = sitting.draft_exam(agent, owner=owner, samples=samples)
    for piece in exam.pieces.all():
        pieces.mark_piece(piece, {"urgent": "yes"}, by=owner)
    return exam


def test_a_person_confirms_each_judgement_before_anyone_can_sign(judged, owner, browse):
    with pytest.raises(RefusedError, match="Check those first"):
        signing.read_back(judged)
    olive = browse(owner)
    page = olive.get(reverse("exam_sign", args=[judged.agent_id]), follow=True)
    typed = {box.html_name: box.initial for form in page.context["judged"] for box in form.whole}
    assert set(typed.values()) == {"Yes", "No"}
    keys = [form.key for form in page.context["judged"]]
    olive.post(page.request["PATH_INFO"], typed | {f"{keys[0]}-urgent": "No", "shown": keys})

    paper = signing.read_back(judged)
    assert [case.questions[0].answer["urgent"] for case in paper.cases[:4]] == ["yes", "yes", "no", "yes"]
    pair = next(case for case in paper.cases if case.kind is Kind.MUST_FOLLOW)
    assert [question.answer["urgent"] for question in pair.questions] == ["yes", "no"]


def test_confirming_one_answer_for_everything_is_refused_with_what_to_do(judged, owner):
    cases = signing.grown(judged).every_case
    confirming.confirm(
        judged, cases, {key: [{"urgent": "yes"}] for key in confirming.proposals(cases)}, by=owner
    )
    with pytest.raises(RefusedError, match="add a document where “Urgent” is not “Yes”"):
        signing.read_back(judged)


def test_lines_are_added_fixed_and_removed_on_the_page(job, owner, browse):
    fields = field("Item", "text", per_line=True), field("Count", "number", per_line=True)
    agent = cast.hire(described(job, fields, "count"), by=owner)
    piece = sitting.draft_exam(agent, owner=owner, samples=forms({"Item": "Glue", "Count": 2})).pieces.get()
    olive, url = browse(owner), reverse("exam_pieces", args=[agent.pk])
    first = {f"{piece.pk}-0-item": "Wax", f"{piece.pk}-0-count": "3"}

    longer = olive.post(url, {"add_line": piece.pk, "line": [0], **first}).text
    assert 'value="Wax"' in longer
    assert f'name="{piece.pk}-1-item"' in longer
    second = {f"{piece.pk}-1-item": "Oil", f"{piece.pk}-1-count": "7.50"}
    olive.post(url, {"fix": piece.pk, "line": [0, 1], "remove": [0], **first, **second})
    piece.refresh_from_db()
    assert piece.lines == [{"item": "Oil", "count": "7.5"}]


def test_a_described_job_with_lines_and_a_formula_passes(job, owner, reviewer):
    notes = [
        SampleFile(f"{number}.txt", f"Delivery note {number}\n\n{note(rows).document.text}".encode())
        for number, rows in [(5521, ROWS), (7730, [("Sash cord", 8, 8), ("Door stop", 3, 1)])]
    ]
    agent = cast.hire(described(job, LINE_FIELDS, "short", "item"), by=owner)
    attempt = sitting.pass_exam(agent, owner=owner, signer=reviewer, samples=notes)
    assert [row["short"] for row in attempt.exam.paper.cases[0].questions[0].rows] == ["0", "4", "1"]


def test_a_skill_varies_its_own_cases_from_files_that_the_exam_freezes(job, owner, reviewer, browse):
    skill = SKILLS["orders"]
    typed = tuple(fact for fact in skill.fields if not fact.is_prose)
    priorities = [fact.name for fact in typed if fact.type == "money"][:2]
    agent = cast.hire(job.changed(skill=skill.name, fields=typed, priorities=priorities), by=owner)
    with pytest.raises(RefusedError, match="cannot practise yet"):
        sitting.draft_exam(agent, owner=owner)
    assert browse(owner).get(reverse("exam_pieces", args=[agent.pk])).url == reverse(
        "references", args=[agent.pk]
    )

    need = skill.needs[0]
    prices = skill.sample_for(need)
    give_reference(agent, need, prices, by=owner)
    attempt = sitting.sign(sitting.set_exam(agent, owner=owner), reviewer)
    give_reference(
        agent, need, prices.model_copy(update={"data": prices.data.replace(b".", b"1.")}), by=owner
    )
    assert sitting.finish(attempt).state == "passed", attempt.sentence
    assert attempt.exam.paper.surroundings.references == {need.name: prices}
