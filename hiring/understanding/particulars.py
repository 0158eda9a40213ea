"""The short lines of a job file: its name, list, signer, budget and model."""

import re
from decimal import Decimal

from pydantic import ValidationError

from agents.jobs.job_file import Budget
from agents.models import Connection
from hiring.drafts.sketch import Patch
from hiring.knowledge.labels import capitalised
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, opens
from office.people.roles import judges

_VALUE = r"""\s+["“'‘]?(?P<value>[^"“”]{1,100}?)["”'’]?(?:,? (?:instead|please|then))?[.!?]*$"""
_NAME = re.compile(rf"(?:{words.NAMING}){_VALUE}", re.IGNORECASE)
_LIST = re.compile(
    r"(?:(?:call|name|rename|change) (?:the|its|her|his) list(?: name)?(?: to| as)?"
    rf"|.*\blist(?: should be| is)? (?:called|named)|(?:the )?list name(?: is| should be|:)){_VALUE}",
    re.IGNORECASE,
)
_SUM = re.compile(
    r"(?P<sign>[$£€])? ?(?P<figure>\d[\d,]{0,12}(?:\.\d\d?)?) ?(?P<unit>cents?|c\b|p\b|pounds?|quid)?"
)
_ANY_MODEL = frozenset({"the", "model", "from", "on", "at", "this", "a", "in", "not", "computer"})


def name(clause: Clause, situation: Situation) -> Meaning | None:
    if listed := _LIST.match(clause.request):
        return Meaning(Patch(list_name=capitalised(listed["value"])))
    named = _NAME.match(clause.request)
    if not named or len(named["value"].split()) > 3 or opens("an?|the", plain(named["value"])):
        return None
    return Meaning(Patch(name=capitalised(named["value"])))


def signer(clause: Clause, situation: Situation) -> Meaning | None:
    text = plain(clause.text)
    if not has(r"signer|signs|(will|ill|should|can|to|me|i|let \w+) sign", text):
        return None
    wanted = re.sub(r"\b(not|instead of|rather than) \w+", "", text)
    people = list(judges())
    named = [person for person in people if set(plain(person.name).split()) & set(re.findall(r"\w+", wanted))]
    if not named and has(r"me|myself|(i|ill|i will|i can|i want to) (sign|be)", wanted):
        named = [situation.owner]
    if len(named) == 1 and not has(words.NEGATION, wanted):
        return Meaning(Patch(signer=named[0].pk))
    names = ", ".join(person.name for person in people)
    return Meaning(remark=f"Who should sign? It can be: {names}. Invite anyone else under Settings first.")


def budget(clause: Clause, situation: Situation) -> Meaning | None:
    text = clause.plain
    stated = _SUM.search(text)
    if not stated or not has(
        r"budget|(a|per|each) run|(spend|cost) (no )?(more than|over|up to|at most)", text
    ):
        return None
    if stated["sign"] in ("£", "€") or stated["unit"] in ("p", "pound", "pounds", "quid"):
        return Meaning(
            remark="Models are priced in US dollars. Give me the budget in those, such as “$2 a run”."
        )
    if has("day|week|month|year|monthly|weekly|daily", text):
        return Meaning(remark="The budget is for one run, which is one batch of work. Try “$2 a run”.")
    dollars = Decimal(stated["figure"].replace(",", "")) / (100 if stated["unit"] else 1)
    try:
        return Meaning(
            Patch(budget=Budget.model_validate({**dict(situation.sketch.budget), "dollars": dollars}))
        )
    except ValidationError:
        return Meaning(remark="The most that one run can be allowed is $1,000.")


def model(clause: Clause, situation: Situation) -> Meaning | None:
    text = clause.plain
    if not opens("use|switch|change|run it on", text):
        return None
    said = set(re.findall(r"[a-z]+", text)) - _ANY_MODEL
    known = list(Connection.objects.all())
    named = [
        connection for connection in known if said & set(re.findall(r"[a-z]{3,}", plain(connection.label)))
    ]
    if not has("model|claude|chatgpt|gpt|gemini|openai|anthropic|llama|built.in", text):
        return None
    if len(named) == 1:
        return Meaning(Patch(model=named[0].pk))
    labels = "; ".join(connection.label for connection in known)
    return Meaning(remark=f"The office has these models: {labels}. Connect another under Settings.")
