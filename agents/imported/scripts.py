"""A script from an imported skill, as a tool. The model is shown what it prints, and never its source."""

import re
from io import BytesIO
from pathlib import PurePosixPath
from typing import Annotated, Any
from uuid import UUID
from zipfile import ZipFile

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from agents.imported import sandbox
from agents.imported.bundles import digest_of
from agents.imported.opening import OpenSkill, is_named
from agents.imported.outside import Outside
from agents.loop.desk import Desk, Paper
from agents.models import Classification, ImportedSkill, Script
from agents.tools.choices import MOST_CHOICES, documents, form, one_of, some_of
from agents.tools.tool import Arguments, Offer, OutcomeUnknownError, Said, Setting, ToolFailedError
from office import files
from office.errors import RefusedError
from probation.models import Request

PREFIX = "script_"
WEB_PORTS = (80, 443)

_OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]{0,40}(?:=[\w.-]{1,40})?")


class Run(Arguments, frozen=True):
    document: Annotated[str, Field(title="Document")]
    options: Annotated[tuple[str, ...], Field(title="Options")] = ()
    item: Annotated[UUID, Field(title="Document’s reference")]


class RunScript(Outside[Run]):
    Input = Run
    if_sending_out = "It will be able to reach the internet, with the document that it is given."

    def __init__(self, script: Script, classification: Classification | None) -> None:
        self.classification = classification
        self.script, self.skill, self.file_name = script, script.skill, PurePosixPath(script.path).name
        self.name, self.label = (
            script.tool,
            f"Run {self.file_name[:80]} from the skill {self.skill.name[:80]}",
        )
        self.identity, self.page = self.skill.digest, self.skill.get_absolute_url()

    def offer(self, desk: Desk) -> Offer | None:
        """Only once its skill is open, since that is what says how and when to use it."""
        is_open = {"skill": self.skill.name} in desk.dealt_with(OpenSkill.name)
        if not (is_open and self.skill.digest in desk.job.skills and (papers := self._left(desk))):
            return None
        choices: dict[str, Any] = {"document": (one_of(papers), ...)}
        if options := self._options():
            choices["options"] = (some_of(options), ())
        owed = is_named(self.file_name, desk)
        return Offer(f"run {self.file_name} on a document", form(**choices), owed=owed)

    def more_turns(self, desk: Desk) -> int:
        return len({paper.number for paper in desk.papers if paper.is_its_work})

    def prepare(self, choice: BaseModel, desk: Desk) -> Run:
        chosen = choice.model_dump()
        paper = self._left(desk)[chosen["document"]]
        return Run(document=paper.label, item=paper.id, options=chosen.get("options", ()))

    def sentence(self, arguments: Run) -> str:
        return f"{self.label} on {arguments.document}"

    def carry_out(self, arguments: Run, setting: Setting, request: Request) -> Said:
        item = setting.work.items.get(pk=arguments.item)
        assert item.file  # noqa: S101 (only an item with a problem has none, and that is never offered)
        suffix = re.search(r"(\.[A-Za-z0-9]{1,8})?$", item.name)
        ports = WEB_PORTS if self.may_send_out(setting) else ()
        try:
            printed = sandbox.run(
                files_of(self.skill),
                self.script.path,
                limits=sandbox.Limits(ports=ports),
                options=arguments.options,
                document=(f"document{suffix[0] if suffix else ''}", files.read(item.file)),
                text=item.document.text,
            )
        except (sandbox.NoSandboxError, RefusedError) as error:
            raise ToolFailedError(str(error)) from None
        except sandbox.ScriptError as error:
            # Without a network, nothing that it did outlives its folder.
            raise (OutcomeUnknownError if ports else ToolFailedError)(str(error)) from None
        return (
            Said.of(printed, "The script printed: “{}”")
            if printed.strip()
            else Said.of("It printed nothing.")
        )

    def _left(self, desk: Desk) -> dict[str, Paper]:
        wanted = {paper.number for paper in desk.papers if paper.is_its_work}
        others = (paper.label for paper in desk.papers if paper.number not in wanted)
        return documents(
            desk, without=[*others, *(str(made.get("document")) for made in desk.tried(self.name))]
        )

    def _options(self) -> list[str]:
        """Those that the skill writes beside the script's name. The model makes up none of its own."""
        lines = (line for line in self.skill.body.splitlines() if self.file_name in line)
        return list(dict.fromkeys(option for line in lines for option in _OPTION.findall(line)))[
            :MOST_CHOICES
        ]


def find_script(name: str) -> RunScript | None:
    return next(iter(scripts_among(Script.objects.filter(pk=name))), None)


def scripts_among(scripts: QuerySet[Script]) -> list[RunScript]:
    signed = Classification.objects.filter(tool__in=scripts.values("pk"))
    newest = {(each.tool, each.identity): each for each in signed.select_related("signed_by").order_by("pk")}
    return [RunScript(s, newest.get((s.tool, s.skill_id))) for s in scripts.select_related("skill")]


def files_of(skill: ImportedSkill) -> dict[str, bytes]:
    with ZipFile(BytesIO(files.read(skill.archive))) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    if digest_of(found) != skill.digest:
        raise RefusedError("The stored skill is not the one that was imported.")
    return found
