"""The starter roles, each from its skill's assets/role.toml, and the role that a described job starts as."""

import tomllib
from collections.abc import Iterable
from itertools import chain, count
from typing import Any
from uuid import UUID

from pydantic import BaseModel

from agents.fields import Field, FieldType
from agents.jobs.conditions import Condition
from agents.jobs.job_file import JobFile
from agents.jobs.voice import Voice
from agents.skills.catalogue import SKILLS
from agents.skills.role import RoleWording
from agents.tools.add_rows import AddRows
from agents.tools.leave_note import LeaveNote
from agents.tools.read_documents import ReadDocuments
from agents.tools.send_mail import SendMail
from probation.models import Employee

NAMES = ("Ada", "Otto", "Nell", "Hugo", "Tess", "Milo")
DESCRIBED = "described"  # the skill that reads whatever an owner describes
LISTING_TOOLS = (ReadDocuments.name, AddRows.name, LeaveNote.name)


class Role(BaseModel, frozen=True):
    skill: str
    name: str
    job: str
    fields: tuple[Field, ...]
    priorities: tuple[str, ...]
    list_name: str
    tools: tuple[str, ...]
    reads: str = ""
    only: tuple[Condition, ...] = ()
    voice: Voice | None = None
    fallback: str = ""

    def job_file(self, *, model: UUID, signer: UUID) -> JobFile:
        lines: dict[str, Any] = {line: getattr(self, line) for line in Role.model_fields}
        return JobFile(**lines | {"name": free_name(self.name)}, model=model, signer=signer)


class StarterRole(Role, RoleWording, frozen=True):
    pass


ROLES = {
    name: StarterRole(skill=name, fields=skill.fields, **tomllib.loads(file.read_text("utf-8")))
    for name, skill in SKILLS.items()
    if (file := skill.folder / "assets" / "role.toml").exists()
}


def replies(job: JobFile) -> bool:
    return any(field.type is FieldType.REPLY for field in job.fields)


def usual_tools(job: JobFile) -> tuple[str, ...]:
    """Those that the job cannot well be done without."""
    if job.skill in ROLES:
        return ROLES[job.skill].tools
    return (*LISTING_TOOLS, SendMail.name) if replies(job) else LISTING_TOOLS


def free_name(wanted: str, spoken_for: Iterable[str] = ()) -> str:
    """A name that no agent has had. Those dismissed count, since the ledger still speaks of them."""
    taken = {name.casefold() for name in (*Employee.objects.values_list("name", flat=True), *spoken_for)}
    names = chain([wanted], NAMES, (f"{wanted} {number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)
