"""A form for one of the things that it notes down, and for one condition."""

from itertools import takewhile
from typing import Any, ClassVar, get_args

from django import forms

from agents.fields import Field, FieldType
from agents.jobs.conditions import Condition
from agents.jobs.formulas import MEASURABLE
from agents.tools.send_mail import SendMail
from hiring.drafts.sketch import Patch, Sketch
from hiring.forms.base import LineForm, LinesField
from hiring.knowledge.labels import LONGEST_LABEL, new_field
from hiring.lines import SIGNS, TYPES, Item, condition_items, field_items
from hiring.roles import DESCRIBED, replies
from hiring.understanding.fields.correcting import replaced
from hiring.understanding.fields.sums import worked_out
from hiring.understanding.writing import FALLBACK

MOST_WORDINGS = 20
_TESTS = dict(
    zip(
        get_args(Condition.model_fields["test"].annotation),
        (
            *(
                "is",
                "is not",
                "is more than, or after",
                "is at least",
                "is less than, or before",
                "is at most",
            ),
            *("mentions", "is missing", "is given"),
        ),
        strict=True,
    )
)


class PartForm(LineForm):
    """One part of a line that has several. `which` is its key, and is empty for a new one."""

    title: ClassVar[str]
    note: ClassVar[str]

    def __init__(self, data: Any, sketch: Sketch, which: str) -> None:
        self.which = which
        super().__init__(data, sketch)

    @staticmethod
    def parts(sketch: Sketch) -> dict[str, Item]:
        raise NotImplementedError

    @staticmethod
    def can_add(sketch: Sketch) -> bool:
        return True

    def removal(self) -> Patch:
        raise NotImplementedError


class FieldForm(PartForm):
    title = "What does it note down?"
    note = (
        "A ready-made job always notes the same things. In a job that you describe, they are yours to choose."
    )
    heading = "One thing to note down"

    label = forms.CharField(label="What do you call it?", max_length=LONGEST_LABEL)
    type = forms.ChoiceField(
        label="What is it?",
        required=False,
        choices=[
            ("", "Work it out from its name"),
            *((k, text[0].upper() + text[1:]) for k, text in TYPES.items()),
        ],
    )
    choices = LinesField(
        label="If it is one of a few answers, put one on each line", most=MOST_WORDINGS, rows=2
    )
    also_called = LinesField(
        label="Other names that documents give it, one on each line", most=MOST_WORDINGS, rows=2
    )
    per_line = forms.BooleanField(label="A document has one for each of its lines", required=False)
    varies = forms.BooleanField(label="It is free to vary with the voice", required=False)
    first = forms.ChoiceField(label="Work it out from", required=False)
    how = forms.ChoiceField(
        label="By this sum", required=False, choices=[(h, s.capitalize()) for h, s in SIGNS.items()]
    )
    second = forms.ChoiceField(label="With", required=False)

    @staticmethod
    def parts(sketch: Sketch) -> dict[str, Item]:
        return dict(zip((field.name for field in sketch.fields), field_items(sketch), strict=True))

    @staticmethod
    def can_add(sketch: Sketch) -> bool:
        return sketch.skill == DESCRIBED

    def fit(self) -> None:
        self.by_name = {field.name: field for field in self.sketch.fields}
        self.was = self.by_name.get(self.which)
        self.initial = dict(self.was or {})
        if self.was and (formula := self.was.formula):
            self.initial |= {"how": formula.how, **dict(zip(("first", "second"), formula.of, strict=False))}
        earlier = takewhile(lambda field: field.name != self.which, self.sketch.fields)
        figures = [(field.name, field.label) for field in earlier if field.type in MEASURABLE]
        self.offer("first", [("", "Nothing: read it from the document"), *figures])
        self.offer("second", [("", "Nothing: add up its lines"), *figures])
        shown = set(self.fields) if self.can_add(self.sketch) else {"varies"}
        shown -= {
            *(() if figures else ("first", "how", "second")),
            *(() if self.sketch.writes else ("varies",)),
        }
        self.fields = {name: field for name, field in self.fields.items() if name in shown}

    def clean(self) -> None:
        said = self.cleaned_data
        if said.get("type") == FieldType.CHOICE and len(said.get("choices", ())) < 2:
            self.add_error("choices", "Give at least two answers, one on each line.")
        for name in ("choices", "also_called"):
            if any(len(words) > LONGEST_LABEL for words in said.get(name, ())):
                self.add_error(name, f"Keep each to {LONGEST_LABEL} characters.")
        others = (field.label.casefold() for field in self.sketch.fields if field != self.was)
        if said.get("label", "").casefold() in others:
            self.add_error("label", "It already notes something by that name.")

    def patch(self) -> Patch:
        said = self.cleaned_data
        if self.was and not self.can_add(self.sketch):
            return Patch(put=(self.was.model_copy(update=said),))
        kind = FieldType(said["type"]) if said["type"] else FieldType.CHOICE if said["choices"][1:] else None
        made = new_field(said["label"], kind, beside=self.sketch.fields)
        field = Field(
            name=self.which or made.name,
            label=made.label,
            type=made.type,
            choices=said["choices"] if made.type is FieldType.CHOICE else (),
            also_called=said["also_called"],
            per_line=said["per_line"],
            varies=said.get("varies", False) or (made.is_prose and not (self.was and self.was.is_prose)),
        )
        if said.get("first"):
            parts = [self.by_name[said[part]] for part in ("first", "second") if said[part]]
            field = worked_out(field, said["how"] or "difference" if parts[1:] else "sum", parts)
        patch = replaced(self.sketch, field)
        if field.type is FieldType.REPLY and not replies(self.sketch):
            return patch.model_copy(
                update={"fallback": FALLBACK, "propose": (SendMail.name,), "suggests": ("voice",)}
            )
        return patch

    def removal(self) -> Patch:
        return Patch(drop=(self.which,)) if self.can_add(self.sketch) else Patch()


