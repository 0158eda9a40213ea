from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import pytest
from django.db import IntegrityError, connection, transaction

from ledger.prepared import Bookkeeping, Select, insert, save
from office.models import Invitation, Task

pytestmark = pytest.mark.django_db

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


def test_it_writes_and_reads_what_django_would(owner):
    made = insert(invitation(invited_by=owner))
    found = invitations.get(made.pk, NOON - timedelta(microseconds=1))

    assert columns(found) == columns(made) == columns(Invitation.objects.get(pk=made.pk))
    assert columns(found.invited_by) == columns(type(owner).objects.get())
    assert invitations(made.pk, NOON) == []
    with pytest.raises(Invitation.DoesNotExist):
        invitations.get(uuid4(), NOON)


def test_saving_writes_only_the_named_columns(owner):
    made = insert(invitation())
    made.invited_by, made.role = owner, "reviewer"
    save(made, "invited_by_id")

    assert Invitation.objects.values_list("invited_by", "role").get(pk=made.pk) == (owner.pk, "owner")


def test_its_errors_and_its_queries_are_djangos(django_assert_num_queries):
    with django_assert_num_queries(1):
        insert(invitation())
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(invitation())


@pytest.mark.django_db(transaction=True)
def test_bookkeeping_leaves_later_commits_waiting_for_the_disk():
    queued = insert(Task(name="old", arguments={}, queue="actions", due_at=NOON))
    connection.close()  # and its statements outlive a connection

    assert [rename("old", {"é": [1]}), rename("old", {})] == [1, 0]
    assert Task.objects.values_list("pk", "name", "arguments").get() == (queued.pk, "100% new?", {"é": [1]})
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit")
        assert cursor.fetchone()[0] in (2, "on")
