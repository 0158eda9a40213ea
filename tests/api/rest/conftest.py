from types import SimpleNamespace

import pytest

from audit.exporting.orders import order_pack
from ledger.models import Position
from ledger.sealing import seal
from probation.decisions import approve
from tests import cast
from tests.api.rest.calling import Program
from tests.exams.sitting import pass_exam


@pytest.fixture
def olive(owner):
    """The owner's program, with every scope."""
    return Program(owner)


@pytest.fixture
def approved(ivy, owner, reviewer):
    """A request for two rows, approved and carried out."""
    request = cast.waiting(cast.give(ivy, cast.invoices(2), by=owner))
    approve(request, request.digest, by=reviewer)
    cast.settle()
    return request


@pytest.fixture
def busy_office(new_hire, owner, reviewer):
    """At least one of everything. `ids` has one for each resource, by the name in its address."""
    attempt = pass_exam(new_hire, owner=owner, signer=reviewer)
    request = cast.waiting(cast.give(new_hire, cast.invoices(2), by=owner))
    approve(request, request.digest, by=reviewer)
    waiting = cast.waiting(cast.give(new_hire, cast.invoices(1, seed=5), by=owner))
    pack = order_pack(None, None, by=owner)
    cast.settle()
    seal()
    things = {
        "agents": new_hire,
        "job-files": new_hire.latest,
        "exams": attempt.exam,
        "attempts": attempt,
        "requests": waiting,
        "freedoms": request.freedom,
        "rows": request.rows_added.first(),
        "packs": pack,
        "entries": Position.objects.last(),
    }
    ids = {name: str(thing.pk) for name, thing in things.items()} | {"work": str(request.work)}
    return SimpleNamespace(agent=new_hire, attempt=attempt, ids=ids)
