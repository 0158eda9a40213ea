"""Every value that a field might have, ranked by what the page says around it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import starmap

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found, find
from agents.skills.described.labels import by_taught_labels
from agents.skills.described.lists import Listed
from agents.skills.described.mentions import mentions
from agents.skills.described.page import Page
from agents.skills.described.pairs import UNIT, Pair, Pairing
from agents.skills.described.parties import could_be, unlabelled
from agents.skills.described.pieces import assembled
from agents.skills.described.reckoning import reckoned
from agents.skills.described.stating import NOTHING, SEVERAL, stated
from agents.skills.described.wanted import FAINT, LIKELY, NEVER, PLAIN, STAND_IN, TIE, UNNAMED, Shape, Wanted
from agents.skills.described.wording import is_label, label_words, likeness, senses_of, words_of
from agents.skills.invoices.names import key

MOST_SENTENCES = 3000
ONLY_ONE = 0.25  # added for the only value of its sort on the page
LEFT_BLANK = "seems to have been left blank"
BESIDE_OR_UNDER = "could be the word beside its label or the one under it"
_DATE_GAP = re.compile(r"((?:\b\w+ ){1,7})(?:on|until):? ?(?:[.,;]|$)")
_DONE = re.compile(r"(?i)(?:date |last )?(?!re|planned|scheduled|advised|suggested|booked)\w{3,}ed(?: on)?")
_SPELT = (FieldType.DATE, FieldType.TIME, FieldType.MONEY)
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
    is_placed: bool = False  # only where it stands says what it is


@dataclass(frozen=True)
class Offers:
    ranked: list[Offer]
    blank: float = 0  # how surely its own label stands with nothing after it
    unreadable: Pair | None = None  # its own label, followed by something that is not of its sort
    left_blank: tuple[Pair, ...] = ()


class Evidence:
    """What a page offers for each field, leaving out the rows of its table."""

    def __init__(self, page: Page, wanted: Sequence[Wanted], listed: Listed, company: str) -> None:
        self.page, self.wanted, self.listed, self.company = page, wanted, listed, company
        table = listed.rows
        self.pairs = Pairing(page, lambda text: any(each.fit(text) >= 0.85 for each in wanted), table).pairs
        sentences = [each for each in page.sentences if each.row not in table]
        self.sentences = sentences[:MOST_SENTENCES]
        self._tabled = {box.text for at in table for box in page.rows[at].boxes}
        self._guesses = {pair.lines[0]: pair for pair in self.pairs[::-1] if pair.is_guess and pair.lines}
        self._fits = {pair: [_fit(each, pair) for each in wanted] for pair in self.pairs}

    def offers(self, wanted: Wanted) -> Offers:
        at = self.wanted.index(wanted)
        offers, blank, unreadable, left_blank = [], 0.0, None, []
        elsewhere: dict[int, set[str]] = defaultdict(set)  # values that a label has already explained
        for pair, fits in self._fits.items():
            if "(" in pair.label:  # as in "Score (1 to 5)"
                elsewhere[pair.row].update(each.value for each in find(wanted.sort, pair.label, self.page))
            is_anothers = max(fits) >= PLAIN and max(fits) > fits[at] + 0.05
            fit = min(fits[at], 0) if is_anothers and fits[at] < 0.85 else fits[at]
            enough = LIKELY if wanted.sort in (*_SPELT, Shape.REFERENCE) else PLAIN
            if pair.is_guess and 0 <= fit < enough and not is_anothers:
                continue
            found = stated(wanted, pair.lines, self.page) if pair.lines else None
            if found and fit < 0.85 and self._is_bare(wanted, pair):
                found = None
            is_terse = pair.label.count(" ") < 4 and sum(line.count(" ") for line in pair.lines[:1]) < 9
            if found and is_terse and (fit <= 0 or not pair.is_guess) and not self._is_a_span(wanted, pair):
                for row in range(pair.row, pair.row + len(pair.lines) + 1):
                    elsewhere[row].add(found.value)
            if found and fit > (0 if is_terse else PLAIN) and not (pair.is_guess and is_label(pair.lines[0])):
                label = f"{pair.section} {pair.label}".strip()
                if pair.is_two_ways and wanted.sort is FieldType.NAME:
                    found = replace(found, doubt=BESIDE_OR_UNDER)
                offers.append(Offer(found, fit, f"{label}: {pair.lines[0]}", label, pair.row))
            elif fit >= PLAIN and _is_left_blank(wanted, pair):
                blank = max(blank, fit * bool(pair.lines or not self._heads_a_section(pair)))
                left_blank.append(pair)
            elif not (pair.is_guess or found) and fit >= 0.85:
                unreadable = unreadable or pair
        pieced = assembled(wanted, self.page, self.pairs)
        offers += [Offer(found, score, found.value, wanted.field.label) for found, score in pieced]
        offers += self._from_lines(wanted)
        offers += starmap(Offer, by_taught_labels(wanted, self.page, self.sentences, self.listed.rows))
        offers = [self._unless_one_of_several(wanted, offer) for offer in offers]
        for sentence in self.sentences:
            for found, score in mentions(wanted, sentence.text, self.page):
                has_its_unit = wanted.sort is FieldType.NUMBER and not found.start and score > LIKELY
                if has_its_unit or found.value not in elsewhere[sentence.row]:
                    offers.append(Offer(found, score, sentence.text, row=sentence.row))
        explained = {value for values in elsewhere.values() for value in values}
        for found, score, context in unlabelled(wanted, self.page):
            if found.value not in explained and context not in self._tabled:
                offers.append(Offer(found, score, context, is_placed=True))
        offers = [self._headed(wanted, offer) for offer in offers if self._may_be(wanted, offer)]
        ranked = [each for each in self._ranked(wanted, offers, explained) if not _is_over(wanted, each)]
        return Offers(self._with_sums(wanted, ranked), blank, unreadable, tuple(left_blank) if blank else ())

    def _unless_one_of_several(self, wanted: Wanted, offer: Offer) -> Offer:
        """A heading says what a whole column holds, and not which line of it is meant."""
        heads = (pair for pair in self.pairs if pair.further and offer.row in (pair.row, -1))
        column = [text for pair in heads if offer.label.endswith(pair.label) for text in pair.further]
        others = (stated(wanted, [text], self.page) for text in column)
        if all(other.value == offer.found.value for other in others if other):
            return offer
        return replace(offer, found=replace(offer.found, doubt=SEVERAL), score=min(offer.score, PLAIN))

    def _headed(self, wanted: Wanted, offer: Offer) -> Offer:
        """A value in a box of its own goes by the words beside or over it, though code does not know them."""
        pair = self._guesses.get(offer.context)
        if not pair or offer.label or offer.is_placed or offer.score != UNNAMED:
            return offer
        score = min(LIKELY, max(UNNAMED, wanted.fit(pair.label)))
        return replace(offer, score=score, context=f"{pair.label}: {offer.context}", label=pair.label)

    def _with_sums(self, wanted: Wanted, ranked: list[Offer]) -> list[Offer]:
        """Arithmetic parts two labels that fit alike, and puts forward an amount where none fits."""
        if not (amount := reckoned(wanted, self.page)):
            return ranked
        own = next((offer for offer in ranked if offer.found.value == amount), None)
        rest = [offer for offer in ranked if offer is not own]
        if ranked and ranked[0].score >= LIKELY:
            is_level = own and own.score == ranked[0].score
            return [replace(own, score=own.score + 2 * TIE), *rest] if own and is_level else ranked
        offer = own or Offer(Found(amount), 0, self._row_with(amount))
        return [replace(offer, score=LIKELY + 0.1), *rest]

    def _row_with(self, amount: str) -> str:
        texts = (row.text for row in self.page.rows)
        return next(
            text
            for text in texts
            if any(each.value.lstrip("-") == amount for each in find(FieldType.MONEY, text, self.page))
        )

    def _ranked(self, wanted: Wanted, offers: list[Offer], explained: set[str]) -> list[Offer]:
        best: dict[str | None, Offer] = {}
        for offer in sorted(offers, key=lambda offer: -offer.score):
            best.setdefault(wanted.field.essence(offer.found.value), offer)
        ranked = [offer for offer in best.values() if offer.score > 0]
        if ranked and not ranked[0].label and self._has_a_gap_for(wanted):
            return [replace(offer, found=replace(offer.found, doubt=LEFT_BLANK)) for offer in ranked]
        has_no_rivals = len({*explained, *(offer.found.value for offer in best.values())}) == 1
        is_general = wanted.senses & thesaurus.SUBJECTS or not (
            wanted.own or wanted.senses & thesaurus.ISSUERS
        )
        is_alone = len(ranked) == 1 and (has_no_rivals or (is_general and ranked[0].score > FAINT))
        if is_alone and ranked[0].score < PLAIN and wanted.sort not in (FieldType.TEXT, FieldType.PASSAGE):
            speaks_for_itself = wanted.sort in _SELF_EVIDENT and not wanted.own and not ranked[0].label
            if wanted.sort in (FieldType.NI_NUMBER, FieldType.CURRENCY) or speaks_for_itself:
                return [replace(ranked[0], score=PLAIN)]
            is_particular = wanted.is_particular or (wanted.sort is FieldType.NAME and not is_general)
            if not (is_particular or self._is_spoken_of_apart(wanted)):
                return [replace(ranked[0], score=min(PLAIN, ranked[0].score + ONLY_ONE))]
        return ranked

    def _has_a_gap_for(self, wanted: Wanted) -> bool:
        """Whether a sentence leads up to its date and stops, as "The meeting was held on" does."""
        gaps = (words_of(gap[1]) for each in self.sentences for gap in _DATE_GAP.finditer(each.text))
        name = wanted.own or wanted.topic
        return wanted.sort is FieldType.DATE and any(likeness(word, gap) for gap in gaps for word in name)

    def _is_spoken_of_apart(self, wanted: Wanted) -> bool:
        """Whether a sentence speaks of it and gives no value, so that a value elsewhere may be another's."""
        return any(
            wanted.is_named_in(each.text) and not find(wanted.sort, each.text, self.page)
            for each in self.sentences
            if each.row >= 0 and wanted.sort in (*_SPELT, FieldType.NAME)
        )

    def _is_bare(self, wanted: Wanted, pair: Pair) -> bool:
        """Only its own label makes bare figures a date, a time or, outside a sheet, an amount."""
        needs_a_label = wanted.sort in _SPELT and not (self.page.has_grids and wanted.sort is FieldType.MONEY)
        return needs_a_label and not find(wanted.sort, pair.lines[0], self.page)

    def _is_a_span(self, wanted: Wanted, pair: Pair) -> bool:
        """Whatever its label, "1 May to 30 June" gives a start and an end."""
        return (
            bool(wanted.senses & {"start", "end"}) and len(find(wanted.sort, pair.lines[0], self.page)) == 2
        )

    def _heads_a_section(self, heading: Pair) -> bool:
        if heading.label.rpartition(" ")[2].casefold() in thesaurus.KINDS:
            return True
        return any(pair.section.rstrip(":") == heading.label for pair in self.pairs)

    def _from_lines(self, wanted: Wanted) -> Iterator[Offer]:
        """A column that says the same on every line, and the amount that the lines add up to."""
        for heading, text in self.listed.constants.items():
            if (fit := wanted.fit(heading)) >= PLAIN and (found := stated(wanted, [text], self.page)):
                yield Offer(found, PLAIN if fit < 1 else PLAIN + 0.01, f"{heading}: {text}", heading)
        if wanted.sort is FieldType.MONEY and wanted.senses and wanted.senses <= {"total", "balance"}:
            for row in (row for at, row in enumerate(self.page.rows) if at not in self.listed.rows):
                amounts = find(wanted.sort, row.text, self.page)
                is_a_row_of_totals = len(amounts) > 1 and wanted.fit(row.boxes[0].text) >= PLAIN
                for found in (each for each in amounts if each.value in self.listed.sums - {"0.00"}):
                    yield Offer(found, 1.05 if is_a_row_of_totals else PLAIN, row.text)

    def _may_be(self, wanted: Wanted, offer: Offer) -> bool:
        """A name that nothing labels must at least be the right kind of name, and not the reader's own."""
        if wanted.sort is not FieldType.NAME:
            return True
        name = offer.found.value
        if key(name) == key(self.company):
            return offer.score > STAND_IN
        if offer.score <= PLAIN and key(name).split()[-1:] == key(self.company).split()[:1]:
            return False  # a letter to Mrs Greaves, of Greaves Joinery
        is_a_label = any(pair.label == name and (pair.lines or not pair.is_guess) for pair in self.pairs)
        is_a_label |= any(each.fit(name) >= 1 for each in self.wanted)
        return offer.score >= PLAIN or (not is_a_label and could_be(wanted, name, self.page))


