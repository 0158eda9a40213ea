"""Dropping, renaming and correcting the things that it notes down."""

import re
from typing import Any

from agents.fields import Field, FieldType
from hiring.drafts.sketch import Patch, Sketch
from hiring.knowledge.labels import LONGEST_LABEL, capitalised
from hiring.roles import DESCRIBED
from hiring.understanding.fields import things
from hiring.understanding.fields.finding import by_rank, meant_by, mentions
from hiring.understanding.fields.listing import PER_LINE
from hiring.understanding.fields.noting import cannot_change
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import RULE_OPENERS, has, opens

_DROPPING = re.compile(
    r"(?:drop|remove|delete|lose|scrap|skip|ditch|forget(?: about)?"
    r"|get rid of|(?:take|leave) (?:out|off|away)"
    r"|(?:i |we )?(?:dont|do not) (?:need|want|note|bother with)|no need for"
    r"|never ?mind|not|no|without) (?P<what>.+)"
    r"|(?:take|leave) (?P<this>.+) (?:out|off)|(?P<that>.+) (?:isnt|is not|not) (?:needed|necessary)"
)
_ENDING = r"""\s+["“'‘]?(?P<new>[^"“”]+?)["”'’]?"""
_THEIRS = r"(?:on|in) (?:ours|theirs|mine|(?:the|our|their|some)\b.*)"
_ALIAS = re.compile(
    rf"(?:{_THEIRS},? )??(?P<old>.+?)(?:(?:['’]?s| is| are)(?: \w+)? (?:called"
    r"|labell?ed|headed|written as|shown as"
    rf"|down as|known as)| (?:appears|shows(?: up)?|goes) (?:as|by)){_ENDING}(?: {_THEIRS})?"
    rf"|(?:we|they|ours|theirs) calls? (?P<this>it|that|the .+?) (?P<name>[^\"“”]+?)(?: {_THEIRS})?",
    re.IGNORECASE,
)
_RENAMING = (
    re.compile(rf"(?:rename|relabel|change) (?P<old>.+?) (?:to|as){_ENDING}", re.IGNORECASE),
    re.compile(rf"(?P<old>.+?) should (?:be called|say){_ENDING}", re.IGNORECASE),
    re.compile(rf"call (?P<old>the .+?) (?:column|field|one){_ENDING}", re.IGNORECASE),
)
_BEING = re.compile(
    r"(?:make )?(?P<what>.+?)(?:(?<=that)s|(?<=\bit)s| (?:is|are"
    r"|should be|can be|will be|must be|needs to be))"
    r"(?: (?:just|only|always|really|actually|either))* (?P<how>.+)"
)
_TYPES = {
    "dates?": FieldType.DATE,
    "times?( of day)?": FieldType.TIME,
    "(amount of |sum of )?money|amount|price|(in )?(pounds|dollars|euros)": FieldType.MONEY,
    "numbers?|count|quantity|figure": FieldType.NUMBER,
    "(persons |company )?names?|person|company": FieldType.NAME,
    "yes ?(or|/)? ?no|tick( ?box)?": FieldType.YES_NO,
    "text|(few )?words|reference|code|letters( and numbers)?": FieldType.TEXT,
    "passage|quote|paragraph|sentence|(copied )?word for word": FieldType.PASSAGE,
}
_ONCE = r"(once|one) (for|per) (each |the )?(whole )?(document|page|form|sheet)|not per line"
_FREE = r"(can|may|free to|allowed to) (vary|change|differ)"
_FIXED = r"fixed|(must|should)( always)? stay the same|(mustnt|never|must not|cant|shouldnt) (vary|change)"


