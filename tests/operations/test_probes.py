from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from office.models import Task
from operations.models import Pulse
from tests import cast

TOKEN = "twenty-or-more-characters"


def figures(text):
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {(name.removeprefix("staffroom_"), *labels.values()): n for name, labels, n, *_ in samples}


def test_ready_means_that_the_database_answers(db, client):
    def away(*query):
        raise OperationalError

    assert client.get("/readyz", headers={"Host": "pod.internal"}).status_code == 200
    with connection.execute_wrapper(away):
        assert client.get("/readyz").status_code == 503


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [
        (None, "Bearer None", 404),
        (TOKEN, "", 401),
        (TOKEN, "Bearer é", 401),
        (TOKEN, f"Bearer {TOKEN}x", 401),
    ],
)
def test_metrics_need_the_token(owner, browse, settings, token, header, status):
    settings.METRICS_TOKEN = token
    assert browse(owner).get("/metrics", headers={"Authorization": header}).status_code == status


def test_metrics_say_what_is_waiting(ivy, owner, client, settings, django_assert_max_num_queries):
    settings.METRICS_TOKEN, now = TOKEN, timezone.now()
    cast.give(ivy, cast.invoices(1), by=owner)
    for minutes in (-5, -1, 10):
        Task.objects.create(name="x", arguments={}, queue="files", due_at=now + timedelta(minutes=minutes))
    Pulse.objects.bulk_create([Pulse("beat", now), Pulse("models", now - timedelta(minutes=2))])
    client.get("/healthz")

    with django_assert_max_num_queries(8):
        found = figures(client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text)

    assert (found["tasks_due", "files"], found["tasks_due", "actions"]) == (2, 0)
    assert found["task_wait_seconds", "files"] >= 300
    assert (found["running", "beat"], found["running", "models"]) == (1, 0)
    assert (found["requests", "waiting"], found["requests", "unknown"]) == (1, 0)
    assert found["http_response_seconds_count", "2xx", "healthz"] >= 1
