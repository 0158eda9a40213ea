"""Having a checkpoint stamped with the time by an RFC 3161 authority, which is sent only its digest."""

import time
from datetime import datetime
from typing import NamedTuple

import httpx2
from cryptography import x509
from rfc3161_client import (
    TimestampRequestBuilder,
    VerificationError,
    VerifierBuilder,
    decode_timestamp_response,
)

PATIENCE = 15  # seconds
MOST_REPLY_BYTES = 100_000


class NotStampedError(Exception):
    """The message says why, in plain words."""


class Stamp(NamedTuple):
    reply: bytes  # as `openssl ts -verify -in` reads it
    at: datetime


def trusted(pem: str) -> list[x509.Certificate]:
    """Raises ValueError if it holds no certificate."""
    return x509.load_pem_x509_certificates(pem.encode())


def stamp(data: bytes, authority: str, certificates: str) -> Stamp:
    """The reply must be signed under `certificates`, and carry this request's own nonce and digest."""
    request = TimestampRequestBuilder().data(data).build()
    reply = _ask(authority, request.as_bytes())
    verifier = VerifierBuilder.from_request(request)
    for certificate in trusted(certificates):
        verifier = verifier.add_root_certificate(certificate)
    try:
        response = decode_timestamp_response(reply)
        if response.status:
            raise NotStampedError("The authority refused to give a stamp.")
        verifier.build().verify_message(response, data)
    except VerificationError:
        raise NotStampedError(
            "The authority’s reply is not for this request, or is not signed under the certificate you gave."
        ) from None
    except ValueError:
        raise NotStampedError("The authority’s reply is not a time stamp. Check its address.") from None
    return Stamp(reply, response.tst_info.gen_time)


def _ask(authority: str, request: bytes) -> bytes:
    headers = {"Content-Type": "application/timestamp-query", "Accept-Encoding": "identity"}
    reply, deadline = b"", time.monotonic() + PATIENCE
    try:
        with httpx2.stream("POST", authority, content=request, headers=headers, timeout=PATIENCE) as response:
            if not response.is_success:
                raise NotStampedError(f"The authority answered with code {response.status_code}.")
            for chunk in response.iter_raw():
                reply += chunk
                if len(reply) > MOST_REPLY_BYTES or time.monotonic() > deadline:
                    raise NotStampedError("The authority’s reply was too long or too slow to be a stamp.")
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise NotStampedError("The authority could not be reached.") from None
    return reply
