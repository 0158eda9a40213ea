"""One field's value: by code where a label makes it plain, by the model where not, and flagged in doubt."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

from agents.fields import NO, YES, FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found
from agents.skills.described.offers import Evidence, Offer, Offers
from agents.skills.described.options import TICK_BOX, spoken_of
from agents.skills.described.question import Asker
from agents.skills.described.stating import SEVERAL
from agents.skills.described.wanted import FAINT, LIKELY, PLAIN, TIE, UNNAMED, Shape, Wanted
from agents.skills.described.wording import is_label, label_words, likeness, senses_of, words_of

EXCERPT = 700  # characters of a document in one question
MOST_CHOICES = 6

UNMARKED = "is not clearly marked"
UNREADABLE = "is there, but could not be read"


def plain_value(offers: Offers) -> Found | None:
    """The value that the page's own words settle."""
    if not offers.ranked or offers.ranked[0].score < max(PLAIN, offers.blank - TIE):
        return None
    top, *rest = offers.ranked
    # Mere words, where figures were wanted, more often show that the label meant something else.
    is_barely_plain = top.score == PLAIN and not top.label
    if (
        (own := offers.unreadable)
        and top.score < 0.85
        and (is_barely_plain or re.search(r"\d", own.lines[0]))
    ):
        return None
    return None if rest and top.score - rest[0].score < TIE else top.found


def settle(
    wanted: Wanted, offers: Offers, evidence: Evidence, taken: Container[str], asker: Asker
) -> Found | None:
    """For a field with no plain value. `taken` holds the values that are plainly other fields'."""
    if offers.unreadable and not wanted.field.options:
        return Found("", doubt=UNREADABLE)
    if offers.blank and not (offers.ranked and offers.ranked[0].score >= offers.blank):
        return Found(NO) if wanted.sort is FieldType.YES_NO and "signed" in senses_of(wanted.words) else None
    if offers.ranked and offers.ranked[0].score >= PLAIN:
        return _break_tie(wanted, offers.ranked, asker)
    if wanted.field.options:
        return _judge(wanted, offers, evidence, asker)
    ranked = [offer for offer in offers.ranked if offer.found.value not in taken or offer.score >= LIKELY]
    if wanted.sort in (FieldType.TEXT, FieldType.PASSAGE):
        return _copy(wanted, ranked, evidence, taken, asker)
    return _choose(wanted, ranked[:MOST_CHOICES], evidence, asker) if ranked else None


def excerpt(evidence: Evidence, wanted: Wanted, needed: Sequence[str] = ()) -> str:
    """A short document whole, or else the sentences that bear most on the field, in their order."""
    texts = list(dict.fromkeys([*(each.text for each in evidence.sentences), *needed]))
    if sum(map(len, texts)) <= EXCERPT:
        return "\n".join(
            text for text in texts if not any(text != other and text in other for other in needed)
        )
    name = (*wanted.words, *(word for words in (*wanted.taught, *wanted.ruled) for word in words))
    name += tuple(word for option in wanted.field.choices for word in words_of(option))

    def bearing(text: str) -> tuple[bool, float, bool]:
        return text in needed, sum(likeness(word, words_of(text)) for word in name), text.count(" ") > 4

    kept, room = set(), EXCERPT
    for text in sorted(texts, key=bearing, reverse=True):
        if len(text) <= room or text in needed:
            kept.add(text)
            room -= len(text)
    return "\n".join(text for text in texts if text in kept)


def _question(wanted: Wanted) -> str:
    label = wanted.field.label
    return label if label.endswith("?") else f"What is the {label if label[:2].isupper() else label.lower()}?"


def _as_written(wanted: Wanted, offer: Offer) -> str:
    is_in_place = not offer.label and offer.found.end
    return (
        offer.context[offer.found.start : offer.found.end]
        if is_in_place
        else wanted.field.show(offer.found.value)
    )


