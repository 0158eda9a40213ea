"""Checking the ledger, and stopping the office when a check fails."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import cache

from django.db import DatabaseError, IntegrityError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit.backups.restores import record_if_unzipped, record_restore
from audit.models import Check
from audit.watching import guards, kept_copy, tree
from audit.watching.findings import Fault, Finding
from ledger.locks import lock
from ledger.models import Entry, Unsealed
from ledger.sealing import LedgerError, last_checkpoint, seal
from office import business
from office.models import Business, Task
from office.tasks import enqueue
from office.wording import count
from probation import stopping

logger = logging.getLogger(__name__)

BETWEEN_FULL_CHECKS = timedelta(days=1)
_UNSEALED = Finding(Fault.UNSEALED, "The queue of entries to seal is out of step with the ledger.")


@cache
def check_at_start() -> None:
    """Call it before a process does any work. Only the quick part is waited for."""
    check_quickly()
    order_full_check()


def keep_watch() -> None:
    check_quickly()
    is_due = not full_checks().filter(at__gt=timezone.now() - BETWEEN_FULL_CHECKS).exists()
    if is_due and not is_checking():
        order_full_check()


def check_quickly() -> None:
    """It takes no longer for a large ledger than for a small one, and leaves a record only of news."""
    with one_at_a_time():
        findings = _quick_findings()
        if findings and _is_news(findings):
            _conclude(findings, entries=None)
            order_full_check()


def check_fully() -> Check:
    check_quickly()
    last = last_checkpoint()
    size = last.size if last else 0
    found = _slow_findings(size)
    with one_at_a_time():
        # Asked under the lock, since an owner may have signed for the damage during the reading.
        found = [each for each in found if not (each.mark and Check.is_accepted(each.mark))]
        return _conclude(list(dict.fromkeys(_quick_findings() + found)), entries=size)


def _slow_findings(size: int) -> list[Finding]:
    try:
        return list(filter(None, [tree.damage(size), _UNSEALED if unqueued().exists() else None]))
    except OperationalError:
        raise  # it is busy or out of reach, and the check is tried again
    except DatabaseError as error:
        return [Finding(Fault.UNREADABLE, f"The database said “{error}”.")]


def unqueued() -> QuerySet[Entry]:
    """However busy the office, each entry has a position or is in the queue: one commit moves it on."""
    return Entry.objects.filter(position=None).exclude(pk__in=Unsealed.objects.values("entry"))


def full_checks() -> QuerySet[Check]:
    return Check.objects.filter(entries__isnull=False)


def is_checking() -> bool:
    return Task.objects.filter(name="audit.check").exists()


def order_full_check() -> None:
    # One that has begun may already have read past whatever prompted this.
    if not Task.objects.filter(name="audit.check", tries=0).exists():
        enqueue("audit.check")


def one_at_a_time() -> AbstractContextManager[object]:
    return lock("checking")


def _quick_findings() -> list[Finding]:
    looks: list[Callable[[], Finding | None]] = [_rollback, _unguarded, _sealing]
    return [finding for look in looks if (finding := look())]


def _rollback() -> Finding | None:
    kept = kept_copy.read()
    if kept is None:
        if kept_copy.was_ever_kept():
            return Finding(
                Fault.NO_COPY, "Without it, an older database could not be told from the true one."
            )
    elif kept_copy.is_in_question(kept):
        text = (
            f"This office had signed for {kept_copy.head_of(kept).size:,} entries, and its database no "
            "longer holds that checkpoint. An earlier copy may have been put in its place."
        )
        return Finding(Fault.ROLLED_BACK, text, kept)
    return None


def _unguarded() -> Finding | None:
    if faulty := guards.faulty():
        text = f"The database should refuse any change to it, and {count(len(faulty), 'safeguard')} failed."
        return Finding(Fault.UNGUARDED, text, " ".join(faulty))
    return None


def _sealing() -> Finding | None:
    """Entries may always be waiting. What matters is that they can be sealed."""
    try:
        if checkpoint := seal():
            kept_copy.keep(checkpoint)
    except LedgerError as error:
        return Finding(Fault.CANNOT_SIGN, str(error))
    except IntegrityError:
        return _UNSEALED
    return None


def _is_news(findings: list[Finding]) -> bool:
    last = Check.objects.first()
    unheeded = Business.objects.filter(stopped_at=None).exists()
    return unheeded or last is None or not set(findings) <= set(last.findings)


def _conclude(findings: list[Finding], *, entries: int | None) -> Check:
    with transaction.atomic():
        is_news = bool(findings) and _is_news(findings)
        known = last.findings if business.is_stopped() and (last := Check.objects.first()) else []
        # The copy is replaced below, so this one would otherwise be forgotten before anyone had signed.
        findings += [each for each in known if each.fault is Fault.NO_COPY and each not in findings]
        check = Check.objects.create(entries=entries, found=findings)
        if is_news:
            _stop([finding for finding in findings if finding not in known], check)
    if checkpoint := last_checkpoint():
        kept_copy.keep(checkpoint, start_afresh=True)
    return check


def _stop(findings: list[Finding], check: Check) -> None:
    for finding in findings:
        logger.error("%s. %s", finding.headline, finding.text)
    if not Business.objects.exists():
        return  # it has no agents yet, and is stopped as soon as it is founded
    for finding in findings:
        if finding.fault is Fault.ROLLED_BACK:
            record_restore(taken_at=None, lost=finding.mark)
        elif finding.fault is Fault.NO_COPY:
            record_if_unzipped()
    stopping.stop(
        facts={"faults": [finding.fault for finding in findings]},
        details={"sentence": ". ".join(finding.headline for finding in findings)},
    )
    enqueue("audit.alert", check_id=check.pk)
