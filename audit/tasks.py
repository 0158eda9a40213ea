from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from audit.erasing import erasures
from audit.exporting import orders
from audit.telling import stretches
from audit.watching import alerts, checks, kept_copy
from audit.witnessing import schedule, sending
from ledger.models import Checkpoint
from office.tasks import every, task
from office.workers import uninterrupted

task("audit.build", queue="files")(orders.build)
task("audit.erase", queue="files")(erasures.carry_on)
task("audit.check", queue="files")(checks.check_fully)
task("audit.alert", queue="files")(uninterrupted()(alerts.alert))
task("audit.send_checkpoint", queue="files")(uninterrupted()(sending.send))

every(timedelta(hours=1))(erasures.forget_old_searches)
every(timedelta(minutes=1))(checks.keep_watch)
every(timedelta(minutes=1))(stretches.summarise)
every(timedelta(minutes=1))(schedule.send_if_due)


@receiver(post_save, sender=Checkpoint)
def keep_a_copy(instance: Checkpoint, **signal: Any) -> None:
    transaction.on_commit(partial(kept_copy.keep, instance))