def _break_tie(wanted: Wanted, ranked: Sequence[Offer], asker: Asker) -> Found:
    level = [offer for offer in ranked[:MOST_CHOICES] if ranked[0].score - offer.score < TIE]
    if len({offer.label.casefold() or offer.context for offer in level}) == 1:
        return replace(level[0].found, doubt=SEVERAL)
    offered = {_as_written(wanted, offer): offer for offer in level}
    text = "\n".join(dict.fromkeys(offer.context for offer in level))
    answers = {asker.choose(text, _question(wanted), order) for order in (list(offered), list(offered)[::-1])}
    chosen = answers.pop()
    return offered[chosen].found if chosen and not answers else replace(level[0].found, doubt=SEVERAL)


def _has_a_lead(offer: Offer) -> bool:
    """Whether anything hints at the field, or the value has a label that might mean anything."""
    words = label_words(offer.label)
    is_some_other_number = len(words) > 1 and words[-1].head == "reference"
    is_strange = len(words) == 1 or not all(word.is_known for word in words)
    stands_alone = not words and offer.context[offer.found.start : offer.found.end] == offer.context
    return offer.score > UNNAMED or stands_alone or (is_strange and not is_some_other_number)


def _choose(wanted: Wanted, ranked: Sequence[Offer], evidence: Evidence, asker: Asker) -> Found | None:
    is_its_key = wanted.sort is Shape.REFERENCE and wanted is evidence.wanted[0]  # and so seldom absent
    may_be_there = is_its_key or not wanted.is_particular or any(map(_has_a_lead, ranked))
    if not (may_be_there or asker.is_discerning()):
        return None
    offered = {_as_written(wanted, offer): offer for offer in ranked}
    text = excerpt(evidence, wanted, [offer.context for offer in ranked])
    chosen = asker.choose(text, _question(wanted), list(offered))
    if not chosen:
        is_doubtful = ranked[0].score >= LIKELY or (ranked[0].score > FAINT and not asker.is_discerning())
        return replace(ranked[0].found, doubt=UNMARKED) if is_doubtful or asker.faltered else None
    offer = offered[chosen]
    is_likeliest = offer.score >= max(LIKELY, ranked[0].score - TIE)
    if is_likeliest and not _is_anothers_deadline(wanted, offer.label):
        return offer.found
    if offer is ranked[0] and (_is_ahead(wanted, ranked) or _is_all_that_is_left(wanted, ranked, evidence)):
        return offer.found
    # A label that says something else outweighs any model.
    is_unopposed = not (offer.label and offer.score <= FAINT) and ranked[0].score < LIKELY + 0.1
    if is_unopposed and asker.is_discerning():
        return offer.found
    return replace((ranked[0] if ranked[0].score >= LIKELY else offer).found, doubt=UNMARKED)


def _is_ahead(wanted: Wanted, ranked: Sequence[Offer]) -> bool:
    """Whether its place, or a word of the field's own, sets one value above the rest."""
    top, *rivals = ranked
    to_beat = max([UNNAMED, *(rival.score + TIE for rival in rivals)])
    has_a_sign = top.is_placed or _is_hinted(wanted, top.label or top.context)
    return has_a_sign and bool(rivals or top.label) and top.score > to_beat


def _is_hinted(wanted: Wanted, text: str) -> bool:
    """Anything can end or fall due, so such a word counts only for a field that has no better."""
    said = words_of(text)
    if telling := [word for word in wanted.own if not word.senses & thesaurus.TIMELY]:
        return any(likeness(word, said) for word in telling)
    return any(likeness(word, said) == 1 for word in wanted.own)


def _is_anothers_deadline(wanted: Wanted, label: str) -> bool:
    """As "Payment due" is, when "Report due" is wanted."""
    is_specific = any(not word.senses & thesaurus.TIMELY for word in wanted.own)
    return bool(label and is_specific and wanted.senses & {"due", "end"}) and not _is_hinted(wanted, label)


