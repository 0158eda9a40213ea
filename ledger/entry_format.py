"""The bytes of an entry and of its details. Both are RFC 8785 JSON, so neither holds a newline."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Any, Literal
from uuid import UUID

import orjson
import rfc8785
from pydantic import AwareDatetime, ConfigDict, Field, TypeAdapter, ValidationError, with_config

SALT_BYTES = 32


class EntryFormatError(ValueError):
    """The bytes are not a ledger entry."""


@with_config(ConfigDict(strict=True, extra="forbid"))
@dataclass(slots=True, kw_only=True)
class Record:
    """What an entry says. `details` is only the commitment: the details themselves can be erased."""

    v: Literal[1]
    kind: str
    at: AwareDatetime
    actor: UUID | None
    agent: UUID | None
    subject: UUID | None
    facts: dict[str, Any]
    details: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


_records = TypeAdapter(Record)


def encode(record: Record) -> bytes:
    if record.at.utcoffset() is None:
        raise ValueError("An entry's time needs a time zone.")
    return orjson.dumps(
        {  # in canonical order
            "actor": record.actor,
            "agent": record.agent,
            "at": _timestamp(record.at),
            "details": record.details,
            "facts": _plain(record.facts),
            "kind": _plain(record.kind),
            "subject": record.subject,
            "v": record.v,
        }
    )


def parse(body: bytes) -> Record:
    try:
        return _records.validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(map(str, [*fault["loc"], fault["msg"]]))
        raise EntryFormatError(f"This is not a ledger entry ({cause}).") from error


def commitment(salt: bytes, details: bytes) -> str:
    """Binds an entry to its details. Once the salt is erased, nobody can confirm a guess at them."""
    return sha256(salt + details).hexdigest()


def details_match(record: Record, salt: bytes, details: bytes) -> bool:
    # With a salt of any other length, bytes could be moved between it and the details unnoticed.
    return len(salt) == SALT_BYTES and commitment(salt, details) == record.details


def canonical(value: object) -> bytes:
    """RFC 8785 JSON, in which ids, dates and numbers that JSON cannot hold exactly are strings."""
    return orjson.dumps(_plain(value))


def _plain(value: object) -> Any:
    """orjson writes strings as RFC 8785 does. The order of keys and the form of a float are settled here."""
    match value:
        case None | True | False:
            return value
        case str():
            # A lone surrogate has no UTF-8 form, so it is spelt out.
            return value if value.isascii() else value.encode(errors="backslashreplace").decode()
        case int():
            return value if abs(value) < 2**53 else str(value)
        case UUID() | Decimal():
            return str(value)
        case dict() | Mapping():
            if {*map(type, value)} == {str} and "".join(value).isascii():
                return {key: _plain(value[key]) for key in sorted(value)}
            items = {str(_plain(key)): _plain(item) for key, item in value.items()}
            return {key: items[key] for key in sorted(items, key=_utf16)}
        case list() | tuple():
            return [_plain(item) for item in value]
        case date():
            return value.isoformat()
        case float():
            return orjson.Fragment(rfc8785.dumps(value)) if math.isfinite(value) else str(value)
    raise TypeError(f"The ledger cannot hold a value of type {type(value).__name__}.")


def _utf16(key: str) -> bytes:
    return key.encode("utf-16-be")


def _timestamp(at: datetime) -> str:
    """Always UTC and always the same width, so that times sort as text."""
    return at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
