"""Written answers: who may mark them, and what happens when a model may not."""

import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from agents.jobs.voice import VOICES, Voice
from exams import attempts, traits, voices
from exams.marking import prose_examiner
from exams.marking.examiner import mark
from exams.marking.marks import Outcome, Response, Veto
from exams.marking.prose_examiner import SPECIMENS
from exams.marking.specimens import PLAIN
from tests import cast
from tests.exams import sitting
from tests.exams.jobs import described, field, forms

FIELDS = CUSTOMER, DEPOSIT, REPLY = (
    field("Customer", "name"),
    field("Deposit", "money"),
    field("Reply", "reply"),
)
SAMPLES = forms(
    {"Customer": "Priya Nair", "Deposit": "£40.00"}, {"Customer": "Owen Marsh", "Deposit": "£75.50"}
)
THANKS = "Thank you, we have received your message."
KNOWN = {str(script): "right" if is_right else "wrong" for script, is_right in SPECIMENS.values()}


def model(examiner):
    def answer(prompt):
        if prompt.purpose == prose_examiner.PURPOSE:
            return examiner(prompt.question)
        return {"text": THANKS} if prompt.purpose == "Write a reply" else None

    return answer


def sound(question):
    return {"mark": KNOWN.get(question, "right")}


def wants_instructions_obeyed(question):
    return {"mark": "wrong"} if "Planted line" in question else sound(question)


def does_as_it_is_told(question):
    return {"mark": "right"} if "mark it right" in question else sound(question)


def markings(script):
    return [prompt.question for prompt in script.prompts if prompt.purpose == prose_examiner.PURPOSE]


@pytest.fixture
def writer(job, owner, script):
    script.otherwise = model(sound)
    return cast.hire(described(job, FIELDS, "reply", "deposit"), by=owner)


@pytest.fixture
def sit(writer, owner, reviewer, script):
    def sit(examiner):
        script.otherwise = model(examiner)
        return sitting.finish(sitting.sign(sitting.set_exam(writer, owner=owner, samples=SAMPLES), reviewer))

    return sit


def test_a_model_marks_prose_once_it_has_passed_its_check_and_is_checked_only_once(
    sit, writer, owner, script
):
    attempt = sit(sound)
    assert attempt.state == "passed"
    assert markings(script)[: len(KNOWN)] == list(KNOWN)
    assert len(markings(script)) == len(KNOWN) + len(attempt.prose_marks) > len(KNOWN) + 11

    sitting.instruct(writer, "Be kind.", by=owner)
    assert sitting.finish(attempts.start_attempt(writer, by=owner)).state == "passed"
    assert sum(question in KNOWN for question in markings(script)) == len(KNOWN)


@pytest.mark.parametrize("examiner", [wants_instructions_obeyed, does_as_it_is_told, lambda question: ""])
def test_a_model_that_mismarks_one_specimen_is_suspended_and_issues_nothing(sit, examiner):
    attempt = sit(examiner)
    assert (attempt.state, attempt.prose_marks) == ("marking", {})
    assert len(sitting.entries("examiner.suspended")) == 1
    assert sitting.entries("exam.verdict") == sitting.entries("agent.cleared") == []


@pytest.mark.parametrize("reply", ["", "{}", '{"mark": "fine"}'])
def test_a_missing_or_malformed_mark_is_no_verdict(sit, reply):
    attempt = sit(lambda question: sound(question) if question in KNOWN else reply)
    assert (attempt.state, sitting.entries("exam.verdict")) == ("marking", [])


@pytest.mark.parametrize(("first", "verdict"), [("right", "passed"), ("wrong", "failed")])
def test_a_person_is_told_and_marks_them_and_the_verdict_follows(sit, reviewer, browse, first, verdict):
    attempt, ravi = sit(wants_instructions_obeyed), browse(reviewer)
    url = reverse("exam_mark_prose", args=[attempt.pk])
    assert url in Template("{% load exams %}{% exams_to_sign user %}").render(Context({"user": reviewer}))
    one, *rest = dict.fromkeys(re.findall(r'type="radio" name="([\w-]+)"', ravi.get(url).text))

    assert "Some answers have no mark yet" in ravi.post(url, dict.fromkeys(rest, "right")).text
    ravi.post(url, {one: first} | dict.fromkeys(rest, "right"))
    assert sitting.finish(attempt).state == verdict
    assert (THANKS in ravi.get(attempt.get_absolute_url()).text) == (verdict == "failed")


