"""A program with a token."""

from datetime import timedelta

from django.test import Client

from api.rest.problems import MEDIA_TYPE
from api.rest.scopes import Scope
from office import tokens

V1 = "/api/v1/"


class Program:
    def __init__(self, person, scopes=tuple(Scope), **options):
        scopes = [str(scope) for scope in scopes]
        self.token, self.secret = tokens.make(
            "Scanner", life=timedelta(30), by=person, scopes=scopes, **options
        )
        self.headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(headers=self.headers, enforce_csrf_checks=True)

    def get(self, address, **query):
        return self.client.get(_whole(address), query or None)

    def read(self, address, **query):
        answer = self.get(address, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def all(self, address, **query):
        found = (page := self.read(address, **query))["results"]
        while page["next"]:
            found += (page := self.read(page["next"]))["results"]
        return found

    def post(self, address, body="", *, key=None):
        return self.client.post(_whole(address), body, "application/json", headers=_keyed(key))

    def upload(self, address, form, *, key=None):
        return self.client.post(_whole(address), form, headers=_keyed(key))


def problem(answer, status):
    """Checks the shape of an error, and gives what it says."""
    assert (answer.status_code, answer["Content-Type"]) == (status, MEDIA_TYPE), answer.text
    document = answer.json()
    assert document.keys() - {"faults"} == {"type", "title", "status", "detail"}
    assert document["status"] == status
    return document["detail"]


def ids(things):
    return [thing["id"] if isinstance(thing, dict) else str(thing.pk) for thing in things]


def _whole(address):
    return address if address.startswith(("/", "http")) else V1 + address


def _keyed(key):
    return {} if key is None else {"Idempotency-Key": key}
