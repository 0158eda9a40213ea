"""When it is to work. How often the owner's papers come, or what is on them, says nothing of that."""

from agents.jobs.job_file import Schedule
from agents.post.rota import WHEN
from agents.values.dates import WEEKDAY
from hiring.drafts.sketch import Patch
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import has, opens

_EVERY = r"(?<!for )(?<!of )(every|each|once (a|per))"
_ADVERB = r"(?! (?!and|please|instead|on|at|is|will|would|not)\w)"  # "weekly timesheets" sets no timetable
_OFFERED: dict[Schedule, str] = {
    "as_work_arrives": r"when(ever)? i (give|ask|upload|say|tell)|no (schedule|timetable)|manually|on demand",
    "as_mail_arrives": (
        r"(as|as soon as|the (moment|minute)|when(ever)?) (they|it|(\w+ ){0,2}(e?mails?|one))"
        r" (comes? in|arrives?|lands?)|straight ?away|right away|immediately"
    ),
    "monthly": rf"{_EVERY} month|monthly{_ADVERB}|(end|start|first|1st) of (the|each|every) month|month end",
    "weekly": (
        rf"{_EVERY} (week|{WEEKDAY})|(on |^){WEEKDAY}s"
        rf"|{WEEKDAY} (morning|afternoon|evening|night)s|weekly{_ADVERB}"
        r"|(end|start) of (the|each|every) week"
    ),
    "daily": rf"{_EVERY} (day|weekday|morning|night|evening)|(daily|nightly){_ADVERB}|overnight|mornings",
}
_NOT_OFFERED = (
    rf"(twice|\w+ times) (an?|per) \w+|every (other|\d+|two|three|few|couple of) \w+"
    rf"|{_EVERY}n? (hour|fortnight|quarter|year)|(hourly|fortnightly|quarterly){_ADVERB}"
)
_ANOTHER_TIME = (
    r"(?!monday)" + WEEKDAY + r"s?|weekday|evening|(over)?night(ly)?|afternoon|end|\d[\d:.]*( ?[ap]m)?"
)
_OF_TIMING = (
    "run work check look new mail email inbox first fine enough ok good best make change switch instead "
    "morning afternoon evening night time timetable schedule prefer rather better set"
)


def schedule(clause: Clause, situation: Situation) -> Meaning | None:
    text = plain(clause.text)
    wanted = next((when for when, signs in _OFFERED.items() if has(signs, text)), None)
    signs = _NOT_OFFERED if has(_NOT_OFFERED, text) else wanted and _OFFERED[wanted]
    if not (signs and situation.sketch.skill) or has("budget|spend", text):
        return None
    is_bare = len(terms(words.without(f"{signs}|{_ANOTHER_TIME}", text)) - terms(_OF_TIMING)) <= 1
    is_an_order = opens(f"{words.ANY_VERB}|work|look", clause.plain)
    if not (is_an_order or (is_bare and not situation.is_new_job)):
        return None
    if signs == _NOT_OFFERED or not wanted:
        remark = "There is no such timetable. It can work as mail arrives, or daily, weekly or monthly."
        return Meaning(remark=remark, is_unmet=True)
    is_rounded = wanted in ("daily", "weekly", "monthly") and has(_ANOTHER_TIME, text)
    remark = f"The nearest timetable is “{WHEN[wanted]}”." if is_rounded else ""
    return Meaning(Patch(schedule=wanted), remark, is_unmet=is_rounded)
