"""Yes, no, undo and small talk."""

import re

from hiring.drafts import questions
from hiring.drafts.sketch import Patch
from hiring.understanding.enquiries import enquiry, is_only_asking
from hiring.understanding.jobs.documents import documents_in
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words.assent import PHRASES, Answer, Opening
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import REPLYING, has, is_only, opens

_POLITE = r"please|thanks|thank you|ta|cheers"
_GREETING = r"hi|hello|hey|hiya|(good )?(morning|afternoon|evening)|good day"
_CHAT = (
    rf"{PHRASES}|{_GREETING}|there|nice|how are you( today| doing)?|bye|lol|haha|done"
    r"|nothing( else| more| fancy| special)?|ignore (that|what i said)"
    r"|hire|wait|and|never ?mind|(hang|hold) on|one (sec|second|minute)|got|understood|makes sense|see|next"
    r"|noted|wonderful|awesome|amazing|helpful|help|your|appreciated?|lets|go|ready|continue"
)
_ABOUT_ONESELF = r"i|im|ive|ill|id|you|youre|youve|that|thats|this|its|thanks?|sorry|hope|have a|what a"
_WITH_NO_TOOLS = "It cannot do the job without them. To allow only some, choose Change under “Allowed to”."
_UNDO = r"undo( (that|it|this))?|(scrap|scratch|forget|cancel|revert) (that|it)|go back|(put|change) it back"
_PROTEST = (
    r"(thats|that is|this is|its|you got it) (not|wrong|all wrong)( what i \w+| right| it)?|wrong|not that"
)


def is_undo(message: str) -> bool:
    text = plain(message)
    return has(_UNDO, text) and is_only(rf"{_UNDO}|{_POLITE}|no|oops|sorry|actually|wait|never ?mind", text)


def yes_or_no(opening: Opening, situation: Situation) -> Meaning | None:
    """It counts only for the question that the owner could see."""
    question = questions.next_question(situation.sketch)
    if not (question and question.key == situation.answering and (question.yes or question.no)):
        return None
    # "Yes, but not the date" allows no tool, but it is a fair answer about what to note.
    if opening.condition and not question.no:
        return None
    match opening.answer:
        case Answer.YES if question.yes:
            return Meaning(question.yes)
        case Answer.YES:
            return Meaning(Patch(doubt=situation.sketch.doubt), "Tap the one that you mean.")
        # "No, the VAT matters most" corrects the job file, and does not turn down the whole job's tools.
        case Answer.NO if question.no and not (opening.rest and len(question.items) > 1):
            return Meaning(question.no, _WITH_NO_TOOLS if len(question.items) > 1 else "")
        case Answer.NO if not opening.rest:
            return Meaning(remark="Tell me what you would like instead.")
        case Answer.UNCLEAR if question.no:
            rest = f" I have not kept {quoted(opening.condition)}." if opening.condition else ""
            return Meaning(remark=f"That was not a plain yes, so I have allowed nothing yet.{rest}")
    return None


def small_talk(clause: Clause, situation: Situation) -> Meaning | None:
    text = plain(clause.said)
    if is_only(_PROTEST, plain(clause.text)):
        return Meaning(remark="Sorry. Say “undo” to take back the last change, or tell me what it should be.")
    if is_only(_CHAT, text) and not opens(REPLYING, text):
        return Meaning(remark="Hello." if opens(_GREETING, text) else "")
    return Meaning() if text.endswith(":") else None  # a heading in pasted notes


def is_only_talk(clause: Clause, situation: Situation) -> bool:
    if small_talk(clause, situation):
        return not clause.text.endswith(":")
    if is_only_asking(clause) and (situation.sketch.doubt or situation.sketch.job):
        return all(found.is_vague for found in documents_in(clause)) or bool(enquiry(clause, situation))
    return bool(enquiry(clause, situation)) and all(found.is_vague for found in documents_in(clause))


def is_aside(clause: Clause) -> bool:
    """About the owner or the chat, with no name or figure that a rule could turn on."""
    names_something = re.search(r"\d|\s(?!I\b)[A-Z]", clause.text)
    return opens(_ABOUT_ONESELF, clause.plain) and not names_something
