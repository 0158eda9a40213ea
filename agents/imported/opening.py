"""The model is shown a skill's name and description, and its body only once it has chosen the skill."""

import re
from typing import Annotated

from pydantic import Field

from agents.handbook.index import stem, words_in
from agents.imported.quoting import one_line
from agents.llm.prompt import Model
from agents.loop.desk import Desk
from agents.models import ImportedSkill
from agents.tools.choices import form, one_of
from agents.tools.tool import Arguments, Lookup, Offer, Said
from probation.rules.gate import Kind

LONGEST_DESCRIPTION = 300
LONGEST_BODY = 3000
MOST_OPENED = 2  # for one piece of work, since each stays in every later prompt


class Which(Arguments, frozen=True):
    skill: Annotated[str, Field(title="Skill", max_length=200)]


class OpenSkill(Lookup[Which, Said]):
    name = "open_skill"
    label = "Open the skills that you give it"
    kind = Kind.READ
    Input = Which

    def offer(self, desk: Desk) -> Offer | None:
        """Only with cause, since a small model takes whatever it is offered."""
        opened = [arguments.get("skill") for arguments in desk.tried(self.name)]
        if desk.has_unread or len(opened) >= MOST_OPENED or not any(p.is_its_work for p in desk.papers):
            return None
        shut = ImportedSkill.objects.filter(pk__in=desk.job.skills).exclude(name__in=opened)
        called_for = [skill for skill in shut if _is_called_for(skill, desk)]
        if not (skills := called_for or [skill for skill in shut if _bears_on(skill, desk)]):
            return None
        menu = "; ".join(f"{s.name} ({one_line(s.description, LONGEST_DESCRIPTION)})" for s in skills)
        choice = form(skill=(one_of(skill.name for skill in skills), ...))
        return Offer(f"read how to use a skill: {menu}", choice, owed=bool(called_for))

    def more_turns(self, desk: Desk) -> int:
        return MOST_OPENED

    def sentence(self, arguments: Which) -> str:
        return f"Open the skill “{arguments.skill}”"

    def answer(self, arguments: Which, desk: Desk, model: Model) -> Said:
        skill = ImportedSkill.objects.get(pk__in=desk.job.skills, name=arguments.skill)
        return Said(text=f"The skill says: “{one_line(skill.body, LONGEST_BODY)}”")


def is_named(name: str, desk: Desk) -> bool:
    """In the owner's own words, with or without its hyphens."""
    pattern = "[-_ ]".join(map(re.escape, re.split("[-_]", name)))
    return bool(re.search(rf"(?<!\w){pattern}(?!\w)", desk.owners_words, re.IGNORECASE))


def _is_called_for(skill: ImportedSkill, desk: Desk) -> bool:
    return is_named(skill.name, desk) or skill.scripts.filter(pk__in=desk.job.tools).exists()


def _bears_on(skill: ImportedSkill, desk: Desk) -> bool:
    ours, its = f"{desk.owners_words} {desk.job.reads}", f"{skill.name} {skill.description}"
    return not set(map(stem, words_in(ours))).isdisjoint(map(stem, words_in(its)))
