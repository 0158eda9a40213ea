"""The tools that one agent is shown, and where each of its calls goes."""

from collections.abc import Callable, Mapping
from inspect import getdoc
from typing import Any

from pydantic import BaseModel, ValidationError

from agents.elsewhere import calls
from agents.elsewhere.steps import takes_whole_arguments
from agents.jobs.job_file import JobFile
from agents.loop.choosing import Chosen
from agents.loop.turns import faults_of
from agents.tools.catalogue import TOOLS
from agents.tools.files import SaveFile
from agents.tools.leave_note import LeaveNote
from agents.tools.pages import PublishPage
from agents.tools.read_documents import ReadDocuments
from agents.tools.send_mail import SendMail
from agents.tools.tool import AnyTool
from api.mcp import routine, schemas
from api.mcp.callers import Caller
from api.mcp.results import Result
from exams import elsewhere
from hiring.lines import ALWAYS_ASKS
from office.errors import RefusedError
from probation.rules.gate import Kind

Routine = Callable[[Caller, Any], Result]

_TAKES: dict[Routine, type[BaseModel]] = {
    routine.next_case: routine.Nothing,
    routine.answer_case: routine.CaseAnswer,
    routine.take_work: routine.Nothing,
    routine.hand_in: routine.Readings,
    routine.finish_work: routine.Ending,
    routine.check_request: routine.Asked,
    routine.do_again: routine.Named,
}
_ROUTINE = {function.__name__: function for function in _TAKES}

_A_DOCUMENT = "A document is named like “bill.pdf (document 2)”."
_HINTS = {
    ReadDocuments.name: "It gives the next few unread documents of the work in hand.",
    LeaveNote.name: "It goes to the owner.",
    SendMail.name: _A_DOCUMENT,
    SaveFile.name: f"{_A_DOCUMENT} To save over a file, name it in replaces, like “a.txt (version 1)”.",
    PublishPage.name: "To alter a page, name it in replaces, like “Prices (version 1)”.",
}
_FILLED_IN = (
    "Staffroom fills in the details. Give only what the latest “steps” says that it takes, if anything."
)


def listed_for(caller: Caller) -> list[Result]:
    listed, attempt = [], elsewhere.being_sat(caller.agent)
    if attempt or not caller.is_at_work:
        answer = schemas.answer((attempt or caller).version.job, case=schemas.text("From next_case."))
        listed += [_routine(routine.next_case), _routine(routine.answer_case, answer)]
    if caller.is_at_work:
        job = caller.version.job
        reading = schemas.answer(job, document={"type": "integer"})
        readings = schemas.group(["documents"], documents={"type": "array", "items": reading})
        listed += [
            _routine(routine.take_work),
            _routine(routine.hand_in, readings),
            _routine(routine.finish_work),
            _routine(routine.check_request),
            _routine(routine.do_again),
            *(_of_the_job(tool, job) for name in job.tools if (tool := TOOLS.get(name))),
        ]
    return listed


def call(caller: Caller, name: str, arguments: Mapping[str, Any]) -> Result:
    if function := _ROUTINE.get(name):
        return function(caller, _checked(_TAKES[function], arguments))
    _checked(Chosen, {"tool": name})
    if elsewhere.takes_the_call(caller.agent, name):
        raise RefusedError(routine.IN_THE_EXAM)
    return routine.of_call(calls.call(caller.agent, caller.version, name, arguments))


def _checked(form: type[BaseModel], arguments: Mapping[str, Any]) -> BaseModel:
    try:
        return form.model_validate(arguments)
    except ValidationError as error:
        raise RefusedError(faults_of(error)) from None


def _routine(function: Routine, schema: schemas.Schema | None = None) -> Result:
    schema = schema or _TAKES[function].model_json_schema()
    return {"name": function.__name__, "description": getdoc(function), "inputSchema": schema}


def _of_the_job(tool: AnyTool, job: JobFile) -> Result:
    kind, is_whole = tool.kind_in(job), takes_whole_arguments(tool)
    how = getattr(tool, "description", _HINTS.get(tool.name)) if is_whole else _FILLED_IN
    any_arguments = {"type": "object", "properties": {}, "additionalProperties": True}
    return {
        "name": tool.name,
        "title": tool.label,
        "description": " ".join(filter(None, (f"{tool.label}.", how, ALWAYS_ASKS.get(kind)))),
        "inputSchema": tool.Input.model_json_schema() if is_whole else any_arguments,
        "annotations": {"readOnlyHint": kind is Kind.READ},
    }
