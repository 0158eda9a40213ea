"""One email, answered: code finds the free times that fit, and the model chooses among them."""

from contextlib import suppress
from datetime import date, datetime
from typing import Any, Literal

from pydantic import create_model

from agents.documents.document import Document, UnreadableError
from agents.fields import Values
from agents.llm.prompt import Model, Prompt, ask
from agents.skills.bookings.diary import Diary, in_words
from agents.skills.bookings.letter import Letter
from agents.skills.bookings.offers import fitting, nearest
from agents.skills.bookings.wishes import Wish, wish_in
from agents.skills.skill import Brief, Reading

LONGEST_EXCERPT = 400
WHEN = ("date", "time")

INSTRUCTIONS = "Choose the free time that best suits the customer. If several suit, choose the first."
EXAMPLES = (
    (
        "Customer: Have you anything on Monday or Friday? Friday is easier.\n"
        "Free: Monday 2 June at 9am; Friday 6 June at 11am; Friday 6 June at 1pm",
        '{"time":"Friday 6 June at 11am"}',
    ),
    (
        "Customer: Could I come in next week?\nFree: Tuesday 8 April at 10am; Tuesday 8 April at 12pm",
        '{"time":"Tuesday 8 April at 10am"}',
    ),
)


def read_request(document: Document, brief: Brief, model: Model) -> Reading:
    letter, diary = Letter.of(document), Diary(brief)
    if why := letter.not_its_work:
        return _for_a_person(letter, why)
    wish, length = wish_of(letter, document, diary), diary.hours.length_for(letter.words)
    try:
        offers = fitting(wish, diary, length)
        others = [] if offers else nearest(wish, diary, length)
    except UnreadableError as error:
        return _for_a_person(letter, str(error).rstrip("."))
    if offers:
        reading = booked(letter.name, _choose(offers, letter, brief, model), length)
    else:
        reading = not_booked(letter.name, others, said_when=wish.says_when)
    if doubt := _doubt(wish, diary, has_times=bool(offers or others)):
        return reading.model_copy(update={"unsure": WHEN, "warning": doubt})
    return reading


def wish_of(letter: Letter, document: Document, diary: Diary) -> Wish:
    """The subject counts only where the body names no day, as it may be left over from an older email."""
    sent = sent_on(document, diary)
    wish = wish_in(letter.sentences, sent)
    if any(when.days is not None for choices in wish.wanted for when in choices):
        return wish
    return (
        wish
        if letter.subject.lower().startswith("re:")
        else wish_in((f"{letter.subject}?", *letter.sentences), sent)
    )


def sent_on(document: Document, diary: Diary) -> date:
    if document.mail and document.mail.date:
        with suppress(OverflowError):
            return min(document.mail.date.astimezone(diary.zone).date(), diary.today)
    return diary.today


def booked(customer: str | None, start: datetime, length: int) -> Reading:
    values: Values = {"customer": customer, "date": f"{start:%Y-%m-%d}", "time": f"{start:%H:%M}"}
    point = f"Your appointment is booked for {in_words(start)}."
    return Reading(values=values | {"minutes": str(length)}, points=(point,))


def not_booked(customer: str | None, others: list[datetime], *, said_when: bool) -> Reading:
    points = [
        "We are not free at the time you asked for, so nothing is booked yet."
        if said_when
        else "Nothing is booked yet."
    ]
    if others:
        *earlier, last = map(in_words, others)
        points += [
            f"We can offer {', '.join(earlier)}{' or ' if earlier else ''}{last}.",
            "Please reply with the time that suits you.",
        ]
    return Reading(
        values={"customer": customer, "date": None, "time": None, "minutes": None}, points=tuple(points)
    )


def _for_a_person(letter: Letter, why: str) -> Reading:
    return Reading(values={"customer": letter.name}, unsure=WHEN, left_out=f"{why}, so it is left for you.")


def _doubt(wish: Wish, diary: Diary, *, has_times: bool) -> str:
    if wish.unclear:
        return f"It is not clear what time is meant by “{wish.unclear.strip()[:100]}”."
    if diary.hours.unread:
        return f"Check this time against your rule, which it does not understand: “{diary.hours.unread[0]}”"
    return "" if has_times else "There is no free time near the one asked for."


def _choose(offers: list[datetime], letter: Letter, brief: Brief, model: Model) -> datetime:
    if len(offers) == 1:
        return offers[0]
    by_words = {in_words(start): start for start in offers}
    choices: Any = Literal[tuple(by_words)]
    prompt = Prompt(
        purpose="Choose a time",
        instructions=" ".join((INSTRUCTIONS, *brief.instructions)),
        question=f"Customer: {' '.join(letter.sentences)[:LONGEST_EXCERPT]}\nFree: {'; '.join(by_words)}",
        answer=create_model("Choice", __config__={"extra": "forbid"}, time=(choices, ...)),
        examples=EXAMPLES,
        max_tokens=40,
    )
    return by_words[ask(model, prompt).model_dump()["time"]]
