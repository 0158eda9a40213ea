"""A plain function as a tool. It is called once for each row that the agent has read."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, Field, create_model

from agents.extending.packages import UnfitError
from agents.loop.desk import Desk
from agents.tools.choices import form
from agents.tools.tool import Action, Arguments, No, Offer, Said, Setting
from agents.work.vouching import doubt_about
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

DOCUMENT = "document"


def tool(label: str, *, kind: Kind = Kind.UNCLASSIFIED) -> Callable[[Callable[..., str | No]], "Function"]:
    """A parameter named after one of the job's fields is filled in by code, and any other by the model."""
    return lambda function: Function(function, label, kind)


class Function(Action[Arguments, Said]):
    outside = True

    def __init__(self, function: Callable[..., str | No], label: str, kind: Kind) -> None:
        if inspect.iscoroutinefunction(function):
            raise UnfitError("A tool must be an ordinary function, not an async one.")
        self.function, self.name, self.label, self.kind = function, function.__name__, label, kind
        self.parameters = inspect.signature(function, eval_str=True).parameters
        self.editable = tuple(n for n, p in self.parameters.items() if p.annotation is str and n != DOCUMENT)
        declared: dict[str, Any] = {DOCUMENT: (str, Field(title="Document"))}
        for name, parameter in self.parameters.items():
            default = ... if parameter.default is parameter.empty else parameter.default
            declared[name] = (parameter.annotation, default)
        self.Input = create_model("Input", __base__=Arguments, **declared)

    def offer(self, desk: Desk) -> Offer | None:
        if desk.has_unread or not (row := self._next(desk)):
            return None
        left = {n: (f.annotation, f) for n, f in self.Input.model_fields.items() if n not in row}
        return Offer(f"{self.label[0].lower()}{self.label[1:]}", form(**left), owed=True)

    def more_turns(self, desk: Desk) -> int:
        return len(list(self._rows(desk)))

    def prepare(self, choice: BaseModel, desk: Desk) -> Arguments:
        return self.Input.model_validate({**dict(choice), **(self._next(desk) or {})})

    def sentence(self, arguments: Arguments) -> str:
        return self.label

    def inspect(self, arguments: Arguments, setting: Setting) -> Findings:
        return Findings(
            stranger=self.kind is Kind.MESSAGE,  # nothing says who a function writes to
            not_covered=doubt_about(setting.work),
        )

    def carry_out(self, arguments: Arguments, setting: Setting, request: Request) -> Said | No:
        said = self.function(**{name: getattr(arguments, name) for name in self.parameters})
        return said if isinstance(said, No) else Said.of(said or "Done.")

    def _next(self, desk: Desk) -> dict[str, Any] | None:
        """Rows are taken in order, so the calls already made for a document say how far it has got."""
        tried = Counter(made.get(DOCUMENT) for made in desk.tried(self.name))
        for row in self._rows(desk):
            tried[row[DOCUMENT]] -= 1
            if tried[row[DOCUMENT]] < 0:
                return row
        return None

    def _rows(self, desk: Desk) -> Iterator[dict[str, Any]]:
        """What each row gives it. A row with a blank where the function needs a value is passed over."""
        known = [self.parameters[field.name] for field in desk.job.fields if field.name in self.parameters]
        for paper in desk.papers:
            if paper.reading and not paper.reading.left_out:
                given = ((each, paper.reading.values.get(each.name)) for each in known)
                row = {each.name: each.default if value is None else value for each, value in given}
                if inspect.Parameter.empty not in row.values():
                    yield {**row, DOCUMENT: paper.label}
