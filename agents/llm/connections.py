"""Connecting a model, choosing it, replacing its key, and opening it for work."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.views.decorators.debug import sensitive_variables
from pydantic import BaseModel

from agents.costs.budgets import Budgeted
from agents.llm import builtin, downloads
from agents.llm.local import hub
from agents.llm.local.model import NOT_DOWNLOADED, Local
from agents.llm.prompt import Model, Prompt, StoppedShortError, UnreachableError, ask
from agents.llm.providers import Provider
from agents.llm.scripted import Scripted
from agents.models.connection import Connection
from ledger.entries import record
from office import secrets
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Business, Person

TRIAL_SECONDS = 60
ONLY_IN_A_SAMPLE = "The sample script works only in a sample office. Choose a real model."


class Colour(BaseModel):
    colour: Literal["green", "red"]


TRIAL = Prompt("test a connection", "Answer in JSON.", "Is the colour of grass green or red?", Colour)


def default_connection() -> Connection | None:
    return Connection.objects.filter(is_default=True).first()


def open_model(connection: Connection, *, agent_id: UUID | None = None) -> Budgeted:
    """Its use is counted against the office's budget, and against the agent's if it is for one."""
    asked = connection.stand_in
    return Budgeted(_open(asked), asked, agent_id)


@sensitive_variables("key")
def _open(connection: Connection) -> Model:
    if connection.runs_elsewhere:
        raise UnreachableError("The office has no model of its own. An owner can choose one under Settings.")
    if connection.provider == Provider.SAMPLE:
        if not _is_sample_office():
            raise UnreachableError(ONLY_IN_A_SAMPLE)
        return Scripted()
    if path := connection.path:
        if not connection.is_ready:
            raise UnreachableError(NOT_DOWNLOADED if connection.is_downloadable else f"{path} has gone.")
        return builtin.BuiltIn() if connection.provider == Provider.BUILT_IN else Local(path)

    from agents.llm.hosted import Hosted

    try:
        key = secrets.decrypt(connection.encrypted_key)
    except RefusedError as refusal:
        raise UnreachableError(str(refusal)) from None
    reach = (Provider(connection.provider), connection.name, connection.address, key)
    return Hosted(*reach, own_rates=connection.own_rates)


@sensitive_variables("key")
def try_out(provider: Provider, name: str, address: str, key: str, *, by: Person) -> None:
    """Ask a remote model one small question, and refuse with the reason unless it answers."""
    from agents.llm.hosted import Hosted

    require(by, OWNERS)
    try:
        ask(Hosted(provider, name, address, key, patience=TRIAL_SECONDS), TRIAL)
    except UnreachableError as error:
        raise RefusedError(str(error)) from None
    except StoppedShortError:
        raise RefusedError(f"“{name}” replied, but could not pick from a list. Try another model.") from None


@sensitive_variables("key")
def connect(provider: Provider, name: str, address: str, key: str, *, by: Person) -> Connection:
    """Save and choose a remote model that passes its test. Connecting one again replaces its key."""
    try_out(provider, name, address, key, by=by)
    with transaction.atomic():
        connection, is_new = _connect(provider, name, address, by, encrypted_key=secrets.encrypt(key))
        if not is_new:
            _store_key(connection, key, by)
    return connection


def connect_file(path: Path, *, by: Person) -> Connection:
    require(by, OWNERS)
    try:
        with path.open("rb") as file:
            is_gguf = file.read(4) == b"GGUF"
    except OSError as error:
        raise RefusedError(f"{path} cannot be opened: {error.strerror}.") from None
    if not is_gguf:
        raise RefusedError(f"{path.name} is not a GGUF model file.")
    return _connect(Provider.GGUF, str(path), "", by)[0]


def connect_from_hub(repository: str, name: str, *, by: Person) -> Connection:
    require(by, OWNERS)
    try:
        file = hub.look_up(repository, name)
    except UnreachableError as error:
        raise RefusedError(str(error)) from None
    return _connect(Provider.GGUF, f"{repository}@{file.revision}/{name}", "", by, hub_file=asdict(file))[0]


@transaction.atomic
def declare_elsewhere(name: str, version: str, *, by: Person) -> Connection:
    """An agent that someone else runs. Which program that is, and which version, is the owner's word."""
    return _known(Provider.ELSEWHERE, f"{name}, version {version}", "", by)[0]


def choose_built_in(by: Person) -> Connection:
    return _connect(Provider.BUILT_IN, builtin.REPOSITORY, "", by)[0]


def connect_sample(by: Person) -> Connection:
    if not _is_sample_office():
        raise RefusedError(ONLY_IN_A_SAMPLE)
    return _connect(Provider.SAMPLE, "script", "", by)[0]


@transaction.atomic
def choose(connection: Connection, *, by: Person) -> None:
    """Make this the model for new agents, and download it if need be. Agents already hired keep theirs."""
    require(by, OWNERS)
    if connection.runs_elsewhere:
        raise RefusedError("That is a whole agent, which runs elsewhere. New agents cannot think with it.")
    Business.objects.select_for_update().first()  # two owners choosing at once take turns
    if default_connection() != connection:
        Connection.objects.filter(is_default=True).update(is_default=False)
        Connection.objects.filter(pk=connection.pk).update(is_default=True)
        _record("model.chosen", connection, by)
    downloads.start(connection)
    connection.refresh_from_db()


@sensitive_variables("key")
def replace_key(connection: Connection, key: str, *, by: Person) -> None:
    """The old key stays unless the new one passes the test."""
    try_out(Provider(connection.provider), connection.name, connection.address, key, by=by)
    _store_key(connection, key, by)


@transaction.atomic
def _connect(provider: Provider, name: str, address: str, by: Person, **rest: Any) -> tuple[Connection, bool]:
    connection, is_new = _known(provider, name, address, by, **rest)
    choose(connection, by=by)
    return connection, is_new


def _known(provider: Provider, name: str, address: str, by: Person, **rest: Any) -> tuple[Connection, bool]:
    require(by, OWNERS)
    connection, is_new = Connection.objects.get_or_create(rest, provider=provider, name=name, address=address)
    if is_new:
        _record("model.connected", connection, by)
    return connection, is_new


@transaction.atomic
def _store_key(connection: Connection, key: str, by: Person) -> None:
    connection.encrypted_key = secrets.encrypt(key)
    connection.save(update_fields=["encrypted_key"])
    _record("model.key_replaced", connection, by)


def _record(kind: str, connection: Connection, by: Person) -> None:
    record(kind, actor=by.id, subject=connection.id, details={"model": connection.label})


def _is_sample_office() -> bool:
    return Business.objects.filter(is_sample=True).exists()
