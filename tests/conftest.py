"""The cast: Olive owns the business, Ravi reviews, Asha keeps the books, and Ivy is an agent."""

import os

import pytest
from django.core.cache import cache
from django.test import Client

from agents.llm.scripted import Scripted
from tests import cast
from tests.agents.deliveries import hire_dot  # noqa: F401
from tests.ledger.triggers import committed_db  # noqa: F401


def pytest_collection_modifyitems(items):
    """A second database adds nothing to a test that opens none."""
    if os.environ.get("ONLY_DATABASE_TESTS"):
        items[:] = [item for item in items if _uses_a_database(item)]


def _uses_a_database(item):
    names = {"db", "transactional_db", "committed_db", "django_db_setup"}
    return bool(names & set(item.fixturenames) or item.get_closest_marker("django_db"))


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_last_checkpoint(settings):
    (settings.STAFFROOM_HOME / "last-checkpoint").unlink(missing_ok=True)


@pytest.fixture
def owner(db):
    return cast.found_office()


@pytest.fixture
def reviewer(owner):
    return cast.invite("reviewer", "Ravi Shah", by=owner)


@pytest.fixture
def accountant(owner):
    return cast.invite("accountant", "Asha Lind", by=owner)


@pytest.fixture
def script(monkeypatch):
    """What the office's scripted model says. Until a test changes it, it takes the first thing offered."""
    script = cast.Script()
    monkeypatch.setattr("agents.llm.connections.Scripted", lambda: Scripted(script))
    return script


@pytest.fixture
def model_connection(owner, script):
    return cast.connect_script(by=owner)


@pytest.fixture
def job(model_connection, reviewer):
    return cast.invoice_job(model_connection, signer=reviewer)


@pytest.fixture
def new_hire(job, owner):
    """Ivy, before any exam."""
    return cast.hire(job, by=owner)


@pytest.fixture
def ivy(new_hire):
    """Ivy, at work and on probation."""
    return cast.clear(new_hire)


@pytest.fixture
def browse():
    """`browse(person)` is a client signed in as them."""

    def signed_in(person):
        client = Client()
        client.force_login(person)
        return client

    return signed_in
