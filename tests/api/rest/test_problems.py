from uuid import UUID

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client

from agents.models import Work
from tests.api.rest.calling import V1, problem


@pytest.mark.parametrize(
    "address", ["/api/", "/api/v2/agents/", "agents/7/", f"agents/{UUID(int=7)}/", "entries/0/"]
)
def test_an_unknown_address(olive, address):
    problem(olive.get(address), 404)


def test_an_unknown_address_with_no_token(client, db):
    problem(client.post(V1 + "requests/1/approve/"), 404)


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"])
@pytest.mark.parametrize("address", ["requests/", "schema/"])
def test_a_wrong_method(olive, method, address):
    problem(answer := olive.client.generic(method, V1 + address), 405)
    assert answer["Allow"] == "GET, HEAD"


def test_a_missing_slash_is_sent_on_with_its_method_and_body(olive):
    answer = olive.post("packs", {})
    assert (answer.status_code, answer["Location"]) == (308, V1 + "packs/")


def test_an_unknown_host(olive):
    problem(olive.client.get(V1, headers={"Host": "elsewhere.example"}), 400)


@pytest.mark.parametrize(
    "body", ["{", "[]", "null", '{"first": NaN}', b"\xff", "[" * 100_000], ids=lambda b: str(b)[:9]
)
def test_a_body_that_is_no_json_object(olive, body):
    problem(olive.post("packs/", body), 400)


def test_every_fault_is_named(olive):
    answer = olive.post("work/", {"agent": "Ivy", "text": 7, "note": "\0", "title": "\ud800"})
    problem(answer, 400)
    assert {fault["field"] for fault in answer.json()["faults"]} == {"agent", "text", "title", "note"}


@pytest.mark.parametrize(
    "query", ["sate=waiting", "state=lost", "state=done&state=failed", "agent=", "limit=201"]
)
def test_a_filter_that_cannot_be_used_is_never_ignored(olive, query):
    assert problem(olive.get(f"requests/?{query}"), 400).startswith(query.partition("=")[0])


def test_a_wrong_format(olive):
    answer = olive.client.post(V1 + "packs/", "first=2026-01-01", "application/x-www-form-urlencoded")
    assert problem(answer, 415) == "Send the body as application/json."


def test_a_body_in_chunks(olive):
    problem(olive.client.generic("POST", V1 + "packs/", headers={"Transfer-Encoding": "chunked"}), 411)


def test_too_much_at_once(olive, ivy, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES, settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2, 500
    files = [ContentFile(b"x", "a.txt") for _ in range(3)]

    assert "2 files" in problem(olive.upload("work/", {"agent": ivy.pk, "files": files}), 413)
    assert "500 bytes" in problem(olive.post("work/", {"agent": ivy.pk, "text": "x" * 600}), 413)
    settings.MOST_REQUEST_BYTES = 10
    problem(olive.post("work/", {"agent": ivy.pk, "text": "x"}), 413)
    assert not Work.objects.exists()


def test_a_fault_is_logged_and_tells_the_caller_nothing(olive, caplog):
    def lose_the_table(execute, sql, *others):
        if "audit_pack" in sql:
            raise OSError("disk on fire")
        return execute(sql, *others)

    with connection.execute_wrapper(lose_the_table):
        answer = Client(raise_request_exception=False).get(V1 + "packs/", headers=olive.headers)

    assert "fire" not in problem(answer, 500)
    assert int(answer["Content-Length"]) == len(answer.content)
    assert "disk on fire" in caplog.text


def test_the_site_keeps_its_own_error_pages(client, db):
    assert "There is no such page" in client.get("/apiary/").text
