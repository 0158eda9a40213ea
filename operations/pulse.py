"""Workers and the clock have no port to be asked on, so they say for themselves that they are running."""

import time
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from office import tasks, workers
from operations.models import Pulse

CLOCK = "beat"
EVERY = timedelta(seconds=10)
SILENCE = 6 * EVERY

_files: list[Path] = []


def touch(file: Path | None) -> None:
    """Touch this file too with each pulse, for a container's health check."""
    _files.extend(filter(None, [file]))


def start(parts: Iterable[str]) -> None:
    def show() -> None:
        pulses = [Pulse(part=part, at=timezone.now()) for part in sorted(parts)]
        Pulse.objects.bulk_create(pulses, update_conflicts=True, unique_fields=["part"], update_fields=["at"])
        for file in _files:
            file.touch()

    workers.repeat(show, lambda: time.sleep(EVERY.total_seconds()))


def running() -> dict[str, bool]:
    heard = set(Pulse.objects.filter(at__gt=timezone.now() - SILENCE).values_list("part", flat=True))
    return {part: part in heard for part in (CLOCK, *tasks.QUEUES)}
