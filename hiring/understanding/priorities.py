"""What matters, and in which order."""

from agents.jobs.job_file import MOST_PRIORITIES
from hiring.drafts.sketch import Patch, Sketch
from hiring.knowledge.labels import type_of
from hiring.roles import DESCRIBED
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import by_rank, meant_by, mentions
from hiring.understanding.fields.listing import listing_in
from hiring.understanding.fields.noting import cannot_change
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, is_only, opens

_PLACES = {"second": 1, "third": 2, "fourth": 3, "last": MOST_PRIORITIES, "least": MOST_PRIORITIES}
_SMALL_WORDS = (
    r"the|and|then|not|its|it|is|comes?|goes|put|make|move|to|top|first|instead|of|before|after|followed by"
    rf"|rather than|say|probably|definitely|i think|please|swap|with|be|{'|'.join(_PLACES)}"
)
_INDIFFERENT = r"(doesnt|dont|does not|do not|isnt|arent|not) (\w+ ){0,2}(matter|important|care|bothered)"
_AROUND_THE_SUBJECT = (
    r"(is |are )?(what |the )?(matters?|most|important|crucial|critical"
    r"|essential|vital|key|main)( thing| one| bit)?( is)?"
    r"|(has to|must|needs to) be \w+( on)?|get(ting)?|right|probably|definitely|i think|id say"
)
_DEMOTES = r"less important than|matters? less than|after|behind"


def reorder(clause: Clause, situation: Situation) -> Meaning | None:
    sketch = situation.sketch
    text, is_asked = clause.plain, situation.answering == "priorities"
    if not sketch.skill or (
        opens("if|when|whenever|unless|flag|warn|tell me|let me know|ask me", text) and not is_asked
    ):
        return None
    marked, named = _mark(text, sketch)
    is_bare = is_only(rf"FIELD|{_SMALL_WORDS}", marked) and situation.answering != "fields"
    is_an_answer = is_asked and not (
        opens(f"{words.RULE_OPENERS}|{words.ANY_VERB}", text) or has("also|too|as well", plain(clause.said))
    )
    found = listing_in(clause)
    if found and len(found.phrases) > max(len(named), 1) and not has("first|then|most", text):
        return None  # a list with new things in it
    if not (has(words.MATTERS, text) or is_an_answer or (is_bare and not _adds(clause, situation))):
        return None
    if not named:
        return _something_new(clause, situation)
    order = _ordered(list(sketch.priorities), named, marked)
    if not order:
        return Meaning(remark="At least one thing has to matter, or the exam would have nothing to mark.")
    remark = ""
    if len(order) > MOST_PRIORITIES:
        remark = "Up to five things can matter, so the last has dropped off. It is still handed back."
    elif tuple(order) == sketch.priorities and "priorities" in sketch.settled:
        remark = "That is how the order stands already."
    return Meaning(Patch(priorities=tuple(order[:MOST_PRIORITIES])), remark)


def _adds(clause: Clause, situation: Situation) -> bool:
    return (situation.is_new_job and not has("first", clause.plain)) or has(
        "just|only|also", plain(clause.said)
    )


def _something_new(clause: Clause, situation: Situation) -> Meaning | None:
    """What matters is not yet among the things that it notes."""
    sketch, phrase = situation.sketch, _subject(clause.plain)
    if not (phrase and things.is_a_thing(phrase) and type_of(phrase) and len(phrase.split()) <= 4) or has(
        _INDIFFERENT, clause.plain
    ):
        return None
    if sketch.skill != DESCRIBED:
        return cannot_change(sketch, f"pick out {quoted(phrase)}")
    field = things.field_for(phrase, clause.said, (), sketch.fields, situation.adviser)
    order = (field.name, *sketch.priorities)[:MOST_PRIORITIES]
    return Meaning(
        Patch(put=(field,), priorities=order, suggests=() if "fields" in sketch.settled else ("fields",))
    )


def _subject(text: str) -> str:
    return things.tidied(words.without(_AROUND_THE_SUBJECT, text))


def _mark(text: str, sketch: Sketch) -> tuple[str, list[str]]:
    """The text with FIELD in place of each mention, and the fields in the order they were mentioned."""
    fields = by_rank(sketch)
    found = mentions(text, fields)
    if not found and (field := meant_by(_subject(text), fields)):
        return text, [field.name]
    for mention in reversed(found):
        text = f"{text[: mention.start]}FIELD{text[mention.end :]}"
    return text, [mention.field.name for mention in found]


def _ordered(order: list[str], named: list[str], marked: str) -> list[str]:
    if has(_INDIFFERENT, marked) and not has("as", marked):
        return [name for name in order if name not in named]
    if opens("swap", marked) and len(named) == 2:
        swapped = dict(zip(named, reversed(named), strict=True))
        return [swapped.get(name, name) for name in order]
    if len(set(named)) == 2 and has(rf"{_DEMOTES}|{_INDIFFERENT}", marked):
        return _above(order, named[-1], named[0])
    if len(set(named)) == 2 and has(r"more (\w+ ){0,3}than|before|ahead of", marked):
        return _above(order, named[0], named[-1])
    leads = marked.split("FIELD")
    raised = [name for name, lead in zip(named, leads, strict=False) if not has("not|than|instead of", lead)]
    raised = list(dict.fromkeys(raised))
    rest = [name for name in order if name not in raised]
    if has("too|as well|also", marked) and not has("most|first", marked):
        return list(dict.fromkeys([*order[: MOST_PRIORITIES - len(set(raised) - set(order))], *raised]))
    place = next((place for word, place in _PLACES.items() if has(word, marked)), 0)
    if has("most|first|top", marked):
        place = 0
    return [*rest[:place], *raised, *rest[place:]]


def _above(order: list[str], higher: str, lower: str) -> list[str]:
    order = list(dict.fromkeys([*order, higher, lower]))
    place = order.index(lower)
    return list(dict.fromkeys([*order[:place], higher, *order[place:]]))