def drop(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, found = situation.sketch, _DROPPING.fullmatch(clause.plain)
    if not found or (situation.answering == "priorities" and opens("not", clause.plain)):
        return None
    phrases = filter(None, map(things.tidied, re.split(r",| and | or ", found[found.lastgroup or 0])))
    meant = [_field(phrase, sketch) for phrase in phrases]
    if not meant or not all(meant):
        return None
    if sketch.skill != DESCRIBED:
        return cannot_change(sketch, "leave any of its columns out")
    return Meaning(Patch(drop=tuple(field.name for field in meant if field)))


def rename(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.request.rstrip(".!")
    renaming = next(filter(None, (pattern.fullmatch(text) for pattern in _RENAMING)), None)
    found = renaming or _ALIAS.fullmatch(text)
    if not found:
        return None
    old, new = plain(found["old"] or found["this"]), capitalised((found["new"] or found["name"]).strip('"“”'))
    if len(new) > LONGEST_LABEL or not sketch.fields:
        return None
    if renaming:
        return _change(old, sketch, label=new) if _field(old, sketch) else None
    # "It is called Docket No on ours" is about whichever field the new name sounds like.
    alike = [mention.field for mention in mentions(re.sub(r"\bno\b", "number", plain(new)), sketch.fields)]
    field = _field(old, sketch, likely=alike)
    if field is None or (_is_a_pronoun(old) and not has(f"{_THEIRS}|we|they|ours|theirs", plain(text))):
        return None
    return _change(plain(field.label), sketch, also_called=tuple(dict.fromkeys((*field.also_called, new))))


def correct(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.plain
    named = [mention.field for mention in mentions(text, by_rank(sketch))]
    if named and sketch.writes and has(f"{_FREE}|{_FIXED}", text):
        own = (field for field in sketch.fields if field.name in {one.name for one in named})
        return Meaning(Patch(put=tuple(f.model_copy(update={"varies": not has(_FIXED, text)}) for f in own)))
    found = _BEING.fullmatch(text)
    if not found or opens(RULE_OPENERS, text) or not _field(what := found["what"], sketch):
        return None
    how = things.tidied(re.sub(r",? not .*", "", found["how"]))
    if has(_ONCE, found["how"]) or has(PER_LINE, found["how"]):
        return _change(what, sketch, per_line=not has(_ONCE, found["how"]))
    if kind := next((kind for words, kind in _TYPES.items() if re.fullmatch(words, how)), None):
        return _change(what, sketch, type=kind, choices=())
    if (
        has("or", how)
        and not has("more|less|over|under|above|below", how)
        and (options := things.options_in(how))
    ):
        return _change(what, sketch, type=FieldType.CHOICE, choices=options)
    return None


def replaced(sketch: Sketch, field: Field) -> Patch:
    """A condition that made sense of the old kind of thing is dropped if it makes none of the new."""
    fields = {own.name: own for own in (*sketch.fields, field)}
    only = []
    for condition in sketch.only:
        try:
            condition.check(fields)
        except ValueError:
            continue
        only.append(condition)
    return Patch(put=(field,), only=None if len(only) == len(sketch.only) else tuple(only))


def _change(phrase: str, sketch: Sketch, **changes: Any) -> Meaning:
    field = _field(phrase, sketch)
    if field is None or sketch.skill != DESCRIBED:
        return cannot_change(sketch, "change how it notes things")
    return Meaning(replaced(sketch, field.model_copy(update=changes)))


def _field(phrase: str, sketch: Sketch, likely: list[Field] | None = None) -> Field | None:
    """With nothing else to go by, "that" is the one that was added last."""
    if _is_a_pronoun(phrase):
        facts = [field for field in sketch.fields if not field.is_prose]
        return next(iter(likely or facts[-1:]), None) if sketch.skill == DESCRIBED else None
    phrase = things.tidied(phrase)
    found = meant_by(phrase, by_rank(sketch)) if things.is_a_thing(phrase) else None
    return next((field for field in sketch.fields if found and field.name == found.name), None)


def _is_a_pronoun(phrase: str) -> bool:
    return phrase in ("it", "that", "this", "that one", "the last one")
