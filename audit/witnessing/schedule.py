"""Who is sent checkpoints, and when."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from audit.models import Sending, Witnesses
from ledger.entries import record
from office import business
from office.access import OWNERS, require
from office.errors import RefusedError
from office.mail import server
from office.models import Person
from office.tasks import enqueue

NO_MAIL_SERVER = "No mail server is set up. An owner can add one in Settings, under Sending mail."
TRY_AGAIN_AFTER = timedelta(hours=6)


def current() -> Witnesses:
    return Witnesses.objects.first() or Witnesses()


@transaction.atomic
def arrange(
    *, addresses: Sequence[str], often: str, authority: str = "", certificates: str = "", by: Person
) -> None:
    require(by, OWNERS)
    if often != Witnesses.Often.OFF and not addresses:
        raise RefusedError("Give at least one address to send checkpoints to.")
    if authority and not certificates:
        raise RefusedError("Paste the authority’s certificate too. Without it, a stamp cannot be checked.")
    Witnesses(addresses=list(addresses), often=often, authority=authority, certificates=certificates).save()
    record(
        "checkpoints.arranged",
        actor=by.id,
        facts={"often": often, "addresses": len(addresses), "stamped": bool(authority)},
        details={"to": ", ".join(addresses), "authority": authority},
    )


@transaction.atomic
def send_now(*, by: Person) -> None:
    require(by, OWNERS)
    business.must_not_be_stopped()
    witnesses = Witnesses.objects.select_for_update().first()
    if not (witnesses and witnesses.addresses):
        raise RefusedError("First save an address to send checkpoints to.")
    if server.current() is None:
        raise RefusedError(NO_MAIL_SERVER)
    if not Sending.objects.filter(state__in=Sending.UNFINISHED).exists():
        _order(witnesses, by)


def send_if_due() -> None:
    """One for each of the business's days, weeks or months, as soon as the office is running in it."""
    scheduled = Witnesses.objects.exclude(often=Witnesses.Often.OFF)
    if not scheduled.exists() or business.is_stopped():
        return
    with transaction.atomic():
        if witnesses := scheduled.select_for_update().first():
            so_far = Sending.objects.filter(at__gte=_start_of_period(witnesses.often))
            given_up = {"state": Sending.State.FAILED, "at__lte": timezone.now() - TRY_AGAIN_AFTER}
            if not so_far.exclude(**given_up).exists():
                _order(witnesses, None)


def _order(witnesses: Witnesses, by: Person | None) -> None:
    sending = Sending.objects.create(addresses=witnesses.addresses, asked_by=by)
    enqueue("audit.send_checkpoint", sending_id=str(sending.pk))


def _start_of_period(often: str) -> datetime:
    zone = business.current().zone
    today = timezone.localdate(timezone=zone)
    days_in = {"daily": 0, "weekly": today.weekday(), "monthly": today.day - 1}[often]
    return datetime.combine(today - timedelta(days_in), time(), zone)
