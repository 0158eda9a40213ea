from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from agents.fields import Field, Values
from agents.jobs.job_file import MOST_PRIORITIES, JobFile
from agents.models import Connection
from agents.value_input import ValueInput
from exams.cases.case import Question
from exams.cases.variant import Variant
from exams.confirming import key_of
from exams.models import MOST_LINES
from exams.written_answers import WrittenAnswer


class Ordering:
    """The list on the first screen. Each button posts it back with one move, so it needs no script."""

    def __init__(self, job: JobFile, data: QueryDict) -> None:
        self.fields = {field.name: field for field in job.fields}
        posted = dict.fromkeys(name for name in data.getlist("order") if name in self.fields)
        self.names = list(posted or job.priorities)
        self.move = self.moved = ""  # the button that was pressed, which keeps the focus
        for move in ("up", "down", "add", "drop"):
            if (name := data.get(move, "")) in self.fields:
                self._move(move, name)
                self.move, self.moved = move, name

    def _move(self, move: str, name: str) -> None:
        if name not in self.names:
            if move == "add" and not self.is_full:
                self.names.append(name)
        elif move != "add" and len(self.names) > 1:
            place = self.names.index(name)
            self.names.remove(name)
            if move != "drop":
                self.names.insert(max(0, place - 1) if move == "up" else place + 1, name)

    @property
    def is_full(self) -> bool:
        return len(self.names) >= MOST_PRIORITIES

    @property
    def chosen(self) -> list[Field]:
        return [self.fields[name] for name in self.names]

    @property
    def others(self) -> list[Field]:
        return [field for name, field in self.fields.items() if name not in self.names]


class ValuesForm(forms.Form):
    """Its cleaned data are canonical values."""

    def __init__(self, data: Any, fields: Sequence[Field], values: Values, *, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        for field in fields:
            self.fields[field.name] = ValueInput(field, values.get(field.name))


@dataclass
class LineForm:
    number: int
    name: str
    form: ValuesForm
    is_removed: bool
    is_new: bool


class AnswerForm:
    """A piece's values and its lines. Adding a line posts the form back, so it needs no script."""

    def __init__(self, data: QueryDict | None, piece: Variant, *, prefix: str) -> None:
        ordered = dict.fromkeys((*piece.what_matters, *piece.fields))
        typed = [field for field in ordered if not (field.formula or field.is_prose)]
        repeated = [field for field in piece.fields if field in typed and field.per_line]
        self.whole = ValuesForm(data, [f for f in typed if not f.per_line], piece.values, prefix=prefix)
        self.has_lines, self.is_adding = bool(repeated), bool(data and "add_line" in data)

        known = [*piece.lines] or [piece.values]
        posted = len(data.getlist("line")) if data else len(known)
        count = min(posted + self.is_adding, MOST_LINES) if repeated else 0
        removed = data.getlist("remove") if data else []
        self.lines = [
            LineForm(
                number,
                piece.line_name(number) if number < len(piece.lines) else "",
                ValuesForm(
                    data, repeated, known[number] if number < len(known) else {}, prefix=f"{prefix}-{number}"
                ),
                is_removed=str(number) in removed,
                is_new=number >= len(piece.lines),
            )
            for number in range(count)
        ]

    @property
    def is_bound(self) -> bool:
        return self.whole.is_bound

    def is_valid(self) -> bool:
        return not self.is_adding and all(form.is_valid() for form in [self.whole, *self._kept])

    @property
    def values(self) -> Values:
        """With no line left, the fields that repeat are not stated."""
        return (
            dict.fromkeys(name for line in self.lines for name in line.form.fields) | self.whole.cleaned_data
        )

    @property
    def line_values(self) -> list[Values]:
        return [form.cleaned_data for form in self._kept if any(form.cleaned_data.values())]

    @property
    def _kept(self) -> list[ValuesForm]:
        return [line.form for line in self.lines if not line.is_removed]


class JudgementForm:
    """The judgements in one grown document: its own, and each line's."""

    def __init__(self, data: QueryDict | None, question: Question, what_matters: Sequence[Field]) -> None:
        self.question, self.key = question, key_of(question)
        judged = [field for field in what_matters if field.name in question.proposed]
        repeated = [field for field in judged if field.per_line and question.lines]
        self.whole = ValuesForm(
            data, [f for f in judged if f not in repeated], question.answer, prefix=self.key
        )
        self.lines = [
            (line.name, ValuesForm(data, repeated, line.values, prefix=f"{self.key}-{number}"))
            for number, line in enumerate(question.lines)
        ]

    def is_valid(self) -> bool:
        return self.whole.is_valid() and all(form.is_valid() for _, form in self.lines)

    @property
    def rows(self) -> list[Values]:
        whole = self.whole.cleaned_data
        return [whole | form.cleaned_data for _, form in self.lines] or [whole]


class MarksForm(forms.Form):
    """Right or wrong for each written answer. Neither is chosen beforehand."""

    def __init__(self, data: QueryDict | None, answers: Sequence[WrittenAnswer]) -> None:
        super().__init__(data)
        for answer in answers:
            self.fields[answer.key] = forms.TypedChoiceField(
                label="Your mark",
                choices=[("right", "Right"), ("wrong", "Wrong")],
                coerce=lambda mark: mark == "right",
                widget=forms.RadioSelect,
                error_messages={"required": "Choose right or wrong."},
            )


class ModelForm(forms.Form):
    model = forms.ModelChoiceField(Connection.objects.all())