def _is_all_that_is_left(wanted: Wanted, ranked: Sequence[Offer], evidence: Evidence) -> bool:
    """Whether the job's only field of this sort has one value to go to, and every such page would give it."""
    if len(ranked) > 1 or sum(each.sort is wanted.sort for each in evidence.wanted) > 1:
        return False
    senses = senses_of(label_words(ranked[0].label))
    if wanted.sort is FieldType.NAME and not wanted.senses and senses & thesaurus.SUBJECTS:
        return True  # a runner is this page's "Participant"
    return not (wanted.own or ranked[0].label or wanted.is_particular)


def _copy(
    wanted: Wanted, ranked: Sequence[Offer], evidence: Evidence, taken: Container[str], asker: Asker
) -> Found | None:
    labelled = [offer for offer in ranked if offer.score >= LIKELY]
    if labelled:
        return _choose(wanted, labelled[:MOST_CHOICES], evidence, asker)
    text = excerpt(evidence, wanted)
    copied = (asker.copy(text, _question(wanted)) or "").strip(' ."')
    if not copied:
        return Found("", doubt=UNMARKED) if asker.faltered else None
    pattern = re.compile(rf"(?<!\w){re.escape(copied)}(?!\w)", re.IGNORECASE)
    holder, place = next(
        ((line, at) for line in text.split("\n") if (at := pattern.search(line))), ("", None)
    )
    if not place:
        return Found("", doubt=UNMARKED)
    if (
        len(place[0]) < 2
        or place[0] in taken
        or wanted.fit(place[0]) >= PLAIN
        or (is_label(place[0]) and f"{place[0]}:" in holder)
    ):
        return None
    is_anothers = any(
        place[0] in line for pair in evidence.pairs if not pair.is_guess for line in pair.lines[:1]
    )
    if is_anothers and not asker.sees_gaps_in(text):
        return None
    value = holder if wanted.sort is FieldType.PASSAGE and not is_anothers else place[0]
    is_sure = not is_anothers and (wanted.is_named_in(holder) or asker.sees_gaps_in(text))
    return Found(value, doubt="" if is_sure else UNMARKED)


def _judge(wanted: Wanted, offers: Offers, evidence: Evidence, asker: Asker) -> Found | None:
    """A choice, or a yes or no, that the page gives in its own words."""
    if pair := offers.unreadable:
        if TICK_BOX.search(pair.lines[0]):
            return None
        texts = [text := f"{pair.label}: {' '.join(pair.lines)}"[:EXCERPT]]
    else:
        texts = [each.text for each in evidence.sentences if not TICK_BOX.search(each.text)]
        text = excerpt(evidence, wanted)
    if not pair and wanted.field.choices and max(map(len, wanted.field.choices)) == 1:
        # A bare letter means nothing without its label.
        label = re.escape(wanted.field.label.split()[-1])
        said = {letter for each in texts for letter in re.findall(rf"\b(?i:{label}) (\w)\b", each)}
        return Found(said.pop()) if len(said) == 1 and said <= {*wanted.field.choices} else None
    spoken = spoken_of(wanted, texts)
    if len(spoken) == 1 and not (pair and wanted.sort is FieldType.YES_NO):
        return Found(spoken[0])
    if wanted.sort is FieldType.YES_NO:
        has_known_words = any(word.senses for word in wanted.own)
        is_an_outcome = wanted.senses & thesaurus.OUTCOMES
        if (has_known_words or is_an_outcome) and not (spoken or pair or asker.is_discerning()):
            # A page that says nothing of it is better evidence than a guess, but an outcome has many words.
            return Found(NO, doubt=UNMARKED * bool(is_an_outcome))
        if not asker.agrees(text, wanted.field.label):
            return Found(NO, doubt=UNMARKED * bool(spoken or pair or asker.faltered))
        return Found(YES, doubt="" if pair or asker.is_discerning() else UNMARKED)
    if not spoken and any(
        TICK_BOX.search(each.text) and spoken_of(wanted, [each.text]) for each in evidence.sentences
    ):
        return None  # its boxes are there, and none is ticked
    option = asker.classify(text, wanted, spoken)
    return Found(option) if option else Found(next(iter(spoken), ""), doubt=UNMARKED)
