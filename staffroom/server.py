"""Serving the site. Without Redis this one process is the whole office, with its workers as threads."""

import logging
import socket
from types import FrameType
from typing import NoReturn

import click
import uvicorn
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection

from audit.watching.checks import check_at_start
from office import tasks, workers
from office.models import Person
from office.people import invitations
from office.site import PORT_FILE, address
from operations import logs, pulse
from staffroom.opening import failing_plainly
from staffroom.processes import supervise

logger = logging.getLogger(__name__)


def serve(host: str, port: int, processes: int) -> None:
    if processes > 1 and not settings.CELERY_BROKER_URL:
        raise click.ClickException("Several processes need REDIS_URL, to share their work and rate limits.")
    listener = _listen(host, port)
    PORT_FILE.write_text(str(listener.getsockname()[1]))
    with failing_plainly():
        if settings.LOG_FORMAT == "json":  # a log that is collected is no place for a way in
            logger.info("Staffroom is running at %s/", address())
            check_at_start()
            if not Person.objects.exists():
                logger.warning("This office has no owner yet. Run `staffroom link` to become its owner.")
        else:
            home = settings.STAFFROOM_HOME
            click.echo(f"Staffroom is running at {address()}/ and keeps its data in {home}")
            check_at_start()
            _print_links()
    connection.close()

    if not settings.CELERY_BROKER_URL:
        workers.start_queues(*tasks.QUEUES)
        workers.start_chores()
        if settings.METRICS_TOKEN:  # nothing else would read it
            pulse.start([pulse.CLOCK, *tasks.QUEUES])
    if processes > 1:
        supervise(listener, processes)
    else:
        answer(listener)


def answer(listener: socket.socket) -> NoReturn:
    logs.catch_everything()
    config = uvicorn.Config(
        "staffroom.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,  # a one-time link's path is a secret
        server_header=False,
        # Anyone can send X-Forwarded-For, so it is believed only from the office's own proxies.
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        timeout_graceful_shutdown=5,
    )
    _Server(config).run([listener])
    workers.shut_down()


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own would raise the signal again afterwards, and so cut short an effect."""
        workers.stopping.set()
        self.should_exit = True


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise click.ClickException(
            f"Port {port} of {host} cannot be used ({error.strerror}). Choose another with --port or --host."
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _print_links() -> None:
    if not Person.objects.exists():
        _announce("To open your office and become its owner", invitations.invite_founder())
    for person in Person.objects.filter(is_active=True, password__startswith=UNUSABLE_PASSWORD_PREFIX):
        _announce(f"To sign in as {person}, the {person.role}", invitations.invite_back(person))


def _announce(purpose: str, token: str) -> None:
    click.echo(f"\n{purpose}, use this one-time link:\n\n    {address()}{invitations.path(token)}\n")
