from functools import reduce

import pytest
from django.urls import reverse
from pydantic import ValidationError

from agents.servers.arguments import input_for
from agents.servers.definitions import Definition
from probation.models import Request
from tests.api.outside_tools.servers import TEXT, connect, tool

LINE = {"type": "object", "properties": {"item": TEXT, "unitPrice": {"type": "number", "minimum": 0}}}
INVOICE = tool(
    "invoice",
    required=["customer"],
    customer={"type": "string", "pattern": "^(?!-)(\\w+ ?)+$"},
    lines={"type": "array", "items": LINE},
    tags={"type": "array", "items": TEXT},
    notes=TEXT,
    draft={"type": "boolean"},
    terms={"enum": ["week", "month"]},
    days={"anyOf": [{"type": "integer"}, {"type": "null"}]},
    extra={"type": "object"},
)
ASKED = {
    "customer": "Oakyard",
    "lines": [{"item": "hinges", "unitPrice": 2.5}, {"item": " <b>screws</b>", "unitPrice": 0}],
    "tags": ["urgent"],
    "notes": "\nOne\r\ntwo\u202e",
    "draft": False,
    "extra": {"a.b@c": None},
}
Input = input_for(Definition.of(INVOICE))


def test_arguments_come_back_exactly_whatever_they_are_called():
    given = ASKED | {"model_dump": 1, "_private": 2, "shape": 3, "tool": 4}

    assert Input.model_validate(given).model_dump(mode="json") == given
    assert Input.model_json_schema() == INVOICE["inputSchema"]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"lines": [{"unitPrice": "3"}]}, "Lines 1: Unit price: it is not of type"),
        ({"customer": "a" * 60 + "!"}, "Customer: "),  # a pattern that would run for ever in `re`
        ({"days": 2**53}, "cannot be recorded exactly"),
        ({"extra": {"a": float("nan")}}, "cannot be recorded exactly"),
        ({"days": 1e16}, "cannot be recorded exactly"),
        ({"notes": "\ud800"}, "cannot be recorded exactly"),
        ({"notes": "a" * 200_000}, "200 KB"),
        ({"tags": [""] * 2_001}, "2,000 values"),
        ({"extra": reduce(lambda inner, _: {"a": inner}, range(13), 1)}, "nested"),
        ({"extra": reduce(lambda inner, _: {"a": inner}, range(5_000), 1)}, "nested"),
    ],
)
def test_what_does_not_fit_is_refused_plainly(given, why):
    with pytest.raises(ValidationError) as refusal:
        Input.model_validate({"customer": "Oakyard"} | given)

    assert why in refusal.value.errors()[0]["msg"]


@pytest.fixture
def asked(shop, owner, caller_with):
    shop.tools = {"invoice": INVOICE}
    invoice = connect(shop, signed={"invoice": (["changes"], ())}, by=owner)["invoice"]
    return caller_with(invoice).asks(invoice, **ASKED)


def edit(client, asked, changes):
    """Post the form as a browser would, with the boxes that have these labels changed."""
    url = reverse("edit_request", args=[asked.pk])
    form = client.get(url).context["form"]
    typed = {box.name: changes.pop(box.label, "" if box.initial is None else box.initial) for box in form}
    assert not changes
    typed = {name: str(text).replace("\r\n", "\n").replace("\n", "\r\n") for name, text in typed.items()}
    return client.post(url, typed | {"digest": asked.digest})


def test_every_value_is_shown_however_deep(asked, owner, browse):
    page = browse(owner).get(asked.get_absolute_url())

    lines = dict(page.context["payload"].lines)
    assert (lines["Lines 2: Unit price"], lines["Draft"], lines["Extra: “a.b@c”"]) == ("0", "No", "")
    assert "&lt;b&gt;screws" in page.text
    assert "two⟦U+202E⟧" in page.text


def test_saving_an_untouched_form_is_a_plain_approval(asked, owner, browse):
    edit(browse(owner), asked, {})

    asked.refresh_from_db()
    assert asked.state == "approved"


def test_an_edit_changes_adds_and_removes_values_and_keeps_the_rest_exactly(asked, owner, browse):
    changes = {"Lines 1: Unit price": "3.10", "Lines 1: Item": "", "Tags": "a\n\n b", "Draft": "Yes"}
    edit(browse(owner), asked, changes | {"Terms": "month", "Days": "30"})

    assert Request.objects.get(replaces=asked, state="approved").arguments == ASKED | {
        "lines": [{"unitPrice": 3.1}, ASKED["lines"][1]],
        "tags": ["a", "b"],
        "draft": True,
        "terms": "month",
        "days": 30,
    }


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"Lines 1: Unit price": "-1"}, "less than the minimum of 0"),
        ({"Lines 1: Unit price": "1e20"}, "cannot be recorded exactly"),
        ({"Lines 1: Unit price": "1e999"}, "Nothing has been approved"),
        ({"Days": "1.5"}, "Days: "),
        ({"Customer": ""}, "Customer: "),
    ],
)
def test_an_edit_that_does_not_fit_the_schema_approves_nothing(asked, owner, browse, changes, why):
    assert why in edit(browse(owner), asked, changes).text

    asked.refresh_from_db()
    assert asked.state == "waiting"
