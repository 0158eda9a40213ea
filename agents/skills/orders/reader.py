"""Reads one order. Every price comes from the owner's list, whatever the customer says it should be."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from agents.documents.document import Document
from agents.llm.prompt import Model
from agents.skills.orders import moods
from agents.skills.orders.fields import line_of
from agents.skills.orders.leftovers import leftover_in
from agents.skills.orders.letters import Letter, letter_in
from agents.skills.orders.matching import Fit, Match, match
from agents.skills.orders.moods import Mood
from agents.skills.orders.price_list import PRICES, Entry, PriceList, price_list
from agents.skills.orders.prose import Ask, asks_in
from agents.skills.orders.purchase_orders import tabled_asks
from agents.skills.orders.quantities import as_sold, by_measure
from agents.skills.orders.question import choose
from agents.skills.orders.replying import points_for
from agents.skills.orders.senders import customer_of, date_of
from agents.skills.orders.words import MULTIPACKS, PACKS, words_of
from agents.skills.skill import Brief, Line, Reading
from office.wording import listed

MOST_LINES = 500
MOST_WORDS = 8000
MOST_QUESTIONS = 10  # for one order; after that the nearest entry is taken, and flagged as ever
MOST_WARNINGS = 5
TITLE_LINES = 6
LONGEST_QUOTED = 150

NOT_AN_ORDER = "It is not an order."
_PACKED = re.compile(r"^(\w+) (?:of )?(?:the |your )?", re.IGNORECASE)


def read_order(document: Document, brief: Brief, model: Model) -> Reading:
    prices, letter = price_list(brief.references[PRICES.name]), letter_in(document)
    said = " ".join(letter.sentences)
    if "unsubscribe" in document.text.casefold():
        return Reading(values={}, left_out=NOT_AN_ORDER)
    if letter.is_cut_short or said.count(" ") > MOST_WORDS:
        return _for_a_person("It is too long to be read as one order.")
    context = frozenset(words_of(f"{document.mail.subject if document.mail else ''} {said}"))
    asks = _asks(document, letter, prices)
    matched = [(ask, _match(ask, prices, context)) for ask in asks if ask.mood is not Mood.TALKING]
    ordered = _ordered(matched)
    doubt = _doubt_about(said)
    if len(ordered) > MOST_LINES:
        return _for_a_person(f"It has more than {MOST_LINES} lines, which is too many for one order.")
    if not ordered:
        return _no_order(document, said, matched, doubt, prices)

    doubt = doubt or _left_over(letter, asks, ordered, prices)
    lines, warnings, asked = [], [doubt], 0
    for ask, found in ordered:
        entry = found.entries[0] if found.is_found else None
        if found.fit in (Fit.SEVERAL, Fit.CLOSE) and not found.by_code and asked < MOST_QUESTIONS:
            entry = choose(ask.phrase, found.entries, brief, model, may_refuse=found.fit is Fit.CLOSE)
            asked += 1
        elif not found.is_found and (kin := _of_its_kind(ask, found)) and asked < MOST_QUESTIONS:
            entry = choose(ask.phrase, kin, brief, model, may_refuse=True)
            found, asked = Match(Fit.CLOSE, kin) if entry else found, asked + 1
        line, warning = _line(ask, found, entry)
        lines.append(line.model_copy(update={"unsure": (*line.unsure, "quantity")}) if doubt else line)
        warnings.append(warning)
    facts = {"customer": customer_of(document, letter, brief), "date": date_of(document, brief)}
    return Reading(
        values={name: value for name, (value, _) in facts.items()},
        unsure=tuple(name for name, (_, is_unsure) in facts.items() if is_unsure),
        lines=tuple(line.model_copy(update={"unsure": tuple(dict.fromkeys(line.unsure))}) for line in lines),
        points=points_for([line.values for line in lines], prices.sign),
        warning=" ".join(list(filter(None, warnings))[:MOST_WARNINGS]),
    )


def _asks(document: Document, letter: Letter, prices: PriceList) -> list[Ask]:
    subject = document.mail.subject if document.mail else ""
    titles = [cell.text for row in document.lines[:TITLE_LINES] for cell in row if len(cell.text.split()) < 5]
    heading = subject if document.mail else " | ".join(titles)
    is_something_else = moods.NOT_AN_ORDER.search(heading) and "purchase order" not in heading.casefold()
    if is_something_else and not document.mail:
        return []
    is_titled = re.search(r"\b(?:order|PO)\b", heading, re.IGNORECASE)
    mood = Mood.TALKING if is_something_else else Mood.ORDERING if is_titled else Mood.UNKNOWN
    own = " ".join(letter.sentences)
    tabled = [ask for ask in tabled_asks(document) if not document.mail or ask.phrase.split()[-1] in own]
    if not tabled:
        return list(asks_in(letter.sentences, prices, mood)) or list(asks_in([subject], prices, Mood.UNKNOWN))
    if not document.mail:
        return tabled
    # An email's table is introduced by its sentences, and they may ask for something more.
    above = own[: own.index(tabled[0].phrase.split()[-1])]
    if moods.mood_at(above, len(above), mood) is Mood.TALKING and (is_something_else or ":" in above):
        return []
    sentences = [sentence for sentence in letter.sentences if "  " not in sentence]
    return [*tabled, *(ask for ask in asks_in(sentences, prices, Mood.UNKNOWN) if ask.quantity)]


def _match(ask: Ask, prices: PriceList, context: frozenset[str]) -> Match:
    found = match(ask.phrase, prices, code=ask.code, context=context)
    exact = tuple(entry for entry in found.entries if ask.measure in entry.words)
    return Match(Fit.SURE, exact) if found.fit is Fit.SEVERAL and len(exact) == 1 else found


def _of_its_kind(ask: Ask, found: Match) -> tuple[Entry, ...]:
    """Plumbers' tape is PTFE tape, but a blueberry muffin is no chocolate one. Only a model can tell."""
    return tuple(entry for entry in found.entries if [entry.noun] == words_of(ask.phrase)[-1:])


