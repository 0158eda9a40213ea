import json
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import StrEnum
from hashlib import sha256
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
import rfc8785
from django.db.transaction import TransactionManagementError
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ledger.entries import record
from ledger.entry_format import EntryFormatError, canonical, details_match, parse
from ledger.models import Detail, Entry

pytestmark = pytest.mark.django_db

PERSON = UUID(int=1)
AT = datetime(2026, 7, 1, 10, 0, 0, 5, ZoneInfo("Europe/London"))


class Answer(StrEnum):
    WAIT = "wait"


def test_the_stored_format_is_fixed():
    record("approved", actor=PERSON, facts={"b": 1.0, "a": True}, details={"name": "Zoë"}, at=AT)

    entry = Entry.objects.get()
    assert entry.detail.body == '{"name":"Zoë"}'.encode()
    commitment = sha256(entry.detail.salt + entry.detail.body).hexdigest()
    assert entry.body.decode() == (
        f'{{"actor":"{PERSON}","agent":null,"at":"2026-07-01T09:00:00.000005Z","details":"{commitment}",'
        '"facts":{"a":true,"b":1},"kind":"approved","subject":null,"v":1}'
    )


def test_the_columns_agree_with_the_body():
    record(Answer.WAIT, actor=PERSON, agent=UUID(int=2), subject=UUID(int=3), facts={"n": 1})

    entry = Entry.objects.get()
    for name in ("kind", "at", "actor", "agent", "subject", "facts"):
        assert getattr(entry, name) == getattr(parse(entry.body), name)
    assert entry.details == {}


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        (PERSON, str(PERSON)),
        (Decimal("10.50"), "10.50"),
        (date(2026, 7, 1), "2026-07-01"),
        (datetime(2026, 7, 1, tzinfo=UTC), "2026-07-01T00:00:00+00:00"),
        ((Answer.WAIT, {PERSON: None}), ["wait", {str(PERSON): None}]),
        ("nul \0 and\nnewline", "nul \0 and\nnewline"),
        ({"\udc00": "half \ud83d"}, {"\\udc00": "half \\ud83d"}),
        ([2**53 - 1, -(2**53), float("nan")], [2**53 - 1, "-9007199254740992", "nan"]),
    ],
)
def test_values_become_json(value, kept):
    record("noted", facts={"value": value}, details={"value": value})

    entry = Entry.objects.get()
    assert entry.facts == entry.details == parse(entry.body).facts == {"value": kept}
    assert b"\n" not in entry.body + entry.detail.body


def test_what_cannot_be_kept_is_refused_before_anything_is_written():
    with pytest.raises(TypeError, match="type set"):
        record("noted", details={"value": {1}})
    with pytest.raises(ValueError, match="time zone"):
        record("noted", at=AT.replace(tzinfo=None))
    assert not Entry.objects.exists()


def test_an_entry_needs_a_transaction(committed_db):
    with pytest.raises(TransactionManagementError):
        record("noted")


def test_details_match_only_their_own_entry():
    for _ in range(2):
        record("noted", details={"name": "Ann"})
    entry, twin = Entry.objects.all()
    said, salt, body = parse(entry.body), entry.detail.salt, entry.detail.body

    assert details_match(said, salt, body)
    assert not details_match(parse(twin.body), salt, body)
    assert not details_match(said, salt, body.replace(b"Ann", b"Bob"))
    assert not details_match(said, salt + body[:1], body[1:])


def test_erased_details_leave_no_trace_in_the_entry():
    record("noted", details={"name": "Ann"})
    Detail.objects.all().delete()

    entry = Entry.objects.get()
    assert entry.details is None
    assert b"Ann" not in entry.body


@pytest.mark.parametrize(
    "change", [{"v": 2}, {"at": "2026-07-01T09:00:00"}, {"actor": "Ann"}, {"facts": []}, {"extra": 1}]
)
def test_parsing_names_the_field_at_fault(change):
    record("noted")
    body = json.dumps(json.loads(Entry.objects.get().body) | change).encode()
    with pytest.raises(EntryFormatError, match=rf"\({next(iter(change))}: "):
        parse(body)


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b"{}", pytest.param(b"[" * 100_000, id="deep")])
def test_parsing_refuses_other_bytes(body):
    with pytest.raises(EntryFormatError):
        parse(body)


_scalars = st.none() | st.booleans() | st.text() | st.integers(1 - 2**53, 2**53 - 1)
_floats = st.floats(allow_nan=False, allow_infinity=False)


@settings(derandomize=True)
@given(st.recursive(_scalars | _floats, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner)))
@example({"\U0001f600": 1e21, "\ufb33": -0.0, "\x7f\x1f\u2028": 1e-7})  # UTF-16 orders these its own way
def test_the_bytes_are_those_of_an_independent_rfc_8785_writer(value):
    assert canonical(value) == rfc8785.dumps(value)
