"""The next thing to ask the owner. It follows from the sketch alone, so nothing is asked twice."""

from dataclasses import dataclass, field

from agents.jobs.job_file import MOST_PRIORITIES
from agents.jobs.voice import VOICES
from agents.models import Mailbox
from agents.post.rota import WHEN
from agents.tools.catalogue import TOOLS
from hiring.drafts.sketch import Doubt, Patch, Sketch
from hiring.drafts.starting import starter
from hiring.lines import MAIL_NOTE, Item, field_items, tool_items
from hiring.roles import DESCRIBED, ROLES, replies, usual_tools
from office.people.signatures import digest

MOST_ANSWERS = 8
WITH_MAIL = Patch(sources=("uploads", "mailboxes"))
WITHOUT_MAIL = Patch(sources=("uploads",), schedule="as_work_arrives")  # a timetable is for looking at mail


@dataclass(frozen=True)
class Question:
    key: str  # names exactly what is asked, so that a late answer cannot land on another question
    text: str
    answers: dict[str, Patch]  # words to tap
    hint: str = ""
    items: list[Item] = field(default_factory=list)  # what is being asked about
    line: str = ""  # the line whose own page offers more choice
    yes: Patch | None = None  # what a typed "yes" means
    no: Patch | None = None


def next_question(sketch: Sketch) -> Question | None:
    if sketch.doubt:
        return _the_doubt(sketch.doubt)
    if not sketch.skill:
        return _the_documents(sketch) if sketch.job else _the_job(sketch)
    if sketch.skill == DESCRIBED and "fields" not in sketch.settled:
        return _the_fields(sketch)
    if replies(sketch) and "voice" not in sketch.settled:
        return _the_voice(sketch)
    if sketch.proposed:
        return _tools(sketch)
    if _could_use_mail(sketch):
        return _the_mail(sketch)
    if "priorities" not in sketch.settled and sum(not field.is_prose for field in sketch.fields) > 1:
        return _matters_most(sketch)
    return None


def _the_doubt(doubt: Doubt) -> Question:
    first, *others, last = doubt.answers.values()
    key = f"doubt:{digest(doubt.model_dump(mode='json'))}"
    return Question(key, doubt.text, doubt.answers, yes=None if others else first, no=last)


def _role_offers(sketch: Sketch) -> dict[str, Patch]:
    return {role.offer: Patch(starter=starter(role, sketch)) for role in ROLES.values()}


def _the_job(sketch: Sketch) -> Question:
    hint = (
        "Any job that starts with reading documents or emails. Say it as you would to new staff, or tap one."
    )
    return Question("job", "What job do you want done?", _role_offers(sketch), hint)


def _the_documents(sketch: Sketch) -> Question:
    hint = (
        "Name the documents or emails that the job starts from, such "
        "as “job sheets”. Or tap a ready-made job."
    )
    return Question("reads", "What will it be given to read?", _role_offers(sketch), hint)


def _the_fields(sketch: Sketch) -> Question:
    yes = Patch(fields=sketch.fields)
    hint = "Or say what to change, such as “also the phone number” or “drop the date”, or type your own list."
    text = f"Shall {sketch.name} note these down from {sketch.reads}?"
    facts = [item for item, kept in zip(field_items(sketch), sketch.fields, strict=True) if not kept.is_prose]
    return Question("fields", text, {"Yes, note these": yes}, hint, facts, "fields", yes)


def _the_voice(sketch: Sketch) -> Question:
    voices = (sketch.voice or VOICES[0], VOICES[0], VOICES[2], VOICES[4], VOICES[7])
    answers = {str(voice).capitalize(): Patch(voice=voice) for voice in voices}
    hint = "Brief or detailed, formal or casual, cautious or bold. The facts stay the same in any voice."
    text = f"How should {sketch.name}’s replies sound?"
    return Question("voice", text, answers, hint, line="voice", yes=Patch(voice=voices[0]))


def _tools(sketch: Sketch) -> Question:
    """The job's usual tools are asked about together. Any other gets a question to itself."""
    names = tuple(name for name in sketch.proposed if name in usual_tools(sketch)) or sketch.proposed[:1]
    yes, no = Patch(confirm=names), Patch(withdraw=names)
    key, hint = f"tools:{','.join(names)}", "It can do nothing that you have not allowed."
    if len(names) > 1:
        text, answers = f"May {sketch.name} do these things?", {"Yes, allow these": yes}
        return Question(key, text, answers, hint, tool_items(names), "tools", yes, no)
    answers = {f"Yes, allow “{TOOLS[names[0]].label}”": yes, "No": no}
    return Question(key, f"May {sketch.name} do this?", answers, hint, tool_items(names), yes=yes, no=no)


def _could_use_mail(sketch: Sketch) -> bool:
    if sketch.schedule != "as_work_arrives" and "mailboxes" not in sketch.sources:
        return True
    return "sources" not in sketch.settled and Mailbox.objects.exclude(encrypted_secret="").exists()


def _the_mail(sketch: Sketch) -> Question:
    yes, no, hint = WITH_MAIL, WITHOUT_MAIL, MAIL_NOTE
    if sketch.schedule != "as_work_arrives":
        hint = f"It needs this for its timetable: “{WHEN[sketch.schedule]}”. {hint}"
    answers = {"Yes, it may read my mail": yes, "No, only the files that I give it": no}
    text = f"May {sketch.name} read your connected mailboxes?"
    return Question("sources", text, answers, hint, yes=yes, no=no)


def _matters_most(sketch: Sketch) -> Question:
    others = sketch.fields if sketch.skill == DESCRIBED else ()
    offered = [field for field in dict.fromkeys((*sketch.what_matters, *others)) if not field.is_prose]
    answers = {
        first.label: Patch(
            priorities=tuple(dict.fromkeys((first.name, *sketch.priorities)))[:MOST_PRIORITIES]
        )
        for first in offered[:MOST_ANSWERS]
    }
    hint = "One wrong answer on this fails the exam, however good the rest is."
    return Question("priorities", "What matters most to get right?", answers, hint, line="priorities")
