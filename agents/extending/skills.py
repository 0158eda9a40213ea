"""Checking a skill from a package, and standing in for one that has gone."""

import tomllib
from pathlib import Path
from typing import NoReturn
from uuid import uuid4

from agents.extending.packages import UnfitError
from agents.jobs.job_file import JobFile
from agents.llm.prompt import UnreachableError
from agents.skills.role import RoleWording
from agents.skills.skill import Skill


def checked_skill(skill: object, name: str, package: str) -> Skill:
    import skills_ref  # slow to load, and `staffroom read` has no use for it

    if not isinstance(skill, Skill):
        raise UnfitError("Its entry point must name a Skill.")
    if skill.name != name:
        raise UnfitError("Its folder must have the same name as its entry point.")
    if faults := skills_ref.validate(skill.folder):
        raise UnfitError(f"Its SKILL.md is not valid: {'; '.join(faults)}")
    if (file := skill.folder / "assets/role.toml").exists():
        role = tomllib.loads(file.read_text("utf-8"))
        RoleWording.model_validate(role)
        lines = {line: value for line, value in role.items() if line not in RoleWording.model_fields}
        JobFile(**lines, skill=name, fields=skill.fields, model=uuid4(), signer=uuid4())
    return skill


def missing_skill(name: str) -> Skill:
    def read(*_: object) -> NoReturn:
        raise UnreachableError(f"The skill “{name}” cannot be used. Settings says why.")

    skill = Skill(folder=Path(__file__).parent / "missing" / name, read=read)
    vars(skill)["description"] = ""  # it has no SKILL.md to take one from
    return skill
