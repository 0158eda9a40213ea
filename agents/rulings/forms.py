"""A form for each kind of ruling, built from the job's own fields."""

from typing import Any, ClassVar

from django import forms

from agents.fields import Field, FieldType, Values
from agents.lists.findings import NEEDS_A_PERSON, Heap
from agents.lists.identity import first_of
from agents.periods.purchases import are_purchases, best_guess
from agents.rulings.effects import Kind, Terms
from agents.rulings.lines import Line
from agents.rulings.shares import parse_share
from agents.rulings.standing import dates_in
from agents.value_input import ValueInput
from agents.work.loose_ends import NOT_ADDED
from office import business


class RulingForm(forms.Form):
    ruling: ClassVar[Kind]  # not "kind": in a template, a job's field of that name would hide it
    heading = ""  # none for a ruling that is one button
    button: ClassVar[str]

    def __init__(self, data: Any, line: Line) -> None:
        is_mine = data is not None and data.get("ruling") == self.ruling
        super().__init__(data if is_mine else None, auto_id=f"{self.ruling}-%s")
        self.line = line
        self.fit()

    def fit(self) -> None:
        """Add whatever depends on the row."""

    def terms(self) -> Terms:
        return Terms(kind=self.ruling, **self.cleaned_data)


class NotBusinessForm(RulingForm):
    ruling, button = Kind.NOT_BUSINESS, "Not a business expense"


class ConfirmForm(RulingForm):
    ruling, button = Kind.CONFIRM, "It is right"


class NoRowForm(RulingForm):
    ruling, button = Kind.NO_ROW, "Leave it out"


class PartBusinessForm(RulingForm):
    ruling, heading, button = Kind.PART_BUSINESS, "Part business", "Take this share"
    share = forms.CharField(
        label="The business’s share",
        max_length=20,
        help_text="Such as half, 2/3 or all. Staffroom does the sums.",
    )

    def fit(self) -> None:
        self.initial["share"] = self.line.finding.share

    def clean_share(self) -> str:
        share = " ".join(self.cleaned_data["share"].lower().split())
        try:
            parse_share(share)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        return share


class DateOrderForm(RulingForm):
    ruling, heading, button = Kind.DATE_ORDER, "Day and month are the wrong way round", "Read it this way"
    day_first = forms.TypedChoiceField(
        label="On their documents, 03/04 means",
        choices=[("day", "3 April: the day comes first"), ("month", "March 4: the month comes first")],
        coerce=lambda first: first == "day",
        widget=forms.RadioSelect,
    )


class ValuesForm(RulingForm):
    def ask_for(self, fields: list[Field], values: Values) -> None:
        for field in fields:
            unsure = field.name in self.line.finding.unsure and not self.line.finding.left_out
            self.fields[field.name] = ValueInput(field, values.get(field.name), unsure=unsure)

    def terms(self) -> Terms:
        return Terms(kind=self.ruling, values=self.cleaned_data)


class WrongNameForm(ValuesForm):
    ruling, button = Kind.WRONG_NAME, "Use this name"

    def fit(self) -> None:
        if field := first_of(self.line.fields, FieldType.NAME):
            self.heading = f"Wrong {field.label.lower()}"
            self.ask_for([field], self.line.finding.values)
            self.fields[field.name].required = True


class WrongFigureForm(ValuesForm):
    ruling, heading, button = Kind.WRONG_FIGURE, "Wrong figure", "Save these values"

    def fit(self) -> None:
        name = first_of(self.line.fields, FieldType.NAME)
        if not are_purchases(self.line.fields):
            self.heading = "Something else is wrong"
        self.ask_for([field for field in self.line.fields if field is not name], self.line.finding.stated)

    def terms(self) -> Terms:
        was = self.line.finding.stated
        changed = {name: value for name, value in self.cleaned_data.items() if value != was.get(name)}
        return Terms(kind=self.ruling, values=changed)


class PutBackForm(ValuesForm):
    ruling, heading, button = Kind.PUT_BACK, "It belongs in the list", "Put it back"

    def fit(self) -> None:
        line = self.line
        guess = best_guess(line.finding.stated, line.item.document, business.current().name)
        self.ask_for(list(line.fields), guess)


class AddLineForm(ValuesForm):
    ruling, heading, button = Kind.ADD_LINE, "It missed a line of this document", "Add this line"

    def fit(self) -> None:
        for field in self.line.fields:
            if field.per_line and not field.formula:
                self.fields[field.name] = ValueInput(field, None)


def forms_for(data: Any, line: Line) -> list[RulingForm]:
    is_its_work = not line.finding.left_out or line.item.heap == Heap.NOT_WANTED
    adding = [AddLineForm(data, line)] if line.version.job.has_lines and is_its_work else []
    return [*_for_the_row(data, line), *adding]


def _for_the_row(data: Any, line: Line) -> list[RulingForm]:
    if line.finding.left_out:
        is_open = (
            line.item.heap in (*NEEDS_A_PERSON, Heap.OTHER_PERIOD, "") or NOT_ADDED in line.finding.left_out
        )
        return [PutBackForm(data, line), *([NoRowForm(data, line)] if is_open else [])]
    is_purchase = are_purchases(line.fields)
    kinds: list[type[RulingForm]] = [*[PartBusinessForm] * is_purchase, WrongNameForm, WrongFigureForm]
    if Terms(kind=Kind.DATE_ORDER).can_turn(line.finding, line.fields, dates_in(line.item)):
        kinds.append(DateOrderForm)
    asking = [form for kind in kinds if (form := kind(data, line)).fields]
    confirming = [ConfirmForm(data, line)] if line.finding.unsure else []
    return [*asking, *confirming, *[NotBusinessForm(data, line)] * is_purchase, NoRowForm(data, line)]
