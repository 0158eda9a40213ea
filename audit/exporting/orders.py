"""Asking for a pack on the site, and building it in the background."""

import logging
from datetime import date
from tempfile import TemporaryFile

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from audit.exporting.export import announce, write_pack
from audit.models import Pack
from audit.pack.period import Period
from ledger.sealing import LedgerError
from office import business
from office.errors import RefusedError
from office.models import Person
from office.tasks import enqueue

logger = logging.getLogger(__name__)

MOST_BUILDING = 4
MOST_KEPT = 20  # each holds the whole ledger, and any can be made again


@transaction.atomic
def order_pack(first: date | None, last: date | None, *, by: Person) -> Pack:
    if _building().count() >= MOST_BUILDING:
        raise RefusedError(f"{MOST_BUILDING} packs are being made already. Wait for one to finish.")
    announce(first, last, by=by)
    pack = Pack.objects.create(first=first, last=last, asked_by=by)
    enqueue("audit.build", pack_id=str(pack.pk))
    return pack


def build(pack_id: str) -> None:
    unbuilt = _building().filter(pk=pack_id)
    if not (pack := unbuilt.first()):
        return
    period = Period(pack.first, pack.last, business.current().zone)
    try:
        with TemporaryFile() as file:
            write_pack(file, period, lambda done, total: unbuilt.update(entries_done=done, entries=total))
            pack.file.save(f"{pack.pk}.zip", File(file), save=False)
    except (LedgerError, RefusedError) as error:
        unbuilt.update(problem=str(error))
    except Exception:
        logger.exception("Pack %s hit a fault.", pack_id)
        unbuilt.update(problem="Staffroom hit a fault. Check that its disk has room, and try again.")
    else:
        if not unbuilt.update(file=pack.file.name, size=pack.file.size) and not Pack.objects.filter(
            pk=pack_id
        ):
            pack.file.delete(save=False)  # an erasure took the pack away while it was being made
    for old in Pack.objects.all()[MOST_KEPT:]:
        old.file.delete(save=False)
        old.delete()


def _building() -> QuerySet[Pack]:
    return Pack.objects.filter(file="", problem="")
