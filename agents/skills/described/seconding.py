"""The scales' opinion of each value. Two signs that agree stand, and two that differ are flagged."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.utils.functional import cached_property

from agents.fields import NO, YES, FieldType
from agents.llm.prompt import Scales
from agents.skills.described.doubting import MAY_BE_THERE
from agents.skills.described.finding import Found
from agents.skills.described.lists import WORDY, Cells
from agents.skills.described.offers import Evidence, Offer, Offers
from agents.skills.described.options import TICK_BOX
from agents.skills.described.page import LABELLED
from agents.skills.described.parties import TAUGHT_PLACE
from agents.skills.described.settling import UNMARKED
from agents.skills.described.stating import stated
from agents.skills.described.wanted import PLAIN, Wanted
from agents.skills.described.weighing import (
    BLANK,
    CLEAR,
    as_answers,
    as_prose,
    copied,
    pick,
    statements,
    try_claim,
    weigh,
)
from agents.skills.invoices.names import key

LONGEST_TEXT = 1500  # characters
LONGEST_ANSWER = 12  # words
MOST_CANDIDATES = 16

# Odds that the page gives this value, against its not saying.
TO_DOUBT_A_BLANK = 0.3
TO_AGREE = 3
TO_SUGGEST = 5
TO_STAND_ALONE = 10
NEGLIGIBLE = 0.05  # as a share
CERTAIN = 0.8  # as a share, for a claim or an option

DISPUTED = "could be one of two things on the page"


def seconded(offers: Mapping[Wanted, Offers], cells: Cells, evidence: Evidence, scales: Scales) -> Cells:
    cells = dict(cells)
    for wanted, its in offers.items():
        found = cells[wanted.field.name] or Found("")
        if is_open(wanted, its, found):
            others = (cell for name, cell in cells.items() if cell and name != wanted.field.name)
            taken = {cell.value for cell in others if not cell.doubt}
            cells[wanted.field.name] = _Opinion(wanted, its, found, evidence, scales).given(taken)
    return cells


def is_open(wanted: Wanted, offers: Offers, found: Found) -> bool:
    """Whether it is a matter of meaning. What the owner said, or a fault on the page, is not."""
    if wanted.ruled or wanted.forbidden or offers.blank or wanted.sort is FieldType.PASSAGE:
        return False
    if found.doubt:
        return found.doubt in (UNMARKED, MAY_BE_THERE)
    offer = _offer_of(found, offers)
    return not offer or offer.score < TAUGHT_PLACE


def _offer_of(found: Found, offers: Offers) -> Offer | None:
    """An address may have been made whole since it was offered."""
    return next((each for each in offers.ranked if found.value.startswith(each.found.value)), None)


class _Opinion:
    def __init__(
        self, wanted: Wanted, offers: Offers, found: Found, evidence: Evidence, scales: Scales
    ) -> None:
        self.wanted, self.offers, self.found = wanted, offers, found
        self.evidence, self.scales = evidence, scales
        self.is_settled = bool(found.value and not found.doubt)

    def given(self, taken: set[str]) -> Found:
        if not self.wanted.field.options:
            return self._on_a_value(taken - {self.found.value})
        if any(TICK_BOX.search(text) for text in self.said):  # the scales cannot see a tick
            return self.found
        return self._on_a_claim() if self.wanted.sort is FieldType.YES_NO else self._on_a_choice()

    def _on_a_value(self, taken: set[str]) -> Found:
        found, field = self.found, self.wanted.field
        barred = {key(value) for value in (self.evidence.company, BLANK)}
        written = {
            text: each
            for text, each in self._candidates()
            if not (each.value in taken or key(text) in barred)
        }
        written = dict(list(written.items())[:MOST_CANDIDATES])
        if found.value and all(each.value != found.value for each in written.values()):
            written[field.show(found.value)] = replace(found, doubt="")
        offer = _offer_of(found, self.offers)
        may_be_blank = offer and offer.score < PLAIN and any(text.endswith(BLANK) for text in self.said)
        if not written or (self.is_settled and len(written) == 1 and not may_be_blank):
            return found
        values = {text: each.value for text, each in written.items()}
        weighed = weigh(self.scales, self.wanted, as_prose(self.said), values)
        text, best = next((text, each) for text, each in written.items() if each.value == weighed.best)
        odds = weighed.odds(best.value)
        if self.is_settled and may_be_blank and odds < 1:
            return replace(found, doubt=UNMARKED)
        if weighed.share(best.value) < CLEAR:
            return found
        if field.essence(best.value) == field.essence(found.value or None):
            return best if found.doubt and odds >= TO_AGREE else found
        is_possible = self.wanted.sort in WORDY or _offer_of(best, self.offers)  # code has not ruled it out
        if self.is_settled:
            is_a_part = self.wanted.sort in WORDY and (best.value in found.value or found.value in best.value)
            is_disputed = odds >= TO_STAND_ALONE and weighed.share(found.value) < NEGLIGIBLE
            return replace(best, doubt=DISPUTED) if is_disputed and is_possible and not is_a_part else found
        # With no other sign, it must also hold when it is put as a claim rather than a question.
        if is_possible and odds >= TO_STAND_ALONE and self._claim(text)[0] >= CLEAR:
            return best
        if is_possible and odds >= (NEGLIGIBLE if found.value else TO_SUGGEST):
            return replace(best, doubt=UNMARKED)
        return replace(found, doubt=found.doubt or MAY_BE_THERE) if odds >= TO_DOUBT_A_BLANK else found

    def _on_a_claim(self) -> Found:
        true, unsaid, false = self._claim(YES)
        if max(true, false) >= CERTAIN:
            return self._compared(YES if true > false else NO)
        if self.found.doubt and unsaid > max(true, false):
            return Found("", doubt=UNMARKED)
        is_a_lone_yes = self.found.value == YES and true < CLEAR and not self.offers.ranked
        return replace(self.found, doubt=UNMARKED) if is_a_lone_yes else self.found

    def _on_a_choice(self) -> Found:
        if self.is_settled or not self.found.doubt:
            return self.found
        option, share = pick(self.scales, self.wanted, as_prose(self.said))
        if share >= CERTAIN and not self.found.value and self._claim(option)[0] >= CERTAIN:
            return Found(option)
        return self._compared(option) if share >= CLEAR else self.found

    def _compared(self, option: str) -> Found:
        return Found(option, doubt=UNMARKED * (option != self.found.value))

    def _claim(self, value: str) -> tuple[float, float, float]:
        return try_claim(self.scales, self.wanted, as_prose(self.said), value)

    @cached_property
    def said(self) -> list[str]:
        """A long document is cut down to what code thought likeliest, and then its beginning."""
        texts = list(statements(self.evidence.page, self.evidence.listed.rows))
        likely = [offer.context.rpartition(": ")[2] for offer in self.offers.ranked[:MOST_CANDIDATES]]
        kept, room = set(), LONGEST_TEXT
        for text in sorted(
            texts, key=lambda text: next((at for at, its in enumerate(likely) if its in text), 99)
        ):
            if len(text) <= room:
                kept.add(text)
                room -= len(text)
        return [text for text in dict.fromkeys(texts) if text in kept]

    def _candidates(self) -> Iterator[tuple[str, Found]]:
        if self.wanted.sort is FieldType.TEXT and not self.is_settled:
            yield from (
                (words, Found(words)) for words in copied(self.scales, self.wanted, as_prose(self.said))
            )
        for text in self.said:
            yield from as_answers(self.wanted, text, self.evidence.page)
            labelled = LABELLED.match(text)
            answer, is_wordy = (
                (labelled["value"] if labelled else text).rstrip("."),
                self.wanted.sort in WORDY,
            )
            is_an_answer = (labelled or is_wordy) and 0 < len(answer.split()) < LONGEST_ANSWER
            if is_an_answer and (each := stated(self.wanted, [answer], self.evidence.page)):
                yield each.value if is_wordy else answer, each
