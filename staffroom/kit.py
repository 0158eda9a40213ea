"""All that a package of tools, skills or hooks should import. These names last from release to release."""

from agents.documents.document import Document
from agents.extending.functions import tool
from agents.extending.hooks import EndedRun, Hook, ToolCall
from agents.fields import Field, FieldType
from agents.loop.desk import Desk
from agents.skills.described.reader import read_described
from agents.skills.skill import Brief, Line, Reading, Skill
from agents.tools.tool import (
    Action,
    Arguments,
    No,
    Offer,
    OutcomeUnknownError,
    Said,
    Setting,
    ToolFailedError,
)
from probation.gate import Findings
from probation.rules.gate import Kind

__all__ = [
    "Action",
    "Arguments",
    "Brief",
    "Desk",
    "Document",
    "EndedRun",
    "Field",
    "FieldType",
    "Findings",
    "Hook",
    "Kind",
    "Line",
    "No",
    "Offer",
    "OutcomeUnknownError",
    "Reading",
    "Said",
    "Setting",
    "Skill",
    "ToolCall",
    "ToolFailedError",
    "read_described",
    "tool",
]
