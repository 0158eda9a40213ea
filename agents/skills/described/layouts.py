"""What a reading stands on, so that a person's approval of one document can speak for the next like it."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from hashlib import sha256

from agents.fields import FieldType
from agents.skills.described.finding import Found, find
from agents.skills.described.labels import lead_of
from agents.skills.described.lists import Cells
from agents.skills.described.offers import Evidence, Offer, Offers
from agents.skills.described.options import TICK_BOX
from agents.skills.described.page import Page
from agents.skills.described.parties import is_issuer
from agents.skills.described.wanted import Wanted
from agents.skills.pages.words import fold
from agents.skills.skill import Layout

LEAD = 3  # words before a value in a sentence
FEWEST_ON_A_FORM = 3  # labels
OWN_WORD: tuple[str, ...] = ()  # the job file's own word for a field needs no other ground


def layout_of(
    wanted: Sequence[Wanted], offers: Mapping[Wanted, Offers], cells: Cells, evidence: Evidence
) -> Layout:
    """Two documents share one if they have the same heading, and each field was found by the same words."""
    page, listed = evidence.page, evidence.listed
    values = _words_of(wanted, [cells])
    grounds = {
        each.field.name: _of_a_value(each, cells.get(each.field.name), offers[each], evidence, values)
        if each in offers
        else _of_lines(each, evidence, values | _words_of(wanted, listed.lines))
        for each in wanted
    }
    heading = "" if page.mail or not page.rows else re.split(r"[:\d]", page.rows[0].boxes[0].text)[0]
    key = sha256(repr((_wording([heading], page, values), sorted(grounds.items()))).encode()).hexdigest()
    return Layout(key=key, unproven=tuple(name for name, ground in grounds.items() if ground != OWN_WORD))


def _words_of(wanted: Sequence[Wanted], lines: Sequence[Cells]) -> set[str]:
    """What may differ from one document to the next. Who sent it is part of the layout."""
    names = [each.field.name for each in wanted if not (each.field.options or is_issuer(each))]
    found = (line.get(name) for line in lines for name in names)
    return {word for each in found if each for word in fold(each.value).split()}


def _of_a_value(
    wanted: Wanted, found: Found | None, offers: Offers, evidence: Evidence, values: Container[str]
) -> tuple[str, ...]:
    page, value = evidence.page, found and found.value
    offer = next((each for each in offers.ranked if each.found.value == value), None)
    if not offer and offers.ranked and value and value.startswith(offers.ranked[0].found.value):
        offer = offers.ranked[0]  # an address, made whole from the boxes after it
    if offer and not _is_a_judgement(wanted, offer):
        is_pieced = offer.context == offer.found.value
        if offer.label and wanted.is_called(offer.label) and not is_pieced:
            return OWN_WORD
        return ("place" if offer.is_placed else "by", *_wording([_cue(wanted, offer, page)], page, values))
    if not value and any(wanted.is_called(pair.label) for pair in offers.left_blank):
        return OWN_WORD
    if not value and wanted.has_a_shape:
        return ("none of", *_wording((_cue(wanted, each, page) for each in offers.ranked), page, values))
    labels = [pair.label for pair in evidence.pairs if not pair.is_guess]
    if not value and not page.mail and len(labels) >= FEWEST_ON_A_FORM:
        return ("none of", *_wording(labels, page, values))
    # A judgement, or words picked out of running text, rests on all that the page says.
    kept = () if wanted.field.options else values
    return ("wording", *_wording((each.text for each in evidence.sentences), page, kept))


def _of_lines(wanted: Wanted, evidence: Evidence, values: Container[str]) -> tuple[str, ...]:
    page, listed = evidence.page, evidence.listed
    if (label := listed.labels.get(wanted.field.name)) is not None:
        is_printed = label in page.text  # a table that is turned round gets headings of code's own
        return OWN_WORD if is_printed and wanted.is_called(label) else ("under", fold(label))
    texts = [page.rows[at].text for at in listed.rows] or [each.text for each in evidence.sentences]
    return ("wording", *_wording(texts, page, () if wanted.field.options else values))


def _is_a_judgement(wanted: Wanted, offer: Offer) -> bool:
    """An option that is read out of a sentence, rather than ticked or written in."""
    answer = offer.context.removeprefix(offer.label)
    return bool(wanted.field.options) and answer.count(" ") > LEAD and not TICK_BOX.search(answer)


def _cue(wanted: Wanted, offer: Offer, page: Page) -> str:
    """In a sentence even the owner's own word may be about something else, so it is only a cue."""
    if offer.label or offer.is_placed:
        return offer.label or offer.context
    before = offer.context[: offer.found.start]
    words = lead_of(before[max((day.end for day in find(FieldType.DATE, before, page)), default=0) :])[-LEAD:]
    endings = (" ".join(words[at:]) for at in reversed(range(len(words))))
    return next(filter(wanted.is_called, endings), " ".join(words) or offer.context)


def _wording(texts: Iterable[str], page: Page, values: Container[str]) -> list[str]:
    """What would be left of each if its dates, its figures and these values were rubbed out."""

    def left(text: str) -> str:
        for day in reversed(find(FieldType.DATE, text, page)):
            text = f"{text[: day.start]} {text[day.end :]}"
        return " ".join(word for word in fold(text).split() if word.isalpha() and word not in values)

    return sorted(set(map(left, texts)))