class ConditionForm(PartForm):
    title = "Which rows does it list?"
    note = (
        "A row is listed only if it meets every condition. Staffroom checks these itself, and not the model."
    )
    heading = "List a row only if…"

    field = forms.ChoiceField(label="This")
    test = forms.ChoiceField(label="Compared like this", choices=list(_TESTS.items()))
    value = forms.CharField(label="With this", required=False, help_text="Such as 500, or 1 June 2027.")
    other = forms.ChoiceField(label="Or with something else that it notes", required=False)

    @staticmethod
    def parts(sketch: Sketch) -> dict[str, Item]:
        return {str(place): item for place, item in enumerate(condition_items(sketch), 1)}

    def fit(self) -> None:
        self.by_name = {field.name: field for field in self.sketch.fields if not field.is_prose}
        labels = [(name, field.label) for name, field in self.by_name.items()]
        self.offer("field", labels)
        self.offer("other", [("", "Nothing"), *labels])
        self.initial = {}
        if self.which:
            was = self.sketch.only[int(self.which) - 1]
            self.initial = dict(was) | {"value": self.by_name[was.field].show(was.value or None)}

    def clean(self) -> None:
        if self.errors:
            return
        said = self.cleaned_data
        try:
            value = self.by_name[said["field"]].parse(said["value"]) or ""
            self.condition = Condition(**said | {"value": value})
            self.condition.check(self.by_name)
        except ValueError as error:
            self.add_error("value", str(error))

    def patch(self) -> Patch:
        return self._with(self.condition)

    def removal(self) -> Patch:
        return self._with()

    def _with(self, *conditions: Condition) -> Patch:
        only = self.sketch.only
        place = int(self.which or len(only) + 1)
        return Patch(only=tuple(dict.fromkeys((*only[: place - 1], *conditions, *only[place:]))))


PART_FORMS: dict[str, type[PartForm]] = {"fields": FieldForm, "only": ConditionForm}
