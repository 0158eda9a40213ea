"""A job file as text that a person can read, and that another office can take in as a draft."""

import re
import tomllib

import tomlkit
from django.db import transaction
from pydantic import ValidationError

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Skill
from agents.tools.catalogue import ARRANGED_ELSEWHERE, TOOLS
from hiring.drafts import turns
from hiring.drafts.sketch import Patch, Sketch
from hiring.drafts.starting import start_hire
from hiring.knowledge.labels import LONGEST_LABEL
from hiring.lines import TITLES
from hiring.models import Draft, Turn
from hiring.understanding.meaning import quoted
from office.errors import RefusedError
from office.models import Person

LARGEST_FILE = 100_000
NOT_A_JOB_FILE = "That is not a job file from Staffroom. Choose a file that was saved with “Export as text”."

# These mean nothing outside this office, or would let a file choose who is sent its reports.
_LEFT_BEHIND = {"model", "signer", "reports_to", "passes_to", "skills", "terms"}


def as_text(job: JobFile) -> str:
    document = tomlkit.document()
    document.add(
        tomlkit.comment("A Staffroom job file. Importing it makes a draft, with no pass and no freedom.")
    )
    document.update(job.model_dump(mode="json", exclude=_LEFT_BEHIND | {"fields", "only"}))
    document.update(job.model_dump(mode="json", include={"fields", "only"}, exclude_defaults=True))
    for line in ("instructions", "tools"):
        document[line].multiline(True)
    return tomlkit.dumps(document)


@transaction.atomic
def import_job(data: bytes, *, by: Person) -> Draft:
    """A draft in which every tool is only proposed, and which reads no mail until the owner says so."""
    draft = start_hire(by=by)
    job = _read(data, draft.sketch)
    known = tuple(name for name in job.tools if name in TOOLS and name not in ARRANGED_ELSEWHERE)
    remarks = ["I have read the file. It brings no pass and no freedom, and each tool needs your say-so."]
    if len(known) < len(job.tools):
        remarks.append("It names tools or colleagues that this office does not have. I have left those out.")
    answered = job.model_dump(include={"priorities", "fields", "voice"})
    patch = Patch(starter=job.changed(tools=known, sources=("uploads",)), **answered)
    turns.settle(draft, Turn(draft=draft, remarks=remarks), [patch])
    return draft


def _read(data: bytes, blank: Sketch) -> JobFile:
    if len(data) > LARGEST_FILE:
        raise RefusedError(f"A job file can be up to {LARGEST_FILE // 1000} kB, and that one is larger.")
    try:
        stated = tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise RefusedError(NOT_A_JOB_FILE) from None
    try:
        job = JobFile.model_validate(stated | {line: getattr(blank, line) for line in _LEFT_BEHIND})
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"] or fault["type"] == "missing" or fault["loc"][0] not in TITLES:
            raise RefusedError(NOT_A_JOB_FILE) from None
        raise RefusedError(f"The file’s “{fault['loc'][0]}” cannot be used. {fault['msg']}.") from None
    if "\\u0000" in job.model_dump_json():  # TOML can spell it, and PostgreSQL cannot store it
        raise RefusedError(NOT_A_JOB_FILE)
    if job.skill not in SKILLS:
        raise RefusedError(
            f"That job needs the skill {quoted(job.skill)}, which this Staffroom does not have."
        )
    if not all(_can_be_read(field, SKILLS[job.skill]) for field in job.fields):
        raise RefusedError("That job hands back something that its skill cannot read.")
    return job


def _can_be_read(field: Field, skill: Skill) -> bool:
    if skill.fields:
        return any(field == own.model_copy(update={"varies": field.varies}) for own in skill.fields)
    words = (field.label, *field.choices, *field.also_called)
    return (
        bool(re.fullmatch(r"[a-z0-9]\w{0,99}", field.name))
        and all(word.strip() and len(word) <= LONGEST_LABEL for word in words)
        and bool(field.choices) == (field.type is FieldType.CHOICE)
    )
