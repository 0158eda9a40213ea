import json
import threading
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from agents.costs import pricing
from agents.llm import connections
from agents.llm.providers import ADDRESSES, Provider
from agents.models import Connection, Listing
from office import tasks
from tests.model_server import ModelServer

LIST = [
    {"id": "openai/gpt-4o", "pricing": {"prompt": "0.0000025", "completion": "0.00001"}},
    {"id": "dearer/gpt-4o", "pricing": {"prompt": "0.000003", "completion": "0.00001"}},
    {"id": "openrouter/auto", "pricing": {"prompt": "-1", "completion": "-1"}},
]


@pytest.fixture
def open_router(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            self.send_response(200)
            self.end_headers()
            self.wfile.write(server.answer)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer = 0, json.dumps({"data": LIST}).encode()
        monkeypatch.setitem(ADDRESSES, Provider.OPENROUTER, f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def gpt(owner):
    return Connection.objects.create(provider="openai", name="gpt-4o", address=ADDRESSES[Provider.OPENAI])


def save(client, connection, **typed):
    client.post(f"/settings/costs/prices/{connection.pk}/", typed)
    tasks.run_due()
    return client.get("/settings/costs/").text


@pytest.mark.parametrize(
    ("listed_as", "said"),
    [
        ("openai/gpt-4o", "OpenRouter’s list agreed"),
        ("dearer/gpt-4o", "it asked $3.00 to read and $10.00 to write"),
        ("openrouter/auto", "has no price for “openrouter/auto”"),
        ("gpt-4o", "has no price for “gpt-4o”"),
    ],
)
def test_the_check_goes_by_the_exact_id_and_changes_no_price(
    gpt, open_router, owner, browse, listed_as, said
):
    assert said in save(browse(owner), gpt, listed_as=listed_as)
    assert pricing.rates_of(Connection.objects.get(pk=gpt.pk)) == (Decimal("2.5"), 10)


def test_openrouter_is_asked_only_once_an_id_is_given_and_then_once_a_day(gpt, open_router, owner, browse):
    for typed in ({}, {"listed_as": "openai/gpt-4o"}):
        save(browse(owner), gpt, **typed)
        pricing.compare_when_due()
        tasks.run_due()
        assert open_router.asked == len(typed)


def test_a_list_that_cannot_be_read_is_reported(gpt, open_router, owner, browse):
    open_router.answer = b"<html>"

    assert "could not be fetched" in save(browse(owner), gpt, listed_as="openai/gpt-4o")
    assert Listing.objects.get().price_in is None


def test_an_owners_own_price_is_used_where_none_is_listed(owner, browse):
    with ModelServer() as server:
        own = connections.connect(Provider.COMPATIBLE, server.model, server.url, server.key, by=owner)
        assert connections.open_model(own).complete(connections.TRIAL).cost is None
        assert "Its price is unknown" in save(browse(owner), own, price_in="1000")

        save(browse(owner), own, price_in="1000", price_out="0")
        own.refresh_from_db()
        reply = connections.open_model(own).complete(connections.TRIAL)

    assert reply.cost == Decimal(reply.tokens_in) / 1000 > 0
