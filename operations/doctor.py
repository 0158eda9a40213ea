"""Looking over an office from one of its hosts. It repairs nothing, and says what to do."""

import shutil
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Literal, NamedTuple
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.db import Error, connection
from django.utils import timezone
from django.utils.timesince import timesince
from redis import Redis, RedisError

from audit.watching import guards, kept_copy, roles
from ledger.sealing import LedgerError, signing_name, verifier_key
from office import business, tasks
from office.errors import RefusedError
from office.models import Business, Task
from office.wording import count, listed
from operations import marks, pulse, schema
from operations.metrics import last_backup

LEAST_FREE_BYTES = 2**30
LONGEST_WAIT = timedelta(minutes=1)
MOST_TRIES = 5
BETWEEN_BACKUPS = timedelta(days=7)
MOST_SKEW_SECONDS = 5  # a quarter of a task's lease


class CautionError(Exception):
    """The office works, but is less safe than it could be."""


class Result(NamedTuple):
    grade: Literal["ok", "warning", "problem"]
    subject: str
    text: str


def examine() -> Iterator[Result]:
    on_postgresql = connection.vendor == "postgresql"
    yield _result("data folder", _folder)
    yield _result("files", _files)
    if settings.CELERY_BROKER_URL:
        yield _result("redis", _redis)
    yield (database := _result("database", _database))
    if database.grade == "problem":
        return
    if on_postgresql:
        yield _result("role", _role)
        yield _result("server", _server)
    yield _result("keys", _keys)
    yield _result("ledger", _ledger)
    yield _result("workers", _workers)
    yield _result("tasks", _tasks)
    yield _result("backup", _backup)
    yield _result("address", _address)


def _result(subject: str, check: Callable[[], str]) -> Result:
    try:
        return Result("ok", subject, check())
    except CautionError as caution:
        return Result("warning", subject, str(caution))
    except (Error, LedgerError, OSError, RefusedError) as problem:
        return Result("problem", subject, " ".join(str(problem).split()))


def _folder() -> str:
    home = settings.STAFFROOM_HOME
    if home.stat().st_mode & (home / "keys").stat().st_mode & 0o011:
        raise RefusedError(f"Other users can reach the keys. Run `chmod 700 {home / 'keys'}`.")
    if (free := shutil.disk_usage(home).free) < LEAST_FREE_BYTES:
        raise RefusedError(f"Only {free // 2**20} MB is free in {home}. Make room: a full disk stops work.")
    if left := [path.name for path in sorted([*home.glob("replaced_*"), *home.glob("restoring-*")])]:
        raise CautionError(f"{home} holds an earlier office in {listed(left)}. Delete it once you are sure.")
    return f"{home} has {free // 2**30} GB free."


def _files() -> str:
    storage, where = storages["default"], settings.FILES_URL or settings.MEDIA_ROOT
    try:
        name = storage.save(f"doctor-{uuid4().hex}", ContentFile(b"doctor"))
        storage.open(name).close()
        storage.delete(name)
    except OSError as error:
        remedy = "STAFFROOM_FILES and the AWS_ variables" if settings.FILES_URL else "its owner and its disk"
        raise RefusedError(f"A file cannot be kept in {where}. Check {remedy}. {error}") from None
    if settings.FILES_URL:
        try:
            keeps_old_versions = storage.keeps_old_versions()  # type: ignore[attr-defined]
        except OSError:
            keeps_old_versions = True
        if keeps_old_versions:
            raise CautionError(
                f"{where} keeps old versions, or would not say. Erased files and old signing keys would "
                "live on in them. Use a bucket without versions, or a rule that expires them."
            )
    return f"Files can be written, read and deleted in {where}."


def _redis() -> str:
    try:
        Redis.from_url(str(settings.CELERY_BROKER_URL), socket_connect_timeout=5, socket_timeout=5).ping()
    except RedisError as error:
        raise RefusedError(f"Redis does not answer. Start it, or check REDIS_URL. {error}") from None
    return "Redis answers."


