import pytest
from django.urls import reverse

from agents.imported.outside import Answers
from agents.jobs.terms import Terms
from agents.servers import connecting
from agents.tools.catalogue import TOOLS
from office import tasks
from office.errors import RefusedError
from tests import cast
from tests.api.outside_tools.servers import classify, connect

MESSAGES = dict.fromkeys(Answers.model_fields, "no") | {"messages": "yes"}


def test_a_tool_is_permanent_until_classified_whatever_it_claims(dot, tools):
    request = dot.asks(tools["mystery"])

    assert (request.state, request.reason, request.is_permanent) == ("waiting", "unclassified", True)


def test_an_owner_signs_for_which_arguments_are_recipients(shop, owner, browse):
    send, client = connect(shop, signed={}, by=owner)["send_message"], browse(owner)
    url = reverse("classify", args=[send.name])
    assert "Which of these say who it writes to?" in client.get(url, MESSAGES).text

    both, one = (MESSAGES | {"recipients": "chosen", "recipient": ticked} for ticked in ([0, 1], [0]))
    page = client.get(url, both)
    assert "To, Cc" in page.text
    signed = {"password": cast.PASSWORD, "shown": page.context["form"].now_shown}
    assert "changed after you opened it" in client.post(url, signed, query_params=one).text
    assert (
        "Recipients are read from: Cc, To." in client.post(url, signed, query_params=both, follow=True).text
    )
    assert TOOLS[send.name].terms.recipients == (("cc",), ("to",))


def test_answers_about_a_tool_that_has_since_changed_cannot_be_signed(tools, shop, owner, browse):
    shop.tools["mystery"]["description"] = "Less harmless."
    connecting.check_now(tools["mystery"].server, by=owner)
    tasks.run_due()

    url = reverse("classify", args=[tools["mystery"].name])
    page = browse(owner).get(url, MESSAGES | {"of": tools["mystery"].identity}, follow=True)

    assert "Read it again before you answer" in page.text


@pytest.mark.parametrize(("yeses", "recipients"), [(["messages"], "bcc"), (["messages", "spends"], "to")])
def test_recipients_must_be_arguments_of_a_tool_that_only_messages(tools, owner, yeses, recipients):
    with pytest.raises(RefusedError):
        classify(tools["send_message"], *yeses, recipients=((recipients,),), by=owner)


@pytest.mark.parametrize(
    ("was", "now", "stops"),
    [("to", "to cc", True), ("to", "", True), ("to cc", "to", False), ("", "to", False)],
)
def test_recipients_are_in_the_fingerprint_and_checking_too_few_stops_work(
    tools, owner, hire_dot, was, now, stops
):
    def sign(names):
        return classify(tools["send_message"], "messages", recipients=tuple(zip(names.split())), by=owner)

    agent = hire_dot(tools=(sign(was).name,))
    sign(now)

    agent.refresh_from_db()
    assert agent.latest.fingerprint != agent.working.fingerprint
    assert bool(agent.fault) == stops


def test_terms_with_no_recipients_are_stored_as_they_always_were():
    stored = '{"tool":"script_a","identity":"b","kind":"message","sends_out":false}'

    assert Terms.model_validate_json(stored).model_dump_json() == stored
