"""Tools that the owner speaks of. Words can propose one or take one away, and never grant one."""

import re

from agents.imported.opening import OpenSkill
from agents.tools.catalogue import TOOLS
from agents.tools.hand_off import PassOn
from agents.tools.tool import AnyTool
from hiring.drafts.sketch import Patch
from hiring.roles import replies
from hiring.understanding.fields.listing import listing_in
from hiring.understanding.meaning import Meaning, Situation, quoted
from hiring.understanding.rules import LONGEST_RULE, keep
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import has, opens
from hiring.understanding.writing import asks_for_replies
from probation.rules.gate import Kind

_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_TAKING_AWAY = (
    rf"(?:{words.NEGATION}|take away|turn off|(?:remove|drop)(?=.* (?:tool|permission)))\W+(?:the )?"
)
_USING = (
    r"use|consult|refer to|look (\w+ )?(up|in)|check (in|with)|(give"
    r"|have) (it |her |him )?access|pass|ask an\w+"
)
_GENERAL = frozenset(
    """
    a an any anyone anybody anything at all after ever it its me my or and the them to that you your out tool
    permission too thing stuff more money again from of for
    """.split()  # noqa: SIM905
)


def wanted(clause: Clause, situation: Situation) -> Meaning | None:
    sketch, text = situation.sketch, clause.plain
    if not sketch.skill or has("(remove|get rid of) (the |any )?duplicates?", text):
        return None
    if has(
        r"(all|every|any) (of )?(the |your )?(tools?|permissions?)|access to everything"
        r"|grant (it|her|him|all)",
        text,
    ):
        return Meaning(
            remark="You allow each tool by its name. Choose Change under “Allowed to” to see them all."
        )
    tool = _best(text) or (_with_the_verb(text) if opens("let|allow", plain(clause.text)) else None)
    if (listing := listing_in(clause)) and (listing.phrases[1:] or opens(r"also|add", plain(clause.said))):
        return None  # "email, phone and address" are things to note
    if asks_for_replies(clause) and replies(sketch):
        return Meaning() if situation.is_new_job else None
    if tool is None:
        if not opens("|".join(words.DOING.values()), text):
            return None
        return Meaning(
            remark=f"Staffroom has no tool for {quoted(clause.request)} yet, so I have left that out."
        )
    if tool.name == OpenSkill.name:
        return Meaning(remark=f"Once {sketch.name} is hired, you give it skills on its page.")
    if tool.name == PassOn.name:
        return Meaning(
            remark=f"Once {sketch.name} is hired, you choose who it passes documents to on its page."
        )
    readers = _readers(clause, situation) if tool.kind is Kind.MESSAGE else None
    if situation.is_new_job and tool.name in sketch.proposed and not readers and not has("if|when", text):
        return None
    if tool.name in sketch.tools and not readers:
        return None if _particulars(text, tool) else Meaning(remark="You have already allowed that.")
    # Who, when and what are the owner's to say, so their words become a rule if they allow the tool.
    is_rule = _particulars(text, tool) and not clause.text.endswith("?") and len(clause.text) <= LONGEST_RULE
    wishes = {tool.name: clause.text} if is_rule else {}
    remark = (
        "" if tool.name in sketch.tools else f"That needs your permission for “{tool.label}”, so I will ask."
    )
    return Meaning(Patch(propose=(tool.name,), wishes=wishes, reports_to=readers), remark)


def forbidden(clause: Clause, situation: Situation) -> Meaning | None:
    """A flat “never pay anything” takes a tool away, where “never pay twice” is only a rule."""
    sketch = situation.sketch
    negation = re.match(_TAKING_AWAY, clause.plain)
    if not negation:
        return None
    parts = re.split(r",? (?:or|and) |, ", clause.plain[negation.end() :])
    meant = [
        tool for part in parts for tool in TOOLS.values() if _fit(part, tool) and not _particulars(part, tool)
    ]
    if held := tuple(tool.name for tool in meant if tool.name in (*sketch.tools, *sketch.proposed)):
        return Meaning(Patch(withdraw=held), "I have taken that away, so it cannot do it at all.")
    kinds = {kind for kind, verbs in words.DOING.items() for part in parts if opens(verbs, _stems(part))}
    if kinds and not any(TOOLS[name].kind in kinds for name in (*sketch.tools, *sketch.proposed)):
        remark = "It has no tool for that, so it could not if it tried. I have kept your rule as well."
        return Meaning(keep(clause, sketch).patch, remark)
    return None


def _best(text: str) -> AnyTool | None:
    return max(
        (tool for tool in TOOLS.values() if _fit(text, tool)), key=lambda tool: _fit(text, tool), default=None
    )


def _with_the_verb(text: str) -> AnyTool | None:
    return next((tool for tool in TOOLS.values() if plain(tool.label).split()[0] == text.split()[0]), None)


def _fit(text: str, tool: AnyTool) -> int:
    """Nothing unless the words open with the tool's verb. Then, more for each word shared with its label."""
    text = _stems(text)
    verb, *rest = _stems(plain(tool.label)).split()
    shared = len((set(rest) - _GENERAL) & set(text.split()))
    if tool.kind in words.DOING and opens(words.DOING[tool.kind], text):
        return 1 + shared + opens(re.escape(verb), text)
    if opens(re.escape(verb), text) or text in rest:
        return shared
    # With another verb, it takes a word that only this tool's label has.
    others = terms(" ".join(other.label for other in TOOLS.values() if other is not tool))
    return len(terms(text) & terms(tool.label) - others) if opens(_USING, text) else 0


def _particulars(text: str, tool: AnyTool) -> set[str]:
    """The words that say more than the tool's own name does."""
    rest = re.sub(rf"\b(?:{words.DOING.get(tool.kind, '')})\b", "", _stems(text))
    return set(re.findall(r"\w+", rest)) - set(_stems(plain(tool.label)).split()) - _GENERAL


def _stems(text: str) -> str:
    text = re.sub(r"^(correct|fix|edit|alter|amend|update)\b", "change", text)
    text = re.sub(r"\b(delet|remov|sav|leav|messag)ing\b", r"\1e", text)
    return re.sub(r"(?<=\w{3})(?:s|(?<!th)ing|ments?)\b", "", text)


def _readers(clause: Clause, situation: Situation) -> tuple[str, ...] | None:
    named = [address.lower() for address in _ADDRESS.findall(clause.text)]
    if not named and has("me|us", clause.plain):
        named = [situation.owner.email]
    return tuple(dict.fromkeys([*situation.sketch.reports_to, *named])) if named else None
