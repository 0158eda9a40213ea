import json

import pytest
from django.urls import reverse

from agents.llm.connections import default_connection
from api.mcp import tools
from api.mcp.callers import TurnedAwayError, identify
from exams.standing import Stage, standing_of
from hiring.drafts import accepting, questions, starting, turns
from hiring.models import Draft
from hiring.understanding.own_agent import THE_WAY
from office.models import Token
from tests import cast
from tests.api.mcp.scene import invoice, request_of

PROGRAM = {"name": "Ledger bot", "version": "1.0"}
TOKEN = {"name": "Server", "days": 30, "password": cast.PASSWORD}


def test_an_owner_finds_the_way_and_hires_through_the_same_chat(owner, model_connection, browse):
    olive, way = browse(owner), reverse("hire_elsewhere")
    assert way in olive.get(reverse("hire"), follow=True).text
    assert way in olive.get(reverse("models")).text
    assert 'value="Ledger bot"' in olive.post(way, PROGRAM | {"version": " "}).text

    chat = olive.post(way, PROGRAM).url
    draft = Draft.objects.get(pk=chat.strip("/").split("/")[-1])
    turns.say(draft, "Go through my supplier invoices and list them for the VAT return.", by=owner)
    cast.settle()
    draft.refresh_from_db()
    while question := questions.next_question(draft.sketch):
        turns.tap(draft, next(iter(question.answers)), answering=question.key, by=owner)
        draft.refresh_from_db()
    assert "Staffroom cannot limit" in olive.get(chat).text
    agent = accepting.accept(draft, step=draft.step, by=owner)

    assert agent.latest.connection.label == "Ledger bot, version 1.0, which runs elsewhere"
    assert default_connection() == model_connection
    assert "Ledger bot" not in olive.get(reverse("models")).text
    assert reverse("agent_elsewhere", args=[agent.pk]) in olive.get(agent.get_absolute_url()).text


@pytest.mark.parametrize(
    ("said", "is_shown_the_way", "is_a_job"),
    [
        ("I already have an agent built with LangGraph", True, False),
        ("Can I use my own agent?", True, False),
        ("We have an existing bot, written in pydantic-ai. It reads supplier invoices.", True, True),
        ("I have an agent who sends me rent statements. List each statement.", False, True),
    ],
)
def test_the_chat_shows_the_way_too(owner, model_connection, said, is_shown_the_way, is_a_job):
    draft = starting.start_hire(by=owner)
    turns.say(draft, said, by=owner)
    cast.settle()
    draft.refresh_from_db()
    assert (THE_WAY in draft.turns.get().remarks, bool(draft.sketch.job)) == (is_shown_the_way, is_a_job)


def test_a_token_is_shown_once_in_settings_that_work_until_it_is_revoked(otto, owner, browse):
    olive, page = browse(owner), reverse("agent_elsewhere", args=[otto.agent.pk])
    assert "secret" not in olive.post(page, TOKEN | {"password": "wrong"}).context

    made = olive.post(page, TOKEN)

    server = json.loads(made.context["settings"])["mcpServers"]["staffroom"]
    headers = {"host": "localhost", "authorization": server["headers"]["Authorization"]}
    assert server["url"].endswith("/mcp")
    assert "no-store" in made["Cache-Control"]
    assert identify(headers).agent == otto.agent
    assert made.context["secret"] not in olive.get(page).text
    assert "has a token of that name" in olive.post(page, TOKEN).text

    olive.post(reverse("revoke_agent_token", args=[Token.objects.get(name="Server").pk]))
    with pytest.raises(TurnedAwayError):
        identify(headers)


def test_only_an_owner_may_and_only_for_an_agent_that_runs_elsewhere(otto, ivy, owner, reviewer, browse):
    pages = [reverse(name, args=[otto.agent.pk]) for name in ("agent_elsewhere", "elsewhere_version")]
    pages += [reverse("hire_elsewhere"), reverse("revoke_agent_token", args=[otto.token.pk])]
    assert {browse(reviewer).post(page, TOKEN | PROGRAM).status_code for page in pages} == {403}
    assert browse(owner).post(reverse("agent_elsewhere", args=[ivy.pk]), TOKEN).status_code == 404


def test_his_pass_is_marked_wherever_it_is_shown_and_a_new_version_needs_another(hire_otto, owner, browse):
    otto, olive = hire_otto(), browse(owner)
    attempt = otto.is_set_an_exam()
    assert "Waiting for it to come" in olive.get(attempt.get_absolute_url()).text
    otto.sits(attempt)

    pages = [attempt.get_absolute_url(), reverse("job_file", args=[otto.agent.pk]), reverse("ledger")]
    for page in pages:
        assert "answered elsewhere" in olive.get(page).text.lower(), page
    own = olive.get(otto.agent.get_absolute_url()).text
    for words in (
        "Passed the exam, answered elsewhere",
        "Passed, answered elsewhere",
        "cases, answered elsewhere",
    ):
        assert words in own

    changed = reverse("elsewhere_version", args=[otto.agent.pk])
    assert "names that version already" in olive.post(changed, PROGRAM).text
    olive.post(changed, PROGRAM | {"version": "1.1"})
    assert standing_of(otto.agent).stage is Stage.RETAKE


def test_his_work_and_requests_open_and_say_how_they_stand(otto, owner, browse):
    olive = browse(owner)
    own = request_of(otto("save_file", name="a.txt", text="Hello"))
    assert "a.txt" in olive.get(own.get_absolute_url()).text
    assert "Nobody handed this over" in olive.get(reverse("work_detail", args=[own.work])).text

    work = cast.give(otto.agent, [invoice()], by=owner)
    assert "when it next comes for work" in olive.get(work.get_absolute_url()).text
    otto("take_work")
    assert "cannot see what was said" in olive.get(work.runs.get().get_absolute_url()).text


def test_llms_txt_needs_no_sign_in_and_says_nothing_of_the_office(otto, client):
    page = client.get("/llms.txt")
    assert (page.status_code, page["Content-Type"]) == (200, "text/plain; charset=utf-8")
    assert all(f"`{name}`" in page.text for name in tools._ROUTINE)
    assert "Hartley" not in page.text
    assert "Otto" not in page.text
