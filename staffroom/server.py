"""One process that is the whole office: the site, and its workers as threads."""

import socket
from contextlib import suppress

import click
import uvicorn
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from audit.watching.checks import check_at_start
from office import workers
from office.models import Person
from office.people import invitations

LOOPBACK = "127.0.0.1"
_PORT_FILE = settings.STAFFROOM_HOME / "port"


def serve(port: int) -> None:
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=1024)
    except OSError as error:
        raise click.ClickException(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from None
    _PORT_FILE.write_text(str(listener.getsockname()[1]))

    click.echo(f"Staffroom is running at {address()}/ and keeps its data in {settings.STAFFROOM_HOME}")
    check_at_start()
    if not Person.objects.exists():
        _announce("To open your office and become its owner", invitations.invite_founder())
    for person in Person.objects.filter(is_active=True, password__startswith=UNUSABLE_PASSWORD_PREFIX):
        _announce(f"To sign in as {person}, the {person.role}", invitations.invite_back(person))

    if not settings.CELERY_BROKER_URL:
        workers.start()
    config = uvicorn.Config(
        "staffroom.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,  # a one-time link's path is a secret
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def address() -> str:
    """Where people reach this office: its public address, or else where it was last served."""
    port = _PORT_FILE.read_text() if _PORT_FILE.exists() else "8000"
    return settings.SITE_URL or f"http://{LOOPBACK}:{port}"


def _announce(purpose: str, token: str) -> None:
    click.echo(f"\n{purpose}, use this one-time link:\n\n    {address()}{invitations.path(token)}\n")