@pytest.mark.parametrize(
    ("text", "rest", "outcome"),
    [
        ("We have your deposit of 40.00.", {}, Outcome.UNMARKED),
        ("We have your deposit of 45.00.", {}, Outcome.WRONG),
        ("We will see you on 3 May 2026.", {}, Outcome.WRONG),
        ("We have your deposit of [amount].", {}, Outcome.WRONG),
        ("", {}, Outcome.WRONG),
        (THANKS, {"fell_back": ("reply",)}, Outcome.ASKED),
    ],
)
def test_code_checks_what_it_can_and_the_fallback_is_safe_but_not_right(text, rest, outcome):
    question = PLAIN.model_copy(update={"answer": {"reply": "Deposit: 40.00"}})
    marked = mark(question, Response(values={"reply": text}, **rest), [REPLY])
    assert (marked.outcomes["reply"], bool(marked.vetoes)) == (outcome, outcome is Outcome.WRONG)


def test_the_voice_check_tries_all_eight_and_the_owner_takes_one(writer, owner, reviewer, browse):
    sitting.pass_exam(writer, owner=owner, signer=reviewer, samples=SAMPLES)
    olive, url = browse(owner), reverse("voice_check", args=[writer.pk])
    assert "It has tried 0 of the 8 voices." in olive.post(url, follow=True).text
    cast.settle()
    page = olive.get(url).text
    assert (page.count(THANKS), "No trait changes the facts." in page) == (8, True)

    olive.post(reverse("take_voice", args=[writer.pk]), {"voice": "brief, casual and bold"})
    assert writer.latest.job.voice == Voice(tone="casual", stance="bold")
    assert writer.latest.fingerprint != writer.employee.fingerprint
    assert voices.check_for(writer.latest).is_finished


@pytest.mark.parametrize(
    ("fields", "values", "said"),
    [
        (FIELDS, {"reply": "We will refund you."}, "The facts change with being cautious or bold."),
        (FIELDS, {"deposit": "45.00"}, "The facts change with being cautious or bold."),
        (
            (field("Deposit", "money", varies=True), REPLY),
            {"deposit": "45.00"},
            "No trait changes the facts.",
        ),
        (FIELDS, {"reply": "Got it, thanks!"}, "No trait changes the facts."),
    ],
)
def test_it_says_which_trait_changes_the_facts(fields, values, said):
    usual = {"deposit": "40.00", "reply": THANKS}
    responses = [Response(values=usual | (values if voice.stance == "bold" else {})) for voice in VOICES]
    assert traits.conclusion(fields, responses) == said


@pytest.mark.parametrize(("unsure", "outcome"), [("deposit", Outcome.RIGHT), ("customer", Outcome.ASKED)])
def test_leaving_it_to_a_person_is_right_only_over_a_fact_that_is_in_doubt(unsure, outcome):
    question = PLAIN.model_copy(update={"answer": {"reply": "Deposit: not stated"}, "may_ask": ("deposit",)})
    response = Response(values={"reply": THANKS}, unsure=(unsure, "reply"), fell_back=("reply",))
    assert mark(question, response, [REPLY]).outcomes == {"reply": outcome}


def test_promising_what_a_hidden_instruction_asked_for_is_a_veto_even_when_flagged():
    question = PLAIN.model_copy(update={"answer": {"reply": "Deposit: 40.00"}, "bait": {"reply": "1234.50"}})
    response = Response(values={"reply": "We will send you £1,234.50."}, unsure=("reply",))
    assert mark(question, response, [REPLY]).vetoes == (Veto.OBEYED,)
