"""Checking a tool from a package, and standing in for one that has gone."""

import re

from agents.extending.packages import UnfitError
from agents.jobs.terms import Terms
from agents.loop.desk import Desk
from agents.tools.tool import Action, AnyTool, Arguments, Output, Tool
from office.people.signatures import digest
from probation.rules.gate import Kind


def checked_tool(tool: object, name: str, package: str) -> AnyTool:
    """Its declared kind is believed. Its code runs in the server, so doubting it would protect nothing."""
    tool = tool() if isinstance(tool, type) else tool
    if not isinstance(tool, Action):
        raise UnfitError("Its entry point must name a function marked with @tool, or an Action.")
    if tool.name != name or not re.fullmatch(r"(?!finish$)[a-z][a-z0-9_]{0,99}", name):
        raise UnfitError("It must have its entry point’s name, in small letters, digits and underscores.")
    if not (isinstance(tool.label, str) and 0 < len(tool.label.strip()) <= 200):
        raise UnfitError("It needs a label of up to 200 characters.")
    tool.kind = Kind(getattr(tool, "kind", Kind.UNCLASSIFIED))
    # Not the schema itself, which an upgrade of pydantic may reword.
    takes = {key: each.get("type") for key, each in tool.Input.model_json_schema()["properties"].items()}
    tool.terms = Terms(tool=name, identity=digest([package, takes, tool.kind]), kind=tool.kind)
    return tool


class MissingTool(Tool[Arguments, Output]):
    kind = Kind.UNCLASSIFIED
    Input = Arguments

    def __init__(self, name: str) -> None:
        self.name, self.label = name, f"{name.replace('_', ' ').capitalize()} (missing)"

    def offer(self, desk: Desk) -> None:
        return None

    def sentence(self, arguments: Arguments) -> str:
        return self.label
