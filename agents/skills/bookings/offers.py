"""The free times that fit a wish, and the nearest when none does."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import islice

from agents.skills.bookings.clock import NOON
from agents.skills.bookings.diary import Diary, days_between, minute_in_day
from agents.skills.bookings.phrases import When
from agents.skills.bookings.wishes import Wish

MOST_OFFERS = 3
NEAREST_DAYS = 60


def fitting(wish: Wish, diary: Diary, length: int) -> list[datetime]:
    """A few to choose from, the likeliest first. Words that settle it, such as "the earliest", leave one."""
    for choices in (wish.wanted or [[When()]]) if wish.says_when else []:
        each = (islice(_best(when, wish, diary, length), MOST_OFFERS) for when in choices)
        if found := list(dict.fromkeys(start for starts in each for start in starts)):
            return [min(found)] if wish.is_soonest else found[: MOST_OFFERS + len(choices) - 1]
    return []


def nearest(wish: Wish, diary: Diary, length: int) -> list[datetime]:
    """One on each of the closest days, as near as it can be to the time of day that was asked for."""
    asked = wish.wanted[0][0] if wish.wanted else When()
    target = min(max(min(asked.days or [diary.today]), diary.today), diary.last_day)
    aim = next((window.aim or window.start for window in asked.windows), 0)
    days = sorted(
        days_between(diary.today, diary.last_day), key=lambda day: (abs(day - target), day < target)
    )
    free = (list(_free(day, When(), wish, diary, length)) for day in days[:NEAREST_DAYS])
    closest = (min(starts, key=lambda start: abs(minute_in_day(start) - aim)) for starts in free if starts)
    return sorted(islice(closest, MOST_OFFERS))


def _best(when: When, wish: Wish, diary: Diary, length: int) -> Iterator[datetime]:
    aim = next((window.aim for window in reversed(when.windows) if window.aim), None)
    for day in days_between(diary.today, diary.last_day) if when.days is None else sorted(when.days):
        if not (starts := list(_free(day, when, wish, diary, length))):
            continue
        if aim:
            yield min(starts, key=lambda start: abs(minute_in_day(start) - aim))
        elif wish.is_latest:
            yield starts[-1]
        else:
            yield starts[0]
            if minute_in_day(starts[0]) < NOON:
                yield from islice((start for start in starts if minute_in_day(start) >= NOON), 1)


def _free(day: date, when: When, wish: Wish, diary: Diary, length: int) -> Iterator[datetime]:
    barred = [bar.windows for bar in wish.barred if bar.days is None or day in bar.days]
    for start in diary.free_on(day, length, also=[window.aim for window in when.windows if window.aim]):
        minute = minute_in_day(start)
        is_barred = any(all(window.touches(minute, length) for window in windows) for windows in barred)
        if not is_barred and all(window.holds(minute, length) for window in when.windows):
            yield start
