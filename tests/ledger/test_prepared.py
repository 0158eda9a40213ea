import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import pytest
from django.db import DatabaseError, Error, IntegrityError, connection, transaction

from ledger.prepared import Bookkeeping, Select, insert, save
from office.models import Invitation, Task

pytestmark = pytest.mark.django_db
on_postgresql = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="only its statements are pipelined"
)

NOON = datetime(2026, 10, 1, 12, 0, 0, 250, UTC)


@Select
def invitations(pk: UUID, after: datetime):
    return Invitation.objects.select_related("invited_by").filter(pk=pk, expires_at__gt=after)


@Bookkeeping
def rename(name: str, arguments: dict[str, Any]):
    return Task.objects.filter(name=name), {"name": "100% new?", "arguments": arguments}


def columns(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.concrete_fields}


def invitation(**more):
    return Invitation(token_hash="a", role="owner", expires_at=NOON, **more)


def task(name):
    return Task(name=name, arguments={}, queue="actions", due_at=NOON)


def names():
    return sorted(Task.objects.values_list("name", flat=True))


def test_it_writes_and_reads_what_django_would(owner):
    insert(made := invitation(invited_by=owner))
    found = invitations.get(made.pk, NOON - timedelta(microseconds=1))

    assert columns(found) == columns(made) == columns(Invitation.objects.get(pk=made.pk))
    assert columns(found.invited_by) == columns(type(owner).objects.get())
    assert list(invitations(made.pk, NOON)) == []
    with pytest.raises(Invitation.DoesNotExist):
        invitations.get(uuid4(), NOON)


def test_saving_writes_only_the_named_columns(owner):
    insert(made := invitation())
    made.invited_by, made.role = owner, "reviewer"
    save(made, "invited_by_id")

    assert Invitation.objects.values_list("invited_by", "role").get(pk=made.pk) == (owner.pk, "owner")


def test_its_errors_and_its_queries_are_djangos(django_assert_num_queries):
    with django_assert_num_queries(1):
        insert(invitation())
    with pytest.raises(IntegrityError):
        assert insert(invitation()).changed


@pytest.mark.usefixtures("committed_db")
def test_bookkeeping_leaves_later_commits_waiting_for_the_disk():
    [(number,)] = insert(task("old")).rows
    connection.close()  # and its statements outlive a connection

    assert [rename("old", {"é": [1]}).changed, rename("old", {}).changed] == [1, 0]
    assert Task.objects.values_list("pk", "name", "arguments").get() == (number, "100% new?", {"é": [1]})
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
        assert cursor.fetchone()[0] in (2, "on")


@on_postgresql
@pytest.mark.usefixtures("committed_db")
def test_bookkeeping_that_nobody_waits_for_takes_no_later_statement_with_it():
    setting = "SELECT current_setting('synchronous_commit')"
    insert(task("old"))
    assert connection.send(setting, ()).rows  # preparing a statement would end the pipeline
    rename("old", {})

    assert connection.send(setting, ()).rows == [("on",)]
    assert names() == ["100% new?"]


def test_a_time_with_no_zone_is_refused():
    with pytest.raises(ValueError, match="time zone"):
        invitations(uuid4(), NOON.replace(tzinfo=None))


@pytest.mark.usefixtures("committed_db")
class TestInATransaction:
    def test_a_later_query_sees_an_earlier_write(self):
        with transaction.atomic():
            insert(task("first"))
            assert names() == ["first"]

    def test_cursors_that_were_already_open_carry_on_past_a_write(self):
        with transaction.atomic(), connection.cursor() as cursor:
            Task.objects.bulk_create(map(task, "abc"))
            for each in Task.objects.filter(name__in="abc").iterator(1):
                insert(task(each.name * 2))
            insert(task("last"))
            cursor.execute("SELECT count(*) FROM office_task")
            assert cursor.fetchone() == (7,)

    def test_an_exception_undoes_what_nobody_waited_for(self):
        with transaction.atomic():
            insert(task("kept"))
            with suppress(KeyError), transaction.atomic():
                insert(task("inner"))
                raise KeyError
        with suppress(KeyError), transaction.atomic():
            insert(task("outer"))
            raise KeyError

        assert names() == ["kept"]

    @pytest.mark.parametrize("later", [names, lambda: insert(task("after")), lambda: None])
    def test_a_failure_commits_nothing_and_is_never_missed(self, later):
        told = []

        @transaction.atomic
        def clash():
            transaction.on_commit(lambda: told.append("committed"))
            insert(task("before"))
            with transaction.atomic():
                insert(invitation())
                insert(invitation())
            later()

        with pytest.raises(IntegrityError):
            clash()
        assert (names(), told) == ([], [])
        insert(task("next"))
        assert names() == ["next"]

    @on_postgresql
    def test_a_failure_that_surfaces_in_a_later_savepoint_cannot_be_swallowed_there(self):
        with transaction.atomic():
            insert(invitation())
            insert(invitation())
            with suppress(IntegrityError), transaction.atomic():
                names()
            with pytest.raises(DatabaseError):
                insert(task("after"))
        assert not Invitation.objects.exists()

    @on_postgresql
    def test_a_connection_that_is_lost_on_the_way_commits_nothing(self):
        @transaction.atomic
        def cut_off():
            insert(task("lost"))
            connection.send("SELECT pg_terminate_backend(pg_backend_pid())", ())

        with pytest.raises(Error):
            cut_off()
        assert names() == []

    def test_more_than_the_sockets_hold_can_be_under_way(self):
        with transaction.atomic():
            insert(made := invitation())
            found = [invitations(made.pk, NOON - timedelta(1)) for _ in range(5000)]
            insert(Task(name="large", arguments={"text": "x" * 20_000_000}, queue="actions", due_at=NOON))

        assert (sum(map(len, found)), names()) == (5000, ["large"])

    @on_postgresql
    def test_a_thread_that_waits_for_a_lock_does_not_hold_up_the_one_that_has_it(self):
        def rows(sql):
            return connection.send(sql, ()).rows

        def wait_for_the_lock():
            with closing(connection), transaction.atomic():
                rows("SELECT set_config('lock_timeout', '5s', true)")
                return rows("SELECT 'got it' FROM pg_advisory_xact_lock(1)")

        with ThreadPoolExecutor(1) as other, transaction.atomic():
            rows("SELECT pg_advisory_xact_lock(1)")
            waiting = other.submit(wait_for_the_lock)
            while not (waiting.done() or rows("SELECT 1 FROM pg_locks WHERE NOT granted")):
                time.sleep(0.01)

        assert waiting.result() == [("got it",)]
