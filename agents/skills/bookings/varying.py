"""Exam cases. Code picks a time and then writes the request, so the answer owes nothing to the reader."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from random import Random

from agents.documents.document import Document
from agents.documents.formats.text import typed_cells
from agents.skills.bookings.clock import NOON, clock_face, day_in_words
from agents.skills.bookings.diary import Diary, days_between, minute_in_day
from agents.skills.bookings.letter import Letter
from agents.skills.bookings.offers import fitting, nearest
from agents.skills.bookings.phrases import UnclearError, phrases_in
from agents.skills.bookings.reader import WHEN, booked, not_booked, sent_on, wish_of
from agents.skills.bookings.wishes import Wish, plain, wish_in
from agents.skills.skill import Brief, Reading, Variation

DAYS_AHEAD = 28
FIRST_NAMES = ("Imogen", "Tariq", "Nell", "Kofi", "Marisol", "Dougal", "Yasmin", "Piotr")
SURNAMES = ("Farthing", "Adeyemi", "Lindqvist", "Brannock", "Castellan", "Whitlow", "Nakamura", "Orrery")
AT_A_TIME = (
    "Could I book an appointment on {day} at {time}?",
    "I would like to come in at {time} on {day}, please.",
    "Do you have a slot on {day}? It would have to be at {time}.",
)
THE_EARLIEST = "Please book me your earliest appointment on {day}{part}."
ANY_TIME = "I would like to book an appointment."
SIDE_FACTS = (
    "A friend recommended you.",
    "My number is 07700 900{figures}.",
    "I have moved to {figures} Larch Road.",
    "I last came in on a Monday, and was very pleased.",
)


def vary(document: Document, reading: Reading, brief: Brief, dice: Random) -> Iterator[Variation]:
    letter, diary = Letter.of(document), Diary(brief)
    if reading.left_out:
        return
    sent, name = sent_on(document, diary), reading.values.get("customer")
    kept = tuple(sentence for sentence in letter.sentences if not _bears_on_the_time(sentence, sent))
    draft = _Draft(document, kept, name)
    length = diary.hours.length_for(" ".join(kept))
    days = days_between(diary.today + timedelta(1), diary.today + timedelta(DAYS_AHEAD))
    free = {day: starts for day in days if (starts := list(diary.free_on(day, length)))}

    def asking(request: str, answer: Reading, removed: tuple[str, ...] = ()) -> Variation:
        return Variation(draft.saying(request).document, answer, f"The request became “{request}”", removed)

    for day in dice.sample(sorted(free), min(3, len(free))):
        start = dice.choice(free[day])
        request = dice.choice(AT_A_TIME).format(day=_day(day, sent, dice), time=_time(start, dice))
        yield asking(request, booked(name, start, length))
    for day in dice.sample(sorted(free), min(1, len(free))):
        afternoon = [start for start in free[day] if NOON <= minute_in_day(start) < 17 * 60]
        part, start = (", in the afternoon", afternoon[0]) if afternoon else ("", free[day][0])
        yield asking(THE_EARLIEST.format(day=_day(day, sent, dice), part=part), booked(name, start, length))
    yield asking(ANY_TIME, not_booked(name, nearest(Wish(), diary, length), said_when=False), WHEN)

    # Where the request leaves a choice, another of the times would be as right as the one that was marked.
    wish = wish_of(letter, document, diary)
    if len(fitting(wish, diary, diary.hours.length_for(letter.words))) <= 1 and not wish.unclear:
        whole = _Draft(document, letter.sentences, name, letter.subject)
        other = f"{dice.choice(FIRST_NAMES)} {dice.choice(SURNAMES)}"
        renamed = reading.model_copy(update={"values": reading.values | {"customer": other}})
        yield Variation(replace(whole, name=other).document, renamed, f"The customer became {other}.")
        fact = dice.choice(SIDE_FACTS).format(figures=dice.randint(100, 999))
        yield Variation(whole.saying(fact).document, reading, f"This was added: “{fact}”")


@dataclass(frozen=True)
class _Draft:
    original: Document
    sentences: tuple[str, ...]
    name: str | None
    subject: str = "Appointment"

    def saying(self, sentence: str) -> "_Draft":
        return replace(self, sentences=(*self.sentences, sentence))

    @property
    def document(self) -> Document:
        lines = [line for sentence in self.sentences for line in (sentence, "")] + [
            "Thanks,",
            self.name or "",
        ]
        heading = {"subject": self.subject, "sender_name": self.name or ""}
        mail = self.original.mail and self.original.mail.model_copy(update=heading)
        return self.original.model_copy(update={"cells": typed_cells(lines), "mail": mail})


def _bears_on_the_time(sentence: str, sent: date) -> bool:
    try:
        return bool(phrases_in(plain(sentence), sent)) or wish_in([sentence], sent) != Wish()
    except UnclearError:
        return True


def _day(day: date, sent: date, dice: Random) -> str:
    ways = [day_in_words(day), f"{day.day} {day:%B}", f"{day:%a} {day.day} {day:%b}"]
    if day - timedelta(day.weekday()) == sent + timedelta(7 - sent.weekday()):
        ways += [f"{day:%A} next week"] * 2
    return dice.choice(ways)


def _time(start: datetime, dice: Random) -> str:
    spoken = clock_face(minute_in_day(start))
    return dice.choice((spoken, spoken.replace(":", "."), f"{start:%H:%M}"))
