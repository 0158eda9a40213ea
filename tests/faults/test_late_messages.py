"""A task keeps its row when it becomes the next one, so word about the first can come late."""

import subprocess
import sys

import pytest

from benchmarks import _services
from office import tasks
from office.models import Task
from probation.decisions import approve
from tests import cast


@pytest.fixture
def handed_on(committed_db, ivy, owner):
    """An approval's task, which has been carried out and now waits for the model."""
    request = cast.waiting(cast.give(ivy, cast.invoices(1), by=owner))
    approve(request, request.digest, by=owner)
    queued = Task.objects.get(name="agents.attend")
    tasks.run(queued)
    return queued


def test_a_late_renewal_of_its_lease_matches_nothing(handed_on):
    assert Task.objects.get(pk=handed_on.pk, name="agents.advance").tries != handed_on.tries + 1


@pytest.mark.production
def test_a_late_message_gives_the_actions_worker_no_model_work(committed_db, handed_on):
    program = f"from staffroom.celery import app, run; app.select_queues(['actions']); run({handed_on.pk})"
    with _services.redis() as redis:
        subprocess.run(
            [sys.executable, "-c", program], env=committed_db | {"REDIS_URL": redis.url}, check=True
        )

    assert Task.objects.filter(pk=handed_on.pk, name="agents.advance").exists()
