"""When an .ics calendar says that the business is busy."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import Calendar, Event, vRecur
from icalendar.timezone import tzp

from agents.documents.document import UnreadableError
from agents.documents.formats.text import decode, visible
from agents.documents.isolation import workers
from agents.skills.skill import Reference

HORIZON = timedelta(days=366)
MOST_EVENTS = 20_000
MOST_REPEATS = 1_000_000  # of all events together, from the first of each

NOT_A_CALENDAR = "That is not a calendar. Export yours as an .ics file, and unzip it if it comes as a zip."

Span = tuple[datetime, datetime]  # by the business's own clock, with no zone


@dataclass(frozen=True)
class Busy:
    spans: tuple[Span, ...]
    free_days: int  # all-day events that are marked as free, as calendars mark them unless told otherwise


def describe(calendar: Reference) -> str:
    busy = busy_times(calendar.data, UTC, datetime.now(UTC).date())
    found = f"Busy times in the year ahead: {len(busy.spans):,}."
    if busy.free_days:
        found += f" All-day events marked as free, which block nothing: {busy.free_days:,}."
    return found


@lru_cache(maxsize=8)
def busy_times(data: bytes, zone: tzinfo, today: date) -> Busy:
    """For the year from today. A child process does the work, as one odd rule can take hours to expand."""
    return workers.run(_busy_times, data, zone, today)


def _busy_times(data: bytes, zone: tzinfo, today: date) -> Busy:
    events = _events(decode(data))
    first = datetime.combine(today, time(), zone)
    last = first + HORIZON + timedelta(days=1)
    moved = defaultdict(list)
    for event in events:
        if "RECURRENCE-ID" in event:
            moved[event.get("UID")].append(event["RECURRENCE-ID"])
    spans, free_days, repeats = [], 0, 0
    for event in events:
        if str(event.get("STATUS", "")).upper() == "CANCELLED" or _is_over(event, today):
            continue
        try:
            for start, end in _occurrences(event, moved[event.get("UID")], zone, last):
                if (repeats := repeats + 1) > MOST_REPEATS:
                    raise ValueError
                if end <= first or start >= last:
                    continue
                if not _is_free(event):
                    spans.append((_on_the_wall(start - _travel_to(event), zone), _on_the_wall(end, zone)))
                elif not isinstance(event.start, datetime):
                    free_days += 1
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            title = visible(str(event.get("SUMMARY", "")))[:60] or "with no title"
            raise UnreadableError(
                f"Staffroom cannot tell when the event “{title}” takes place. Its date, time zone or way of "
                "repeating is not one that it knows. Change it in your calendar and export that again."
            ) from error
    return Busy(tuple(sorted(spans)), free_days)


def _events(text: str) -> list[Event]:
    # The library finds no events at all between bare carriage returns, and trips on a trailing space.
    unfolded = re.sub(r"\n[ \t]", "", re.sub(r"\r\n?", "\n", text.strip()))
    text = "\n".join(line.rstrip() for line in unfolded.split("\n"))
    text = text.replace("TZID=tzone://Microsoft/Utc:", "TZID=UTC:")  # Outlook's own name
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise UnreadableError(NOT_A_CALENDAR)
    if not text.upper().endswith("END:VCALENDAR"):
        raise UnreadableError("That calendar stops part of the way through. Export it again.")
    if text.count("BEGIN:VEVENT") > MOST_EVENTS:
        raise UnreadableError(f"That calendar has over {MOST_EVENTS:,} events. Export a shorter period.")
    tzp.use_zoneinfo()  # or the library would keep an earlier file's zone of the same name
    try:
        calendars = Calendar.from_ical(text.encode(), multiple=True)
    except ValueError:
        raise UnreadableError("Part of that calendar is damaged. Export it again.") from None
    if any(calendar.walk("VFREEBUSY") for calendar in calendars):
        raise UnreadableError("That is a summary of free and busy times. Export the calendar itself.")
    return [event for calendar in calendars for event in calendar.events]


def _is_over(event: Event, today: date) -> bool:
    """Years of history hold the odd broken event, which is no reason to refuse the calendar."""
    if "RRULE" in event or "RDATE" in event or event.errors:
        return False
    ends = [getattr(event.get(name), "dt", None) for name in ("DTSTART", "DTEND")]
    return all(isinstance(end, date) and end.toordinal() < today.toordinal() - 2 for end in ends)


def _travel_to(event: Event) -> timedelta:
    """Apple Calendar shows the journey as part of the event."""
    stated = getattr(event.get("X-APPLE-TRAVEL-DURATION"), "dt", None)
    return abs(stated) if isinstance(stated, timedelta) else timedelta(0)


def _is_free(event: Event) -> bool:
    if status := event.get("X-MICROSOFT-CDO-BUSYSTATUS"):
        return str(status).upper() == "FREE"
    return str(event.get("TRANSP", "")).upper() == "TRANSPARENT"


def _occurrences(event: Event, moved: list[Any], zone: tzinfo, last: datetime) -> Iterator[Span]:
    if any(name in ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE") for name, _ in event.errors):
        raise ValueError
    start = _moment(event.start, zone)
    for name in ("DTSTART", "DTEND"):
        stated = event.get(name)
        if stated and "TZID" in stated.params and isinstance(stated.dt, datetime) and not stated.dt.tzinfo:
            raise ValueError
    own_zone = start.tzinfo or zone
    end = _moment(event.end, own_zone)
    # Some programs end a one-day event on the day that it starts.
    length = max(end - start, timedelta(minutes=1) if isinstance(event.start, datetime) else timedelta(1))
    if end < start or any("RANGE" in instance.params for instance in moved):
        raise ValueError
    if "RECURRENCE-ID" in event:
        yield start, start + length
        return
    skipped = [*event.exdates, *(instance.dt for instance in moved)]
    skipped_at = {_moment(each, own_zone).astimezone(UTC) for each in skipped if isinstance(each, datetime)}
    skipped_on = {each for each in skipped if not isinstance(each, datetime)}
    for begins, ends in _starts(event, start, last):
        if not skipped or (begins.astimezone(UTC) not in skipped_at and begins.date() not in skipped_on):
            yield begins, ends or begins + length


def _starts(event: Event, start: datetime, last: datetime) -> Iterator[tuple[datetime, datetime | None]]:
    zone = start.tzinfo or UTC
    yield start, None
    for begins, ends in event.rdates:
        yield _moment(begins, zone), _moment(ends, zone) if ends else None
    for rule in event.rrules:
        # Exports give the end as a date, a local time or UTC. dateutil accepts only the last.
        until = [_moment(each, zone, time.max) for each in rule.get("UNTIL", [])]
        endless: Any = vRecur({name: part for name, part in rule.items() if name != "UNTIL"})
        if rule["FREQ"][0] in ("SECONDLY", "MINUTELY") or rule.get("INTERVAL", [1])[0] < 1:
            raise ValueError
        stop = min([last, *until])
        for begins in rrulestr(endless.to_ical().decode(), dtstart=start):
            if begins > stop:
                break
            if begins != start:
                yield begins, None


def _moment(stated: object, zone: tzinfo, of_day: time = time.min) -> datetime:
    """A day, or a time with no zone, is by the clock of `zone`."""
    if isinstance(stated, datetime):
        return stated if stated.tzinfo else stated.replace(tzinfo=zone)
    if isinstance(stated, date):
        return datetime.combine(stated, of_day, zone)
    raise ValueError


def _on_the_wall(moment: datetime, zone: tzinfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)