def _is_left_blank(wanted: Wanted, pair: Pair) -> bool:
    """A form prints a number's unit whether or not the number is filled in."""
    value = pair.lines[0] if pair.lines else ""
    return bool(NOTHING.fullmatch(value) or (wanted.sort is FieldType.NUMBER and UNIT.fullmatch(value)))


def _is_over(wanted: Wanted, offer: Offer) -> bool:
    """A label such as "Tested" records what has been done, so its date is not one that is still to come."""
    is_to_come = wanted.sort is FieldType.DATE and wanted.senses & {"due", "next"}
    is_done = _DONE.fullmatch(offer.label) and not senses_of(label_words(offer.label)) & thesaurus.TIMELY
    return bool(is_to_come and is_done and offer.score < LIKELY)


def _fit(wanted: Wanted, pair: Pair) -> float:
    alone = wanted.fit(pair.label)
    if not pair.section or alone > 1:
        return alone
    whole = wanted.fit(f"{pair.section} {pair.label}")
    senses = senses_of(label_words(pair.section)) - senses_of(wanted.words)
    if "signed" in senses:
        return min(alone, 0.8) if not wanted.own else max(whole, min(alone, FAINT))
    is_about_someone = wanted.sort in (
        FieldType.TEXT,
        FieldType.NAME,
        Shape.PHONE,
        Shape.EMAIL,
        Shape.ADDRESS,
        Shape.POSTCODE,
    )
    is_bare = not Wanted.core_of(label_words(pair.label))
    if "previous" in senses or (
        is_about_someone and (senses & thesaurus.QUALIFIERS or (is_bare and whole == NEVER))
    ):
        return whole
    return max(alone, whole if is_bare or whole < LIKELY else whole * 0.9)
