"""Which times are free: open, far enough ahead, and clear of the calendar and of the bookings in the list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from django.utils.functional import cached_property

from agents.documents.document import UnreadableError
from agents.fields import Values
from agents.skills.bookings.clock import clock_face, day_in_words
from agents.skills.bookings.hours import LENGTHS, hours_from
from agents.skills.bookings.ics import HORIZON, Span, busy_times
from agents.skills.skill import Brief

CALENDAR = "calendar"
STEP = 15  # minutes between the times that it suggests


class Diary:
    def __init__(self, brief: Brief) -> None:
        now = brief.now or datetime.now(UTC)
        self.brief, self.zone, self.now = brief, now.tzinfo or UTC, now.replace(tzinfo=None)
        self.hours = hours_from(brief.instructions)
        self.today = self.now.date()
        self.last_day = self.today + HORIZON

    def free_on(self, day: date, length: int, also: Iterable[int] = ()) -> Iterator[datetime]:
        """Each quarter of an hour that is free, and any of the minutes in `also`."""
        midnight = datetime.combine(day, time())
        soonest = self.now + timedelta(minutes=self.hours.notice)
        for opens, closes in self.hours.week[day.weekday()] if self.today <= day <= self.last_day else ():
            for minute in sorted({*range(opens, closes, STEP), *also}):
                start = midnight + timedelta(minutes=minute)
                if opens <= minute <= closes - length and start >= soonest and not self.clash(start, length):
                    yield start

    def clash(self, start: datetime, length: int) -> str:
        """What already takes any part of that time; empty if nothing does."""
        gap = timedelta(minutes=self.hours.gap)
        first, last = start - gap, start + timedelta(minutes=length) + gap
        for day in {first.date(), start.date(), last.date()}:
            for (begins, ends), what in self._taken[day]:
                if begins < last and first < ends:
                    return what
        return ""

    def booking(self, values: Values) -> tuple[datetime, int] | None:
        """A row's start and length, if it books anything."""
        if not (values.get("date") and values.get("time")):
            return None
        length = int(Decimal(values.get("minutes") or 0))
        start = datetime.fromisoformat(f"{values['date']}T{values['time']}")
        return start, min(length, LENGTHS[-1]) if length > 0 else self.hours.length_for("")

    @cached_property
    def _taken(self) -> defaultdict[date, list[tuple[Span, str]]]:
        if not (calendar := self.brief.references.get(CALENDAR)):
            raise UnreadableError("It has no calendar to book from.")
        busy = busy_times(calendar.data, self.zone, self.today).spans
        spans = [(span, "something in your calendar") for span in busy]
        for start, length in filter(None, map(self.booking, self.brief.listed)):
            if self.today - timedelta(1) <= start.date() <= self.last_day:
                spans.append(((start, start + timedelta(minutes=length)), "another booking"))
        taken = defaultdict(list)
        for span, what in spans:
            for day in days_between(max(span[0].date(), self.today), min(span[1].date(), self.last_day)):
                taken[day].append((span, what))
        return taken


def recheck(values: Values, brief: Brief) -> str:
    """Opening hours are not checked again, as a person may choose to fit someone in outside them."""
    diary = Diary(brief)
    if not (booking := diary.booking(values)):
        return "A booking needs both a date and a time." if values.get("date") or values.get("time") else ""
    start, length = booking
    if start < diary.now:
        return f"{in_words(start)} has already passed."
    if start.date() > diary.last_day:
        return f"{in_words(start)} is over a year away, which is further than the calendar is read."
    try:
        what = diary.clash(start, length)
    except UnreadableError as error:
        return str(error)
    return f"{in_words(start)} is no longer free: it overlaps {what}." if what else ""


def days_between(first: date, last: date) -> list[date]:
    return [first + timedelta(step) for step in range((last - first).days + 1)]


def minute_in_day(start: datetime) -> int:
    return start.hour * 60 + start.minute


def in_words(start: datetime) -> str:
    return f"{day_in_words(start)} at {clock_face(minute_in_day(start))}"
