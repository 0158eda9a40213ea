"""Keeping the office's copy of a server's tools in step with what the server says."""

import re
from collections import Counter
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from agents.models import Classification, ListedTool, ToolServer
from agents.servers.arguments import fault_in
from agents.servers.definitions import Definition, in_words
from agents.servers.reach import Reach, TroubleError
from ledger.entries import record
from office.errors import RefusedError
from office.people.signatures import digest
from office.tasks import enqueue, every, task

CHECK_EVERY = timedelta(minutes=15)
GONE = "Its server no longer offers it."
MOST_NAMED = 20  # in an entry


@task("agents.check_server", queue="downloads")  # nobody is waiting for the clock's check
@task("agents.list_tools", queue="files")
def list_tools(server_id: str) -> None:
    """A server that is down keeps its tools, and all that was signed for them."""
    from agents.servers import talking

    this = ToolServer.objects.filter(pk=server_id)
    if not (server := this.first()):
        return
    try:
        take_in(server, talking.list_tools(Reach.of(server), lambda found: this.update(found=found)))
    except (TroubleError, RefusedError) as trouble:
        this.update(trouble=str(trouble), is_listing=False, checked_at=timezone.now())


@every(timedelta(minutes=1))
def check_those_due() -> None:
    due = ToolServer.objects.filter(checked_at__lte=timezone.now() - CHECK_EVERY)
    for server_id in due.values_list("pk", flat=True):
        with transaction.atomic():
            if due.filter(pk=server_id).update(checked_at=timezone.now()):
                enqueue("agents.check_server", server_id=str(server_id))


def take_in(server: ToolServer, listed: list[Definition]) -> None:
    """A tool that differs has a new identity, and so no classification."""
    now = _as_rows(server, listed)
    with transaction.atomic():
        # This also locks the server's row, and finds out whether it has been disconnected meanwhile.
        this = ToolServer.objects.filter(pk=server.pk)
        if not this.update(trouble="", is_listing=False, checked_at=timezone.now()):
            return
        held = server.tools.in_bulk()
        signed = Classification.objects.filter(tool__in=server.tools.values("pk"))
        identities = set(signed.values_list("identity", flat=True))
        added = [tool for name, tool in now.items() if name not in held]
        gone = [tool for name, tool in held.items() if name not in now and tool.fault != GONE]
        changed = [tool for name, tool in now.items() if name in held and _differ(tool, held[name])]
        for tool in changed:
            was = held[tool.name]
            # What an owner signed is the thing to compare with, however many changes have come since.
            tool.before = was.definition if was.identity in identities or not was.before else was.before
        ListedTool.objects.bulk_create(added, batch_size=100)
        ListedTool.objects.bulk_update(changed, ["definition", "identity", "before", "fault"], batch_size=100)
        leaving = server.tools.filter(pk__in=[tool.name for tool in gone])
        leaving.exclude(pk__in=signed.values("tool")).delete()
        leaving.update(fault=GONE)
        if added or changed or gone:
            differences = {"added": added, "changed": changed, "gone": gone}
            record(
                "tool.list_changed",
                subject=server.pk,
                facts={how: len(tools) for how, tools in differences.items()},
                details={"name": server.name}
                | {how: [tool.label for tool in tools[:MOST_NAMED]] for how, tools in differences.items()},
            )


def _differ(one: ListedTool, other: ListedTool) -> bool:
    return (one.identity, one.fault) != (other.identity, other.fault)


def _as_rows(server: ToolServer, listed: list[Definition]) -> dict[str, ListedTool]:
    names = [_name_here(server, definition.name) for definition in listed]
    uses, rows = Counter(names), {}
    for name, definition in zip(names, listed, strict=True):
        fault = "Its server lists two tools by this name." if uses[name] > 1 else fault_in(definition)
        rows[name] = ListedTool(
            name=name,
            server=server,
            label=in_words(definition.name),
            definition="" if fault else definition.text,
            identity=digest([server.identity, definition.digest]),
            fault=fault,
        )
    return rows


def _name_here(server: ToolServer, theirs: str) -> str:
    """Apart from every other server's, and within the 64 plain characters that models allow."""
    if not re.fullmatch(r"[\w-]{1,53}", theirs, re.ASCII):
        theirs = f"{re.sub(r'[^A-Za-z0-9-]', '_', theirs[:46])}_{sha256(theirs.encode()).hexdigest()[:6]}"
    return f"{ListedTool.PREFIX}{theirs}_{server.key}"
