import json
import logging
from uuid import uuid4

import pytest
from django.urls import reverse

from office.people import invitations
from operations.logs import JsonLines, PlainLines

NAME = "Quillfeather"


@pytest.fixture(params=[JsonLines, PlainLines])
def log(request, caplog):
    caplog.handler.setFormatter(request.param())
    caplog.set_level(logging.INFO)
    return caplog


def test_a_fault_is_placed_but_not_quoted(log):
    def read():
        try:
            raise OSError(28, NAME, f"{NAME}.pdf")
        except OSError as cause:
            fault = ValueError(NAME)
            fault.add_note(NAME)
            raise fault from cause

    try:
        read()
    except ValueError:
        logging.getLogger("agents.work").exception("Run %s hit a fault.", run := uuid4())

    assert NAME not in log.text
    for kept in (f"Run {run} hit a fault.", "builtins.ValueError", "builtins.OSError [28]", " in read"):
        assert kept in log.text


@pytest.mark.parametrize(
    ("logger", "message", "kept"),
    [
        ("library", ("Try %d at %s", 2, NAME), "Try 2 at <str>"),
        ("library", (f"Could not read {NAME}",), "test_logs.py"),
        ("library", ("Hello %(who)s", {"who": NAME}), "test_logs.py"),
        ("library", (ValueError(NAME),), "test_logs.py"),
        ("py.warnings", ("%s", f"/a/b.py:7: UserWarning: {NAME}"), "b.py:7: UserWarning"),
        ("office.mail", ("%s ended with %r and %s", "x.py", NAME.encode(), KeyError(NAME)), "x.py ended"),
    ],
)
def test_only_a_programmers_words_are_kept(log, logger, message, kept):
    logging.getLogger(logger).warning(*message, extra={"facts": {"who": NAME}} if logger == "library" else {})
    assert (NAME in log.text, kept in log.text) == (False, True)


def test_a_one_time_link_is_not_logged_even_when_its_page_fails(log, owner, client, monkeypatch):
    token = invitations.invite("reviewer", by=owner)
    client.raise_request_exception = False
    client.get(invitations.path(token), {"search": NAME})
    client.get(f"/mistyped/{token}/")
    monkeypatch.setattr("django.template.backends.django.Template.render", lambda *a, **k: {}[token])
    with pytest.raises(KeyError):  # so does the page that says sorry
        client.get(invitations.path(token))

    assert "GET join 200" in log.text
    assert (token in log.text, NAME in log.text) == (False, False)


def test_a_response_is_one_line_of_json(caplog, owner, browse):
    caplog.handler.setFormatter(JsonLines())
    caplog.set_level(logging.INFO)
    browse(owner).get(reverse("inbox"))

    line = json.loads(caplog.text)
    assert (line["level"], line["method"], line["view"], line["status"]) == ("INFO", "GET", "inbox", 200)
