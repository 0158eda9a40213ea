"""Bringing in the mail of a period, each message once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from agents.documents.limits import MAX_FILE_BYTES, MB
from agents.models.mailbox import Mailbox
from agents.sources import keeping
from agents.sources.errors import MailboxError
from agents.sources.imap import Place, Reader
from office import business
from office.models import StoredFile

__all__ = ["MailboxError", "Missed", "fetch", "fetch_since"]

MOST_MESSAGES = 100_000
LISTED_AT_ONCE = 500  # keeps a command under the 8,192 bytes that RFC 7162 asks servers to take
BATCH_MESSAGES = 200
BATCH_BYTES = 10 * MB
SLACK = timedelta(days=2)  # a server searches by its own dates, which can be 26 hours from the business's


@dataclass(frozen=True)
class Missed:
    """A message or a folder for a person to look at, since it could not be fetched."""

    name: str
    why: str


class Envelope(NamedTuple):
    at: datetime
    place: Place
    uid: int
    size: int


def fetch(
    mailbox: Mailbox, first: date, last: date, progress: Callable[[int, int], None]
) -> Iterator[StoredFile | Missed]:
    """The messages that arrived from `first` to `last` in the business's time zone, oldest first.

    `progress(done, total)` is called after each batch, and while the total is still growing.
    """
    start = datetime.combine(first, time.min, business.current().zone)
    return (message for _, message in _fetch(mailbox, start, last, progress))


def fetch_since(mailbox: Mailbox, since: datetime) -> Iterator[tuple[datetime, StoredFile | Missed]]:
    """Each with when it arrived. Servers keep that to the second, and their clocks can be ahead of ours."""
    return _fetch(mailbox, since.replace(microsecond=0), timezone.localdate() + SLACK, lambda done, of: None)


def _fetch(
    mailbox: Mailbox, since: datetime, last: date, progress: Callable[[int, int], None]
) -> Iterator[tuple[datetime, StoredFile | Missed]]:
    _check_still_connected(mailbox)
    with closing(Reader(mailbox)) as reader:
        arrivals: list[Envelope] = []
        zone = business.current().zone
        first = since.astimezone(zone).date()
        for folder in _folders_to_read(reader, mailbox):
            if not (found := reader.search(folder, first - SLACK, last + SLACK)):
                why = "It has gone, or the mail server would not open it."
                yield timezone.now(), Missed(f"The folder “{folder}”", why)
                continue
            place, uids = found
            if len(arrivals) + len(uids) > MOST_MESSAGES:
                raise MailboxError(f"That is over {MOST_MESSAGES:,} messages. Choose fewer days or folders.")
            for start in range(0, len(uids), LISTED_AT_ONCE):
                arrivals += _arrived(reader, place, uids[start : start + LISTED_AT_ONCE], since, last, zone)
                progress(0, len(arrivals))
        arrivals.sort()

        done = 0
        seen: set[UUID] = set()
        for batch in _batches(arrivals):
            _check_still_connected(mailbox)
            files = _files(reader, mailbox, batch)
            for arrival in batch:
                if not (file := files.get(arrival)):
                    yield arrival.at, _missed(reader, arrival, zone)
                elif file.id not in seen and not file.erased:
                    seen.add(file.id)
                    yield arrival.at, file
            done += len(batch)
            progress(done, len(arrivals))


def _check_still_connected(mailbox: Mailbox) -> None:
    mailbox.refresh_from_db()
    if not mailbox.is_connected:
        raise MailboxError(f"{mailbox.address} is disconnected. An owner can connect it again in Settings.")


def _folders_to_read(reader: Reader, mailbox: Mailbox) -> list[str]:
    """Including any that the owner asked for and that has since gone, so that they are told."""
    choices = {folder.name: folder.is_read_by_default for folder in reader.folders()} | mailbox.folder_choices
    return [name for name, is_read in choices.items() if is_read]


def _arrived(
    reader: Reader, place: Place, uids: list[int], since: datetime, last: date, zone: tzinfo
) -> Iterator[Envelope]:
    described = reader.arrivals(place, uids)
    for uid in uids:
        # One that the server will not describe may well belong, so it is kept.
        at, size = described.get(uid, (since, 0))
        if since <= at and at.astimezone(zone).date() <= last:
            # In UTC, since times in one zone compare by the clock, which goes back in autumn.
            yield Envelope(at.astimezone(UTC), place, uid, size)


def _batches(arrivals: Iterable[Envelope]) -> Iterator[list[Envelope]]:
    batch: list[Envelope] = []
    size = 0
    for arrival in arrivals:
        if batch and (len(batch) == BATCH_MESSAGES or size + arrival.size > BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(arrival)
        size += arrival.size
    if batch:
        yield batch


def _files(reader: Reader, mailbox: Mailbox, batch: list[Envelope]) -> dict[Envelope, StoredFile]:
    places: dict[Place, dict[int, Envelope]] = defaultdict(dict)
    for arrival in batch:
        if arrival.size <= MAX_FILE_BYTES:
            places[arrival.place][arrival.uid] = arrival
    files: dict[Envelope, StoredFile] = {}
    for place, arrivals in places.items():
        kept = keeping.recall(mailbox, place, arrivals)
        if downloaded := reader.messages(place, [uid for uid in arrivals if uid not in kept]):
            kept |= keeping.keep(mailbox, place, downloaded)
        files |= {arrivals[uid]: file for uid, file in kept.items()}
    return files


def _missed(reader: Reader, arrival: Envelope, zone: tzinfo) -> Missed:
    day = arrival.at.astimezone(zone)
    name = keeping.file_name(reader.headers(arrival.place, arrival.uid))
    where = f"Look in “{arrival.place.folder}”"
    where += f", on {day.day} {day:%B %Y}." if arrival.size else "."
    if arrival.size > MAX_FILE_BYTES:
        return Missed(name, f"It is over {MAX_FILE_BYTES // MB} MB, so it was not fetched. {where}")
    return Missed(name, f"The mail server would not hand it over. {where}")