def _database() -> str:
    try:
        schema.must_be_up_to_date()
    except Error as error:
        remedy = "Restore a backup" if connection.vendor == "sqlite" else "Start it, or check DATABASE_URL"
        raise RefusedError(f"The database cannot be used. {remedy}. {error}") from None
    return f"{connection.display_name} is up to date."


def _role() -> str:
    if too_much := roles.powers():
        raise CautionError(
            f"This role {too_much[0]}, so it could get round the ledger's triggers. Make a plain role, "
            "run `staffroom migrate --grant ROLE`, and run the office as that one."
        )
    return "This role cannot get round the ledger's triggers."


def _server() -> str:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT clock_timestamp(), current_setting('fsync'), current_setting('synchronous_commit'), "
            "current_setting('max_connections')::int, (SELECT sum(numbackends) FROM pg_stat_database)"
        )
        now, fsync, commits, most, used = cursor.fetchone()
    if (skew := abs(timezone.now() - now).total_seconds()) > MOST_SKEW_SECONDS:
        raise RefusedError(f"This host's clock is {skew:.0f} seconds from the database's. Run NTP on both.")
    if "off" in (fsync, commits):
        raise RefusedError("A crash could lose a decision. Turn fsync and synchronous_commit on.")
    if used > 0.8 * most:
        raise CautionError(f"{used} of {most} connections are in use. Raise PostgreSQL's max_connections.")
    return f"Commits are durable, and {used} of {most} connections are in use."


def _keys() -> str:
    marks.must_fit()
    return f"The ledger is signed with {verifier_key().name}." if signing_name() else "Nothing is signed yet."


def _ledger() -> str:
    if faulty := guards.faulty():
        raise RefusedError(
            f"These safeguards failed: {listed(faulty)}. Find out who has worked on the database, then run "
            "`staffroom migrate --repair`."
        )
    if business.is_stopped():
        raise RefusedError("The office has stopped its agents. An owner must open Packs, Safekeeping.")
    if (kept := kept_copy.read()) and kept_copy.is_in_question(kept):
        raise RefusedError("The database is older than the last checkpoint. Put the newer one back.")
    return "Its safeguards hold."


def _workers() -> str:
    if not settings.CELERY_BROKER_URL:
        return "They run inside `staffroom serve`."
    if silent := [part for part, is_running in pulse.running().items() if not is_running]:
        commands = [f"`staffroom {part if part == pulse.CLOCK else 'worker ' + part}`" for part in silent]
        raise RefusedError(f"Some have not been heard from in the last minute. Start {listed(commands)}.")
    return "The clock is running, and every queue has a worker."


def _tasks() -> str:
    if failing := Task.objects.filter(tries__gt=MOST_TRIES).values_list("name", flat=True).distinct():
        raise CautionError(f"These keep being tried again: {listed(sorted(failing))}. The log says why.")
    if late := tasks.due().filter(queue="actions", due_at__lt=timezone.now() - LONGEST_WAIT).count():
        remedy = "more of `staffroom worker actions`" if settings.CELERY_BROKER_URL else "`staffroom serve`"
        raise CautionError(f"{count(late, 'action')} waited for over a minute. Run {remedy}.")
    return "None is failing, and no action is late."


def _backup() -> str:
    if not Business.objects.exists():
        return "There is no office to back up yet."
    if (at := last_backup()) is None or timezone.now() - at > BETWEEN_BACKUPS:
        raise CautionError("None was taken in the last week. Run `staffroom backup --out FOLDER` daily.")
    return f"The last was taken {timesince(at)} ago."


def _address() -> str:
    if not settings.SITE_URL:
        return "The site answers only as localhost."
    if not settings.SITE_URL.startswith("https://"):
        raise CautionError("Passwords travel unencrypted. Put a TLS proxy in front, at an https address.")
    return f"People reach it at {settings.SITE_URL}."
