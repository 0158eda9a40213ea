"""Yes, no, small talk and the owner's questions. Code writes every reply, so none can promise too much."""

import re

from agents.models import Connection
from hiring.drafts import questions
from hiring.drafts.sketch import Sketch
from hiring.lines import tool_items
from hiring.roles import ROLES
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words.assent import PHRASES, Answer, Opening
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, is_only, opens
from office.models import Person

_POLITE = r"please|thanks|thank you|ta|cheers"
_GREETING = r"hi|hello|hey|hiya|(good )?(morning|afternoon|evening)"
_CHAT = (
    rf"{PHRASES}|{_GREETING}|there|nice|how are you( today| doing)?|bye|lol|haha|done|nothing( else| more)?"
    r"|hire|wait|and|never ?mind|(hang|hold) on|one (sec|second|minute)|got|understood|makes sense|see|next"
    r"|noted|wonderful|awesome|amazing|helpful|help|your|appreciated?|lets|go|ready|continue"
)
_ABOUT_ONESELF = r"i|im|ive|ill|id|you|youre|youve|that|thats|this|its|thanks?|sorry|hope|have a|what a"
_UNDO = r"undo( (that|it|this))?|(scrap|scratch|forget|cancel|revert) (that|it)|go back|(put|change) it back"
_ASKING = (
    r"what|whats|which|who|how|why|where|when (does|will|can|do)|do (i|you)"
    r"|(is|does|will|can|are) (it|she|he|my|i|you)"
)


def is_undo(message: str) -> bool:
    text = plain(message)
    return has(_UNDO, text) and is_only(rf"{_UNDO}|{_POLITE}|no|oops|sorry|actually|wait|never ?mind", text)


def yes_or_no(opening: Opening, situation: Situation) -> Meaning | None:
    """It counts only for the question that the owner could see."""
    question = questions.next_question(situation.sketch)
    if not (question and question.key == situation.answering and question.yes):
        return None
    # "Yes, but not the date" allows no tool, but it is a fair answer about what to note.
    if opening.condition and not question.no:
        return None
    match opening.answer:
        case Answer.YES:
            return Meaning(question.yes)
        # "No, the VAT matters most" corrects the job file, and does not turn down the whole job's tools.
        case Answer.NO if question.no and not (opening.rest and len(question.items) > 1):
            return Meaning(question.no)
        case Answer.NO if not opening.rest:
            return Meaning(remark="Tell me what you would like instead.")
        case Answer.UNCLEAR if question.no:
            rest = f" I have not kept {quoted(opening.condition)}." if opening.condition else ""
            return Meaning(remark=f"That was not a plain yes, so I have allowed nothing yet.{rest}")
    return None


def small_talk(clause: Clause, situation: Situation) -> Meaning | None:
    text = plain(clause.said)
    if is_only(_CHAT, text):
        return Meaning(remark="Hello." if opens(_GREETING, text) else "")
    return Meaning() if text.endswith(":") else None  # a heading in pasted notes


def is_only_talk(clause: Clause, situation: Situation) -> bool:
    return bool(small_talk(clause, situation) and not clause.text.endswith(":")) or (
        is_question(clause) and clause.request == clause.text and bool(enquiry(clause, situation))
    )


def states_a_fact(clause: Clause) -> bool:
    """About some named person or firm, such as "Brook Farm is our landlord"."""
    about_us = opens(f"{_ABOUT_ONESELF}|we|were|weve|my|our|they|there", clause.plain)
    return (
        not about_us and has("is|are", clause.plain) and bool(re.search(r"\s(?!I\b)[A-Z][a-z]", clause.text))
    )


def is_aside(clause: Clause) -> bool:
    """About the owner or the chat, with no name or figure that a rule could turn on."""
    names_something = re.search(r"\d|\s(?!I\b)[A-Z]", clause.text)
    return opens(_ABOUT_ONESELF, clause.plain) and not names_something


def is_question(clause: Clause) -> bool:
    return opens(_ASKING, plain(clause.text)) or clause.text.endswith("?")


def enquiry(clause: Clause, situation: Situation) -> Meaning | None:
    is_a_request = clause.request != clause.text and not opens("see|access|read my|touch", clause.plain)
    if not is_question(clause) or is_a_request or (situation.answering == "fields" and "," in clause.text):
        return None
    sketch, text = situation.sketch, plain(clause.text)
    if has(r"see|access|touch|look at|allowed|permissions?|tools|read my (email|emails|mail|files)", text):
        return Meaning(remark=_reach(sketch))
    if has("private|privacy|safe|secure|data|cloud|internet|which model|what model", text):
        return Meaning(remark=_whereabouts(sketch))
    if has("(it|this|she|he) costs?|how much|free|charge|budget", text):
        return Meaning(remark=_cost(sketch))
    if has("signer|signs?", text):
        return Meaning(remark=f"{Person.objects.get(pk=sketch.signer)} signs for each freedom that it earns.")
    if has("later|afterwards|change my mind", text):
        return Meaning(remark="You can change a job file at any time. A change to the work needs a new pass.")
    if has("exam|next|start|mistakes?|wrong|trust|probation|ask|asking|work", text):
        return Meaning(
            remark="It sits an exam made from your own documents, and gets no work until it passes. "
            "Then it asks before every change, and you can approve, edit or refuse."
        )
    if has("what (else )?(can|could) (you|it|she|he|they) do|jobs|skills|who are you|what are you", text):
        offers = "; ".join(role.offer for role in ROLES.values())
        return Meaning(
            remark="An agent can read any kind of document or email, list "
            "what you ask for, and write replies. "
            f"These jobs come ready-made: {offers}."
        )
    return None


def _cost(sketch: Sketch) -> str:
    if not Connection.objects.get(pk=sketch.model).is_remote:
        return "It costs nothing, because its model runs on this computer."
    return f"It stops before it spends more than ${sketch.budget.dollars:,.2f} on one batch of work."


def _reach(sketch: Sketch) -> str:
    allowed = "; ".join(item.text for item in tool_items(sketch.tools))
    may = f"It may: {allowed}." if allowed else "You have not allowed it to do anything yet."
    mail = " and your connected mailboxes" if "mailboxes" in sketch.sources else ""
    return f"It sees only the documents that you give it{mail}, and only after passing its exam. {may}"


def _whereabouts(sketch: Sketch) -> str:
    model = Connection.objects.get(pk=sketch.model)
    sent = (
        "Documents that it reads are sent there."
        if model.is_remote
        else "Nothing it reads leaves this computer."
    )
    return f"Its model is: {model.label}. {sent}"
