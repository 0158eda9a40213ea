"""The owner's own questions. Code writes every answer, so none can promise too much."""

from collections.abc import Callable

from agents.models import Connection
from agents.skills.catalogue import SKILLS
from hiring.drafts.sketch import Sketch
from hiring.lines import tool_items
from hiring.roles import ROLES
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, opens
from office.models import Person
from office.wording import listed

UNANSWERED = "I cannot answer that. I can say what it can read and see, what it costs and what comes next."

_ASKING = (
    r"what|whats|which|who|how|why|where|when (does|will|can|do)|do (i|you)"
    r"|(is|does|will|can|are) (it|she|he|my|i|you|this|there)"
)
_TURNING = r"is|are|does|do|can|will|would|should|happens|whats|if"
_FILES = (
    r"handwrit\w+|pdfs?|scans?|scanned|photos?|pictures?|(word|excel)( \w+)?|formats?"
    r"|(kinds?|sorts?|types?) of (document|file)s?"
)


def is_question(clause: Clause) -> bool:
    return clause.text.endswith("?") or (_is_worded_as_one(clause) and "," not in clause.text)


def _is_worded_as_one(clause: Clause) -> bool:
    """ "Who is it from" is, and "who sent it" is a thing to note."""
    text = plain(clause.text)
    return opens(_ASKING, text) and has(_TURNING, " ".join(text.split()[:5]))


def is_only_asking(clause: Clause) -> bool:
    """ "Can it pay them?" asks for something, and "can it see my mail?" only asks."""
    is_about_ability = opens(rf"see|access|read my|touch|\w+ (with )?({_FILES})", clause.plain)
    is_a_request = clause.request != clause.text and not opens("will (it|s?he)", plain(clause.text))
    return is_question(clause) and (is_about_ability or not is_a_request)


def enquiry(clause: Clause, situation: Situation) -> Meaning | None:
    if not is_only_asking(clause) or (situation.is_new_job and clause.reworded):
        return None
    answer = next((answer for signs, answer in _ANSWERS.items() if has(signs, plain(clause.text))), None)
    if answer:
        return Meaning(remark=answer(situation.sketch))
    is_plainly_one = situation.sketch.skill and clause.text.endswith("?") and _is_worded_as_one(clause)
    return Meaning(remark=UNANSWERED) if is_plainly_one and not situation.is_new_job else None


def _cost(sketch: Sketch) -> str:
    model = Connection.objects.get(pk=sketch.model)
    if model.runs_elsewhere:
        return "It runs elsewhere, so Staffroom can neither see nor limit what it costs."
    if not model.is_remote:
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
        if model.is_remote or model.runs_elsewhere
        else "Nothing it reads leaves this computer."
    )
    return f"Its model is: {model.label}. {sent}"


def _audience(sketch: Sketch) -> str:
    return f"Only people whom you invite to this office can see its work. {_whereabouts(sketch)}"


def _sources(sketch: Sketch) -> str:
    needs = [need.label.lower() for need in SKILLS[sketch.skill].needs] if sketch.skill else []
    also = f" Once it is hired, you add these on its page: {listed(needs)}." if needs else ""
    return f"It knows only its job file and the documents that you give it.{also}"


def _noted(sketch: Sketch) -> str:
    labels = listed([field.label for field in sketch.fields]) if sketch.fields else "whatever you ask for"
    return f"It notes down {labels}."


def _signer(sketch: Sketch) -> str:
    return f"{Person.objects.get(pk=sketch.signer)} signs for each freedom that it earns."


def _jobs(sketch: Sketch) -> str:
    ready_made = "" if not sketch.skill else f" There are also {len(ROLES)} ready-made jobs, for other hires."
    return f"An agent reads documents or emails, lists what you ask for, and can write replies.{ready_made}"


def _always(text: str) -> Callable[[Sketch], str]:
    return lambda _: text


_ANSWERS: dict[str, Callable[[Sketch], str]] = {
    r"(who|anyone|anybody)( else)? (can |could |will "
    r"|gets to )?(sees?|reads?|access)|confidential|gdpr": _audience,
    r"without (asking|me|my|checking|telling)|by itself|on its own|(ask|check with) me"
    r"|approve|before (they|it) (go|send|are)\w*": _always(
        "At first it asks before every change and every email. It earns each freedom by a record of "
        "approvals and a signature."
    ),
    _FILES: _always(
        "It reads PDFs, scans, photos, emails, spreadsheets and Word files. It may misread handwriting, "
        "so put some in its exam."
    ),
    r"how (does|will|would) (it|she|he) know": _sources,
    r"(it|she|he) (email|send|pay|delete|contact)|see|access|touch|look at|allowed"
    r"|permissions?|tools|read my (email|emails|mail|files)": _reach,
    r"private|privacy|safe|secure|data|cloud|internet|(which|what) model|train(ed|ing)?": _whereabouts,
    r"(it|this|she|he) costs?|how much|free|charge|budget|pay for": _cost,
    r"signer|signs?": _signer,
    r"what .*(notes?|lists?|records?|columns)": _noted,
    r"rules?|conditions?": _always("Code enforces a condition on every row. A rule only guides the model."),
    r"later|afterwards|change my mind": _always(
        "You can change a job file at any time. A change to the work needs a new pass."
    ),
    r"(stop|pause|fire|sack|dismiss|get rid of|switch|turn) (it|her|him)": _always(
        "You can pause or dismiss it at any time, on its page."
    ),
    r"(where|how) .*(list|results?|rows|spreadsheet|download|export)": _always(
        "Its rows go to a list here, which downloads as a spreadsheet whenever you want one."
    ),
    r"(how|where) .*(give|upload|send|get) .*(it|them|documents|files)": _always(
        "Once it has passed, you give it files on its page. It can read a mailbox too, if you allow that."
    ),
    r"what .*(can|could|does|do) (you|it|she|he|they|this) (\w+ ){0,2}do|jobs"
    r"|skills|(who|what) are you|what( is|s) this": _jobs,
    r"exam|next|start|mistakes?|wrong|trust|accurate|probation|ask|asking|work|unsure|not sure": _always(
        "It sits an exam made from your own documents, and gets no work until it passes. "
        "Then it asks before every change, and you can approve, edit or refuse."
    ),
}
