import pytest
from django.db import IntegrityError, transaction

from ledger.models import Entry
from probation.locking import enter, locked
from probation.models import Employee


def test_an_entry_from_a_stale_copy_of_the_agent_is_refused(scene):
    stale = Employee.objects.get()
    with locked(stale.pk) as employee:
        enter(employee, "noted")

    @transaction.atomic
    def without_the_lock():
        enter(stale, "noted")
        Entry.objects.exists()

    with pytest.raises(IntegrityError):
        without_the_lock()
    assert Entry.objects.filter(kind="noted").count() == 1
