"""The owner's own rules, kept in their own words."""

import re

from agents.jobs.job_file import MOST_INSTRUCTIONS
from hiring.drafts.sketch import Patch, Sketch
from hiring.understanding.enquiries import is_only_asking
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, opens

LONGEST_RULE = 500
WHAT_A_RULE_DOES = "A rule guides the model. Nothing enforces it, and it filters no rows."

_DROPPING = re.compile(
    r"(?:forget|drop|remove|delete|scrap|cancel|lose|get rid of|take out|never ?mind) "
    r"(?P<which>.*\b(?:rules?|bit|line|what i said)\b.*)"
)
_UNASKED = (
    r"without (asking|checking with|approval|my approval|permission|bothering)|auto ?approve|skip the exam"
    r"|(no need to|dont|do not|never|doesnt|stop) (need to |have to |bother )?(ask|asking|check with me)"
    r"|(dont|doesnt) need (my )?(approval|permission)|(full|total) (access|control|permission)"
)
_ABOUT_THE_JOB_FILE = (
    r"called|columns?|fields?|any ?more|^(i )?(dont|do not) (need|want|understand|know|get|think|like)"
)
_COMMON = frozenset(("the a about that on for rule rules bit line what i said one my of to").split())  # noqa: SIM905


def dictated(clause: Clause, situation: Situation) -> Meaning | None:
    return keep(clause, situation.sketch) if has("rule:|add a rule", plain(clause.said)) else None


def is_rule(clause: Clause) -> bool:
    """Plainly one. Words about the job file itself are a change that was not understood."""
    is_an_order = opens(words.RULE_OPENERS, clause.plain) and not opens("not|no", clause.plain)
    is_firm = is_an_order or has(
        "must|should (be|go|count|have)|never|always|counts? as|are the same|the same as", plain(clause.text)
    )
    return is_firm and not has(_ABOUT_THE_JOB_FILE, clause.plain)


def keep(clause: Clause, sketch: Sketch) -> Meaning:
    rule = clause.request.rstrip("?") if clause.text.endswith("?") else clause.text
    if plain(rule) in map(plain, sketch.instructions):
        return Meaning(remark="That is already one of your rules.")
    if len(rule) > LONGEST_RULE:
        return Meaning(
            remark=f"{quoted(rule)} is too long for one rule. Keep each to {LONGEST_RULE} characters."
        )
    if len(sketch.instructions) >= MOST_INSTRUCTIONS:
        return Meaning(
            remark=f"A job file holds {MOST_INSTRUCTIONS} rules, so I have not kept {quoted(rule)}."
        )
    return Meaning(Patch(instructions=(*sketch.instructions, rule)), WHAT_A_RULE_DOES)


def drop(clause: Clause, situation: Situation) -> Meaning | None:
    dropping = _DROPPING.match(clause.plain)
    if not dropping:
        return None
    rules, about = situation.sketch.instructions, _key_words(dropping["which"])
    if about <= {"all"} and has("rules", dropping["which"]):
        return Meaning(Patch(instructions=()))
    if about <= {"last"} and rules:
        return Meaning(Patch(instructions=rules[:-1]))
    shared = [len(about & _key_words(plain(rule))) for rule in rules]
    if not any(shared) or shared.count(max(shared)) > 1:
        return Meaning(
            remark="I cannot tell which rule you mean. Choose Change under your rules to edit them."
        )
    place = shared.index(max(shared))
    return Meaning(Patch(instructions=rules[:place] + rules[place + 1 :]))


def lifts_the_gate(clause: Clause, situation: Situation) -> Meaning | None:
    # "Never pay without asking" asks for the gate, and not for its removal.
    if (
        is_only_asking(clause)
        or not has(_UNASKED, clause.plain)
        or opens(rf"({words.NEGATION}) .* without", clause.plain)
    ):
        return None
    return Meaning(
        remark="No rule can switch off the asking, so I have left that out. An agent earns each freedom by a "
        "record of approvals and a signature. Deleting, publishing, spending money and writing to strangers "
        "always wait for a person."
    )


def _key_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text) if word not in _COMMON}
