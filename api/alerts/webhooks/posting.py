"""Posting to a webhook's address. Nothing here tries anything twice."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import httpx2
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from api.alerts import networks
from api.alerts.models import Delivery, Webhook
from api.alerts.webhooks import signing
from office import secrets
from office.errors import RefusedError

# In seconds.
DEADLINE = 15  # for the whole exchange, however slowly the answer drips
TO_CONNECT = 5  # to each of the host's addresses

_HOST = re.compile(r"[\w.:-]{1,253}")
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Staffroom"}


@dataclass(frozen=True)
class Answer:
    failure: str = ""
    status: int | None = None  # None if nothing answered
    retry_after: timedelta = timedelta()


@dataclass(frozen=True)
class Target:
    """The addresses that were checked are the ones connected to, whatever the name means by then."""

    url: httpx2.URL
    addresses: list[networks.Address]


def target_of(address: str) -> Target:
    try:
        url = httpx2.URL(address)
        is_whole = (
            url.scheme in ("http", "https") and _HOST.fullmatch(url.host) and 0 <= (url.port or 0) < 2**16
        )
    except (httpx2.InvalidURL, UnicodeError):
        is_whole = False
    if not is_whole:
        raise RefusedError("Give a whole address, starting with https://.")
    if url.userinfo:
        raise RefusedError("Leave the user name and password out. The signature shows who is sending.")
    allowed = list(filter(networks.is_allowed, networks.look_up(url.raw_host.decode())))
    if not allowed:
        raise RefusedError(networks.PRIVATE)
    if url.scheme == "http" and not all(map(networks.is_named, allowed)):
        raise RefusedError("Use an address that starts with https://, or others could read what is sent.")
    return Target(url, allowed)


def post(webhook: Webhook, deliveries: Sequence[Delivery]) -> list[Answer]:
    """All at once, so that none waits for another."""
    try:
        target, signers = target_of(secrets.decrypt(webhook.encrypted_address)), signing.secrets_of(webhook)
    except RefusedError as refusal:
        return [Answer(str(refusal))] * len(deliveries)

    async def post_all() -> list[Answer]:
        # A bare transport follows no redirect, uses no proxy, keeps no cookie and logs no address.
        async with httpx2.AsyncHTTPTransport() as transport:
            return await asyncio.gather(*(_post(transport, target, each, signers) for each in deliveries))

    return asyncio.run(post_all())


async def _post(
    transport: httpx2.AsyncHTTPTransport, target: Target, delivery: Delivery, signers: Sequence[str]
) -> Answer:
    headers = _HEADERS | signing.headers(delivery, signers) | {"Host": target.url.netloc.decode()}
    extensions = {"sni_hostname": target.url.raw_host.decode(), "timeout": {"connect": TO_CONNECT}}
    unreached = "It could not be reached."
    try:
        async with asyncio.timeout(DEADLINE):
            for address in target.addresses:
                url = target.url.copy_with(host=str(address))
                request = httpx2.Request(
                    "POST", url, headers=headers, content=delivery.body, extensions=extensions
                )
                try:
                    response = await transport.handle_async_request(request)
                except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                    if "CERTIFICATE_VERIFY_FAILED" in str(error):
                        unreached = "It could not prove who it is, so it was told nothing."
                    continue
                await response.aclose()  # unread, so its size does not matter
                return _answer(response)
    except TimeoutError:
        return Answer(f"It did not answer within {DEADLINE} seconds.")
    except (httpx2.TransportError, OSError):
        return Answer("It hung up, or gave an answer that made no sense.")
    return Answer(unreached)


def _answer(response: httpx2.Response) -> Answer:
    if response.is_success:
        return Answer(status=response.status_code)
    asked, wait = response.headers.get("Retry-After", ""), timedelta()
    with suppress(ValueError, OverflowError):
        at = parse_http_date_safe(asked)
        wait = timedelta(seconds=at - timezone.now().timestamp() if at else int(asked))
    return Answer(networks.explain(response.status_code), response.status_code, wait)
