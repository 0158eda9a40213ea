"""An owner connecting a tool server, checking it, changing its key and disconnecting it."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.db import IntegrityError, transaction

from agents.models import Agent, ToolServer
from agents.servers import programs
from ledger.entries import record
from office import secrets
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from office.people.signatures import digest
from office.tasks import enqueue

MOST_SERVERS = 50
AUTHORIZATION = "Authorization"
UNPROTECTED = (
    "With http://, anyone on the network can read or alter what is sent, the secret key included. "
    "Use https://, or tick the box to accept that."
)

_NOT_FOR_A_KEY = r"host|connection|accept(-.*)?|content-.*|transfer-encoding|mcp-.*|last-event-id"


def connect(
    name: str, address: str, *, secret: str = "", header: str = "", unprotected: bool = False, by: Person
) -> ToolServer:
    """Its tools are listed in the background."""
    require(by, OWNERS)
    origin = origin_of(address)
    if is_exposed(origin) and not unprotected:
        raise RefusedError(UNPROTECTED)
    address = urlsplit(address)._replace(fragment="").geturl()
    server = ToolServer(name=name, origin=origin, encrypted_address=secrets.encrypt(address))
    _set_secret(server, secret, header)
    return _add(server, address, by)


def connect_program(name: str, program: str, *, by: Person) -> ToolServer:
    """`program` is a name in this computer's own file. Nothing that is passed here is ever run."""
    require(by, OWNERS)
    programs.named(program)
    return _add(ToolServer(name=name, program=program), program, by)


@transaction.atomic
def check_now(server: ToolServer, *, by: Person) -> None:
    require(by, OWNERS)
    if ToolServer.objects.filter(pk=server.pk, is_listing=False).update(is_listing=True, found=0):
        enqueue("agents.list_tools", server_id=str(server.pk))


@transaction.atomic
def replace_secret(server: ToolServer, secret: str, header: str = "", *, by: Person) -> None:
    require(by, OWNERS)
    if server.program:
        raise RefusedError(f"A program’s keys are kept in {programs.FILE}.")
    _set_secret(server, secret, header)
    server.is_listing, server.found = True, 0
    server.save(update_fields=["header", "encrypted_secret", "is_listing", "found"])
    record("tool.secret_replaced", actor=by.id, subject=server.pk, details={"name": server.name})
    enqueue("agents.list_tools", server_id=str(server.pk))


def disconnect(server: ToolServer, *, by: Person) -> None:
    """Its address, key and tools are deleted. Agents that name one of those tools stop."""
    from agents.servers import sessions

    with transaction.atomic():
        require(by, OWNERS)
        if ToolServer.objects.filter(pk=server.pk).delete()[0]:
            record("tool.server_disconnected", actor=by.id, subject=server.pk, details={"name": server.name})
    sessions.close(server.key)


def users_of(server: ToolServer) -> list[Agent]:
    named = Agent.objects.filter(employee__dismissed=False, versions__text__contains=f'_{server.key}"')
    tools = set(server.tools.values_list("name", flat=True))
    agents = named.distinct().select_related("employee", "working")
    return [agent for agent in agents if tools.intersection(agent.current.job.tools)]


def origin_of(address: str) -> str:
    """All of an address that is shown again. Some hold a key further on."""
    try:
        parts = urlsplit(address)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not (is_web and re.fullmatch(r"[!-~]+", address)):
        raise RefusedError("Give the whole address, starting with https://, with no spaces or accents.")
    if "@" in parts.netloc:
        raise RefusedError("Leave the user name and password out of the address. Give a secret key instead.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def is_exposed(origin: str) -> bool:
    """Plain http that leaves this computer."""
    return origin.startswith("http:") and not is_this_computer(origin)


def is_this_computer(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _set_secret(server: ToolServer, secret: str, header: str) -> None:
    secret, header = secret.strip(), header.strip() or AUTHORIZATION
    if not re.fullmatch(r"[ -~]*", secret):
        raise RefusedError("A secret key is one line, with no accents. Copy it again.")
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,100}", header) or re.fullmatch(_NOT_FOR_A_KEY, header.lower()):
        raise RefusedError("A key cannot be sent under that name. One looks like X-API-Key.")
    if header.lower() == AUTHORIZATION.lower() and secret and " " not in secret:
        secret = f"Bearer {secret}"
    server.header, server.encrypted_secret = (header, secrets.encrypt(secret)) if secret else ("", "")


def _add(server: ToolServer, where: str, by: Person) -> ToolServer:
    server.name = " ".join(server.name.split())
    if not (server.name and server.name.isprintable()):
        raise RefusedError("Give it a name, in ordinary letters.")
    if ToolServer.objects.count() >= MOST_SERVERS:
        raise RefusedError(f"An office can have {MOST_SERVERS} tool servers. Disconnect one first.")
    # The same name and address give the same tools again, so a disconnection can be undone.
    server.identity = digest([server.name.casefold(), where])
    server.key = server.identity[:6]
    try:
        with transaction.atomic():
            server.save(force_insert=True)
            record(
                "tool.server_connected",
                actor=by.id,
                subject=server.pk,
                facts={"program": bool(server.program), "unprotected": is_exposed(server.origin)},
                details={"name": server.name, "where": server.origin or server.program},
            )
            enqueue("agents.list_tools", server_id=str(server.pk))
    except IntegrityError:
        raise RefusedError(f"“{server.name}” is taken by another tool server. Choose another name.") from None
    return server
