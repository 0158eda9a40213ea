"""Every value that a field might have, ranked by what the page says around it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found, find
from agents.skills.described.mentions import mentions
from agents.skills.described.options import TICK_BOX, ticked_option, ticks
from agents.skills.described.page import Page
from agents.skills.described.pairs import Pair, Pairing
from agents.skills.described.parties import unlabelled
from agents.skills.described.stating import NOTHING, stated
from agents.skills.described.wanted import FAINT, LIKELY, NEVER, PLAIN, Shape, Wanted
from agents.skills.described.wording import label_words, senses_of

MOST_SENTENCES = 3000
ONLY_ONE = 0.25  # added for the only value of its sort on the page
_SELF_EVIDENT = (
    Shape.EMAIL,
    Shape.PHONE,
    Shape.POSTCODE,
    Shape.ADDRESS,
    FieldType.NI_NUMBER,
    FieldType.VAT_NUMBER,
)


@dataclass(frozen=True)
class Offer:
    found: Found
    score: float
    context: str  # the words that hold it
    label: str = ""
    row: int = -1


@dataclass(frozen=True)
class Offers:
    ranked: list[Offer]
    blank: float = 0  # how surely its own label stands with nothing after it
    unreadable: Pair | None = None  # its own label, followed by something that is not of its sort


class Evidence:
    """What a page offers for each field, leaving out the rows of its table."""

    def __init__(self, page: Page, wanted: Sequence[Wanted], table: Container[int], company: str) -> None:
        self.page, self.wanted, self.company = page, wanted, company
        self.pairs = Pairing(page, lambda text: any(each.fit(text) >= 0.85 for each in wanted), table).pairs
        sentences = [each for each in page.sentences if each.row not in table]
        self.sentences = sentences[:MOST_SENTENCES]
        self._fits = {pair: [_fit(each, pair) for each in wanted] for pair in self.pairs}

    def offers(self, wanted: Wanted) -> Offers:
        at = self.wanted.index(wanted)
        offers, blank, unreadable = [], 0.0, None
        elsewhere: dict[int, set[str]] = defaultdict(set)  # values that a label has already explained
        for pair, fits in self._fits.items():
            is_anothers = max(fits) >= PLAIN and max(fits) > fits[at] + 0.05
            fit = min(fits[at], 0) if is_anothers and fits[at] < 0.85 else fits[at]
            if pair.is_guess and 0 <= fit < PLAIN and not is_anothers:
                continue
            found = stated(wanted, pair.lines, self.page) if pair.lines else None
            is_terse = pair.label.count(" ") < 4 and sum(line.count(" ") for line in pair.lines[:1]) < 9
            if found and is_terse and (fit <= 0 or not pair.is_guess):
                for row in range(pair.row, pair.row + len(pair.lines) + 1):
                    elsewhere[row].add(found.value)
            if found and fit > 0:
                label = f"{pair.section} {pair.label}".strip()
                offers.append(Offer(found, fit, f"{label}: {pair.lines[0]}", label, pair.row))
            elif fit >= PLAIN and (not pair.lines or NOTHING.fullmatch(pair.lines[0])):
                blank = max(blank, fit * bool(pair.lines or not self._heads_a_section(pair)))
            elif fit >= 0.85 and not pair.is_guess:
                unreadable = unreadable or pair
        offers += self._assembled(wanted)
        for sentence in self.sentences:
            for found, score in mentions(wanted, sentence.text, self.page):
                if found.value not in elsewhere[sentence.row]:
                    offers.append(Offer(found, score, sentence.text, row=sentence.row))
        explained = {value for values in elsewhere.values() for value in values}
        for found, score, context in unlabelled(wanted, self.page, self.company):
            if found.value not in explained:
                offers.append(Offer(found, score, context))
        return Offers(self._ranked(wanted, offers, explained), blank, unreadable)

    def _ranked(self, wanted: Wanted, offers: list[Offer], explained: set[str]) -> list[Offer]:
        best: dict[str | None, Offer] = {}
        for offer in sorted(offers, key=lambda offer: -offer.score):
            best.setdefault(wanted.field.essence(offer.found.value), offer)
        ranked = [offer for offer in best.values() if offer.score > 0]
        is_alone = (
            len(ranked) == 1 and len({*explained, *(offer.found.value for offer in best.values())}) == 1
        )
        if is_alone and ranked[0].score < PLAIN and wanted.sort not in (FieldType.TEXT, FieldType.PASSAGE):
            speaks_for_itself = wanted.sort in _SELF_EVIDENT and not wanted.own and not ranked[0].label
            if wanted.sort in (FieldType.NI_NUMBER, FieldType.CURRENCY) or speaks_for_itself:
                return [replace(ranked[0], score=PLAIN)]
            if not self._is_spoken_of_apart(wanted):
                return [replace(ranked[0], score=min(PLAIN, ranked[0].score + ONLY_ONE))]
        return ranked

    def _is_spoken_of_apart(self, wanted: Wanted) -> bool:
        """Whether a sentence speaks of it and gives no value, so that a value elsewhere may be another's."""
        return any(
            wanted.is_named_in(each.text) and not find(wanted.sort, each.text, self.page)
            for each in self.sentences
            if each.row >= 0 and wanted.sort in (FieldType.DATE, FieldType.MONEY, FieldType.TIME)
        )

    def _heads_a_section(self, heading: Pair) -> bool:
        if heading.label.rpartition(" ")[2].casefold() in thesaurus.KINDS:
            return True
        return any(pair.section.rstrip(":") == heading.label for pair in self.pairs)

    def _assembled(self, wanted: Wanted) -> Iterator[Offer]:
        """Values that a form gives in pieces: a name in two boxes, or a tick beside one of several lines."""
        if wanted.sort is FieldType.NAME and all(word.senses & thesaurus.SUBJECTS for word in wanted.own):
            parts = [self._first_with(sense) for sense in ("forename", "surname")]
            if parts[0] and parts[1]:
                yield Offer(Found(name := f"{parts[0]} {parts[1]}"), 0.98, name, "name")
            elif name := parts[0] or parts[1]:
                yield Offer(Found(name, doubt="is only partly given"), PLAIN, name, "name")
        if wanted.sort is FieldType.CHOICE:
            lines = [row.text for row in self.page.rows if TICK_BOX.search(row.text)]
            if found := ticked_option(wanted, list(ticks(lines))):
                yield Offer(found, PLAIN + FAINT, found.value, "ticked")

    def _first_with(self, sense: str) -> str:
        for pair in self.pairs:
            senses = senses_of(label_words(f"{pair.section} {pair.label}"))
            if sense in senses and not senses & {"other", "previous"} and pair.lines:
                return "" if NOTHING.fullmatch(pair.lines[0]) else pair.lines[0][:100]
        return ""

    def postcode_after(self, offer: Offer) -> str:
        """A form may ask for the postcode of an address separately."""
        for pair in self.pairs:
            if 0 < pair.row - offer.row + 1 < 7 and pair.lines and re.match(r"(?i)post ?code", pair.label):
                return next(
                    (each.value for each in find(Shape.POSTCODE, pair.lines[0].upper(), self.page)), ""
                )
        return ""


def _fit(wanted: Wanted, pair: Pair) -> float:
    alone = wanted.fit(pair.label)
    if not pair.section or alone > 1:
        return alone
    whole = wanted.fit(f"{pair.section} {pair.label}")
    senses = senses_of(label_words(pair.section)) - senses_of(wanted.words)
    if "signed" in senses:
        return min(alone, 0.9) if not wanted.own else max(whole, min(alone, FAINT))
    is_about_someone = wanted.sort in (
        FieldType.NAME,
        Shape.PHONE,
        Shape.EMAIL,
        Shape.ADDRESS,
        Shape.POSTCODE,
    )
    is_bare = not Wanted.core_of(label_words(pair.label))
    if is_about_someone and (senses & thesaurus.QUALIFIERS or (is_bare and whole == NEVER)):
        return whole
    return max(alone, whole if is_bare or whole < LIKELY else whole * 0.9)