def _ordered(matched: Sequence[tuple[Ask, Match]]) -> list[tuple[Ask, Match]]:
    """Where nothing says that it is an order, a count of something on the list is one only beside others."""
    counted = [(ask, found) for ask, found in matched if ask.quantity or ask.measure]
    if not any(ask.mood is Mood.ORDERING for ask, _ in matched) and not any(
        ask.is_listed and found.is_found for ask, found in counted
    ):
        return []
    taken = {entry for _, found in counted if found.is_found for entry in found.entries}
    ordered = []
    for ask, found in matched:
        if ask.quantity or ask.measure:
            if ask.mood is Mood.ORDERING or ask.is_listed:
                ordered.append((ask, found))
            elif found.is_found:
                ordered.append((replace(ask, doubt="They may only have mentioned this"), found))
        elif (ask.mood is Mood.ORDERING or (ask.is_listed and counted)) and taken.isdisjoint(found.entries):
            ordered.append((ask, found))
            taken.update(found.entries if found.is_found else ())
    return ordered


def _doubt_about(said: str) -> str:
    if moods.CHANGES_AN_ORDER.search(said):
        return "It may change an earlier order."
    return "It speaks of a usual or repeated order." if moods.REPEATS_AN_ORDER.search(said) else ""


def _left_over(
    letter: Letter, asks: Sequence[Ask], ordered: Sequence[tuple[Ask, Match]], prices: PriceList
) -> str:
    written = [(ask, found) for ask, found in ordered if ask.sentence]  # and not in a table
    counts = Counter(found.entries[0] for _, found in written if found.fit is Fit.SURE)
    if twice := next((entry for entry, times in counts.items() if times > 1), None):
        return f"It asks for “{twice.name}” more than once."
    below = asks_in(letter.footer, prices, Mood.UNKNOWN)
    late = (ask.sentence for ask in below if ask.quantity and match(ask.phrase, prices).fit is Fit.SURE)
    sentences = [sentence for sentence in letter.sentences if written or "  " not in sentence]
    heeded = [*(ask for ask, _ in ordered), *(ask for ask in asks if ask.mood is Mood.TALKING)]
    leftover = leftover_in(sentences, heeded, prices) or next(late, "")
    return leftover and f"Check the order against these words: “{leftover[:LONGEST_QUOTED]}”"


def _no_order(
    document: Document, said: str, matched: Sequence[tuple[Ask, Match]], doubt: str, prices: PriceList
) -> Reading:
    if document.mail and document.mail.attachments:
        return Reading(values={}, left_out="The email itself orders nothing. Its attachments are read apart.")
    if doubt and re.search(r"\b(?:order|please|same|usual|cancel)", said, re.IGNORECASE):
        return _for_a_person(doubt)
    is_placed = re.search(r"\b(?:like to|want to|can (?:i|we)|place an?) order\b", said, re.IGNORECASE)
    is_wanted = moods.mood_at(said, len(said), Mood.UNKNOWN) is Mood.ORDERING
    is_named = any(found.is_found for _, found in matched) or prices.is_named_in(words_of(said))
    if (
        is_placed
        or (is_wanted and is_named)
        or any(ask.quantity and found.is_found for ask, found in matched)
    ):
        return _for_a_person("It may be an order, but it is not clear what is being asked for.")
    return Reading(values={}, left_out=NOT_AN_ORDER)


def _for_a_person(why: str) -> Reading:
    return Reading(values={}, left_out=why, unsure=("item",))


def _line(ask: Ask, found: Match, entry: Entry | None) -> tuple[Line, str]:
    doubts: dict[str, tuple[str, ...]] = {}
    if found.fit in (Fit.SEVERAL, Fit.CLOSE):
        names = listed([f"“{each.name}”" for each in found.entries])
        how = "It fits" if found.fit is Fit.SEVERAL else "The nearest on the price list:"
        doubts[f"{how} {names}"] = (
            ("item", "price") if found.fit is Fit.SEVERAL else ("item", "listed", "price")
        )
    if ask.doubt:
        doubts[ask.doubt] = ("item",)
    if entry is None:
        quantity, doubt = ask.quantity.value if ask.quantity else None, ""
    elif ask.measure:
        quantity = by_measure(ask.measure, entry)
        doubt = "" if quantity else "They gave a weight or a size that it is not sold in"
    else:
        quantity, doubt = as_sold(ask.quantity, ask.phrase, entry, found.by_code or bool(ask.code))
    if doubt or quantity is None:
        doubts[doubt or "They did not say how many"] = ("quantity",)
    values = line_of(entry or _unpacked(ask.phrase), quantity)
    if entry and (
        entry.price is None or abs(Decimal(values["price"] or 0) - entry.price) > entry.price / 200
    ):
        doubts["The price list gives it no price in whole pennies"] = ("price",)
    unsure = tuple(name for names_doubted in doubts.values() for name in names_doubted)
    return Line(values=values, unsure=unsure), f"Check “{ask.phrase}”. {'. '.join(doubts)}." * bool(doubts)


def _unpacked(phrase: str) -> str:
    """We do not stock "sundials", rather than "boxes of sundials"."""
    packed = _PACKED.match(phrase)
    return (
        phrase[packed.end() :]
        if packed and (PACKS if " of " in packed[0] else MULTIPACKS).issuperset(words_of(packed[1]))
        else phrase
    )
