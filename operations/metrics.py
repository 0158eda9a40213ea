"""Figures for Prometheus. The office's are read from the database, so every host gives the same."""

import os
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from audit.watching.checks import full_checks
from ledger.models import Checkpoint, Entry, Unsealed
from office import business, tasks
from operations import pulse
from probation.models import UNSETTLED, Request, State

_responses = Histogram(
    "staffroom_http_response_seconds",
    "Time taken to answer, on this host.",
    ["view", "status"],
    buckets=(0.025, 0.1, 0.25, 1, 5),
    registry=None,
)


def count_response(view: str, status: int, seconds: float) -> None:
    _responses.labels(view, f"{status // 100}xx").observe(seconds)


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(_Office())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_responses)
    return generate_latest(registry)


class _Office(Collector):
    """Each query reads the end of an index, or only what is unfinished, so history costs nothing."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        due = tasks.due().order_by().values_list("queue").annotate(count=Count("*"), oldest=Min("due_at"))
        counts, waits = dict.fromkeys(tasks.QUEUES, 0), dict.fromkeys(tasks.QUEUES, 0.0)
        for queue, count, oldest in due:
            counts[queue], waits[queue] = count, max(0, (now - oldest).total_seconds())
        yield _each("tasks_due", "Tasks that are waiting for a worker.", "queue", counts)
        yield _each("task_wait_seconds", "How long the oldest of them has waited.", "queue", waits)
        yield _each("running", "1 if the clock, or a queue's worker, is running.", "part", pulse.running())

        states = dict.fromkeys((*UNSETTLED, State.UNKNOWN), 0)
        found = (
            Request.objects.filter(state__in=states).order_by().values_list("state").annotate(n=Count("*"))
        )
        yield _each("requests", "Requests that are not yet settled.", "state", states | dict(found))

        yield _one("stopped", "1 if the office has stopped its agents.", business.is_stopped())
        size = Checkpoint.objects.order_by("size").values_list("size", flat=True).last()
        yield _one("ledger_signed_entries", "Entries that the last checkpoint covers.", size or 0)
        yield _one("ledger_unsealed_entries", "Entries that wait for a position.", Unsealed.objects.count())
        checked = full_checks().values_list("at", flat=True).first()
        yield _when("full_check", "When the whole ledger was last checked.", checked)
        yield _when("backup", "When the last backup was taken.", last_backup())


def last_backup() -> datetime | None:
    return Entry.objects.filter(kind="office.backed_up").order_by("pk").values_list("at", flat=True).last()


def _one(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"staffroom_{name}", meaning, value)


def _when(name: str, meaning: str, at: datetime | None) -> GaugeMetricFamily:
    return _one(f"{name}_timestamp_seconds", f"{meaning} 0 for never.", at.timestamp() if at else 0)


def _each(name: str, meaning: str, label: str, values: Mapping[Any, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"staffroom_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([str(key)], value)
    return family
