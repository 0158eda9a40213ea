"""A last look at a reading as a whole, for what no one field or line shows by itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from agents.fields import FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found, find
from agents.skills.described.lists import Cells
from agents.skills.described.offers import Evidence, Offer, Offers
from agents.skills.described.page import Page
from agents.skills.described.parties import ANOTHERS, is_a_business, is_issuer
from agents.skills.described.wanted import Shape, Wanted
from agents.skills.described.wording import label_words, senses_of

MAY_BE_THERE = "was not found, but may be there under another name"
SHARED = "came out the same as another field"
JUMBLED = "could not be picked out of the wording line by line"


def doubts(offers: Mapping[Wanted, Offers], cells: Cells, evidence: Evidence) -> Iterator[tuple[str, Found]]:
    """Fields that seemed settled or absent, with the reason why a person should look after all."""
    given = [found.value for found in cells.values() if found and found.value]
    claimed = {found.value for found in cells.values() if found and not found.doubt}
    people = [each for each in offers if each.sort is FieldType.NAME and not is_issuer(each)]
    for wanted, its in offers.items():
        name = wanted.field.name
        spare = [offer for offer in its.ranked if offer.found.value not in claimed]
        if not (found := cells[name]):
            is_mostly_blank = len(given) < len(offers) / 2
            if not its.blank and (is_mostly_blank or _may_be_there(wanted, spare, given, evidence)):
                yield name, Found("", doubt=MAY_BE_THERE)
        elif not found.doubt and not any(each.label for each in its.ranked if each.found == found):
            if wanted.sort in (FieldType.NAME, Shape.REFERENCE) and given.count(found.value) > 1:
                yield name, replace(found, doubt=SHARED)
            elif wanted in people and len(people) > 1 and _is_only_placed(found, its, spare):
                yield name, replace(found, doubt=ANOTHERS)


def _may_be_there(wanted: Wanted, spare: Sequence[Offer], given: Sequence[str], evidence: Evidence) -> bool:
    """Whether the page has a value that no field took, and nothing says that it is something else."""
    if wanted.has_a_shape:
        return any(not senses_of(label_words(offer.label)) & thesaurus.EVERYDAY for offer in spare)
    strange = (pair for pair in evidence.pairs if pair.row and not senses_of(label_words(pair.label)))
    has_spare_words = any(
        text not in given and text[0].isalpha() for pair in strange for text in pair.lines[:1] if text
    )
    names = (
        each for sentence in evidence.sentences for each in find(FieldType.NAME, sentence.text, evidence.page)
    )
    is_named = any(wanted.is_named_in(each.value) for each in names)  # as "Oak Room" is a room
    return not wanted.field.options and (has_spare_words or is_named)


def _is_only_placed(found: Found, offers: Offers, spare: Sequence[Offer]) -> bool:
    """Signing a letter, or receiving it, does not say which of a job's several people somebody is."""
    has_a_rival = any(not offer.label and not is_a_business(offer.found.value) for offer in spare)
    return has_a_rival and any(offer.is_placed for offer in offers.ranked if offer.found == found)


def unless_jumbled(lines: list[Cells], wanted: Sequence[Wanted], page: Page) -> list[Cells]:
    """Lines that were cut out of running text stand or fall together."""
    naming = next((each.field.name for each in wanted if each.sort in (FieldType.TEXT, FieldType.NAME)), None)
    names = [line.get(naming) for line in lines] if naming else []
    is_priced = any(name and find(FieldType.MONEY, name.value, page) for name in names)
    if not is_priced and (all(names) or not any(names)):
        return lines
    return [
        {name: replace(cell or Found(""), doubt=JUMBLED) for name, cell in line.items()} for line in lines
    ]
