"""Whether it writes replies, in what voice, and what it says when it cannot."""

import re

from agents.fields import LONGEST_PROSE, FieldType
from agents.jobs.voice import Voice
from agents.tools.send_mail import SendMail
from hiring.drafts.sketch import Patch, Sketch
from hiring.knowledge.labels import new_field
from hiring.roles import DESCRIBED, replies
from hiring.understanding import rules
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import has, opens

FALLBACK = "Thank you for your message. We have received it, and one of us will be in touch soon."

_TRAITS = {
    "length": {
        "brief": r"brief(er|ly)?|short(er)?|concise|to the point|snappy|quick|terse",
        "detailed": r"detail(ed|s)?|long(er)?|thorough|full(er)?|wordy|in depth|waffl\w+",
    },
    "tone": {
        "formal": r"formal(ly)?|professional(ly)?|business.?like|polite(ly)?|proper|stiff|stuffy|corporate",
        "casual": (
            r"casual(ly)?|informal|friendl(y|ier)|chatty|relaxed|warm(ly|er)?|laid.back|matey|cheerful"
            r"|nice"
        ),
    },
    "stance": {
        "cautious": r"cautious(ly)?|careful|guarded|safe|non.?committal|(no|dont|never) (over.?)?promis\w+",
        "bold": r"bold(er)?|confident|direct|assertive|firm|decisive|pushy",
    },
}
_DENIED = r"(not|never|less|nothing|dont be|no|than)( too| so| very| overly)? "
_ABOUT_VOICE = r"repl(y|ies)|answers?|tone|voice|sound|style|be|keep (it|them)|make (it|them)|write|more|less"
_DRAFTS_ONLY = (
    r"(just|only) (draft|write) (them|it|the replies)|drafts? only|(ill|i will|i) send (them|it|the replies)"
    r"|(dont|do not|not to|never|shouldnt) (actually )?send (them|anything"
    r"|the replies)(?! (?!yet|itself|out)\w)"
)
_POINT = re.compile(
    r"\b(?:say(?:ing)?|tell(?:ing)? them|let(?:ting)? them know"
    r"|mention)(?: (?:sorry|thanks),?(?: and)?)?(?: that)? "
    r"(?P<point>(?:we|I|it|they|someone|our|the)\b.+)",
    re.IGNORECASE,
)
_FALLBACK = re.compile(
    r"(?:fall.?back(?: reply| message)?(?: should be| should say| is| to)?|if (?:it|she|he)(?: is|['’]s)? "
    r"(?:can['’]?t|cannot|unsure|not sure|stuck)[^:\"“]{0,40}? (?:say|send"
    r"|reply))\s*[:,]?\s+[\"“]?(?P<reply>.+?)[\"”]?\s*$",
    re.IGNORECASE | re.DOTALL,
)


def fallback_in(message: str, sketch: Sketch) -> tuple[Meaning | None, str]:
    """It runs to the end of the message, and is kept word for word. Also gives what came before it."""
    found = _FALLBACK.search(message) if replies(sketch) else None
    if not found:
        return None, message
    if len(found["reply"]) > LONGEST_PROSE:
        return Meaning(remark=f"Keep the fallback reply to {LONGEST_PROSE:,} characters."), ""
    before = re.sub(r"(?i)(\b(change|set|make|the|its|and)\s+)+$", "", message[: found.start()])
    return Meaning(Patch(fallback=found["reply"])), before


def asks_for_replies(clause: Clause) -> bool:
    asked = (
        rf"(^|them |and |to |also )({words.REPLYING})|(needs?|wants?|gets?"
        r"|with) (an? )?(\w+ )?(repl(y|ies|ying)|answer(ing|ed)|response)"
        r"|(repl(y|ies)|acknowledge?ments?|responses?) (sent|drafted|written)"
        rf"|(^|, |and |plus )an? ({words.A_REPLY})|(, | and )reply$"
    )
    return bool(re.search(rf"(?:{asked})\b", clause.plain)) and not opens(words.NEGATION, clause.plain)


def reply(clause: Clause, situation: Situation) -> Meaning | None:
    sketch = situation.sketch
    if sketch.skill != DESCRIBED:
        return None
    written = tuple(field.name for field in sketch.fields if field.type is FieldType.REPLY)
    if re.fullmatch(
        rf"({words.NEGATION}|no need to) (send |write )?(any )?({words.REPLYING})( to)?( \w+)?", clause.plain
    ):
        return Meaning(Patch(drop=written, withdraw=(SendMail.name,)) if written else Patch())
    if written or not asks_for_replies(clause):
        return None
    field = new_field("Reply", FieldType.REPLY, beside=sketch.fields).model_copy(update={"varies": True})
    ours = ("voice",) if "fields" in sketch.settled else ("voice", "fields")
    return Meaning(Patch(put=(field,), fallback=FALLBACK, propose=(SendMail.name,), suggests=ours))


def drafts_only(clause: Clause, situation: Situation) -> Meaning | None:
    if not (replies(situation.sketch) and has(_DRAFTS_ONLY, plain(clause.text))):
        return None
    remark = "It will write each reply in its list for you to send, and cannot send email itself."
    return Meaning(Patch(withdraw=(SendMail.name,)), remark)


def point(clause: Clause, situation: Situation) -> Meaning | None:
    """What every reply is to say. The writer knows such a rule by its first words."""
    found = _POINT.search(clause.text.rstrip(".!"))
    if not (found and replies(situation.sketch)) or opens(words.RULE_OPENERS, clause.plain):
        return None
    return Meaning(rules.keep(Clause(f"Say that {found['point']}"), situation.sketch).patch)


def summary(clause: Clause, situation: Situation) -> Meaning | None:
    sketch = situation.sketch
    if sketch.skill != DESCRIBED or not opens("summari[sz]e|sum (them|each) up", clause.plain):
        return None
    field = new_field("Summary", FieldType.COMMENT).model_copy(update={"varies": True})
    return Meaning(Patch(put=(field,), suggests=() if "fields" in sketch.settled else ("fields",)))


def voice(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.plain
    traits = {}
    for trait, ends in _TRAITS.items():
        for (end, signs), opposite in zip(ends.items(), reversed(ends), strict=True):
            if has(signs, text):
                traits[trait] = opposite if has(f"{_DENIED}({signs})", text) else end
    is_about_voice = (
        situation.answering == "voice" or has(_ABOUT_VOICE, text) or len(terms(text)) <= 2 * len(traits)
    )
    if (
        sketch.skill
        and not sketch.writes
        and traits
        and len(terms(text)) == len(traits)
        and "?" not in clause.text
    ):
        return Meaning(remark="It writes no replies, so it has no voice to set.")
    if not (sketch.writes and traits and is_about_voice):
        return None
    wanted = Voice.model_validate(dict(sketch.voice or Voice()) | traits)
    is_as_it_was = wanted == sketch.voice and "voice" in sketch.settled
    return Meaning(Patch(voice=wanted), f"Its voice is {wanted} already." if is_as_it_was else "")
