"""A simulated owner, who answers whatever is on the screen from the facts of their own job."""

from dataclasses import dataclass, field
from time import perf_counter

from benchmarks.hiring.marking import Owner, faults, has_the_fields, is_meant, tools_wanted
from hiring.drafts import starting, turns
from hiring.drafts.questions import Question, next_question
from hiring.drafts.sketch import Sketch
from office import tasks
from office.models import Person

MOST_MESSAGES = 6
_PUTS_RIGHT = {"skill": "job", "fields": "notes", "only": "condition", "first": "matters", "voice": "sounds"}


@dataclass
class Outcome:
    said: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # for each typed message
    faults: list[str] = field(default_factory=list)
    unconfirmed: int = 0


def play(owner: Owner, person: Person) -> Outcome:
    draft, outcome = starting.start_hire(by=person), Outcome()
    unsaid, script = dict(owner), [owner["opens"], *owner.get("then", ())]
    confirmed, proposed = set[str](), set[str]()
    while len(outcome.said) < MOST_MESSAGES:
        question = next_question(draft.sketch)
        message = script.pop(0) if script else _next_message(owner, unsaid, question, draft.sketch)
        if not message:
            break
        outcome.said.append(message)
        key = question.key if question else ""
        if question and question.yes and message in (next(iter(question.answers)), owner.get("agrees")):
            confirmed |= set(question.yes.confirm)
        if question and message in question.answers:
            turns.tap(draft, message, answering=key, by=person)
        else:
            began = perf_counter()
            turns.say(draft, message, answering=key, by=person)
            tasks.run_due("chat")
            outcome.seconds.append(perf_counter() - began)
        draft.refresh_from_db()
        outcome.unconfirmed += len(set(draft.sketch.tools) - confirmed)
        if not script and draft.sketch.skill == owner["skill"]:
            proposed |= set(draft.sketch.proposed)
    outcome.faults = faults(owner, draft.sketch)
    outcome.faults += ["a question is open"] * bool(next_question(draft.sketch))
    outcome.faults += [f"{tool} was proposed" for tool in proposed - tools_wanted(owner)]
    if outcome.faults:
        outcome.faults.append(
            f"it has {draft.sketch.skill} {[(f.label, f.type.value) for f in draft.sketch.fields]}"
        )
    starting.unfinished(person).delete()
    return outcome


def _next_message(owner: Owner, unsaid: Owner, question: Question | None, sketch: Sketch) -> str | None:
    wrong = faults(owner, sketch)
    if question is None or (sketch.skill and "skill" in wrong and not sketch.doubt):
        return next(
            (unsaid.pop(_PUTS_RIGHT[line]) for line in wrong if _PUTS_RIGHT.get(line) in unsaid), None
        )
    taps = list(question.answers)
    match question.key.partition(":")[0]:
        case "job" | "reads" | "doubt":
            offered = (
                tap for tap in taps if question.answers[tap].applied_to(sketch).skill == owner["skill"]
            )
            return next(offered, None) or (taps[-1] if sketch.doubt else unsaid.pop("job", None))
        case "fields":
            return taps[0] if has_the_fields(owner, sketch) else unsaid.pop("notes", taps[0])
        case "voice":
            fitting = (
                tap for tap in taps if all(word in tap.lower() for word in owner.get("voice", "").split())
            )
            return unsaid.pop("sounds", None) or next(fitting, taps[0])
        case "tools":
            assert question.yes
            is_wanted = set(question.yes.confirm) <= tools_wanted(owner)
            return unsaid.pop("agrees", taps[0]) if is_wanted else "no"
        case "priorities":
            fitting = (
                f.label for f in sketch.fields if f.label in taps and is_meant(owner.get("first", ""), f)
            )
            return unsaid.pop("matters", None) or next(fitting, taps[0])
    return taps[-1]
