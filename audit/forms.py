from datetime import date
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from agents.values.dates import parse_date
from audit.pack.period import Period
from audit.telling.search import about, search, without_routine
from audit.telling.sentences import Teller
from audit.telling.wording import TOPICS
from ledger.models import Entry
from ledger.notes import MAX_NOTE_BYTES
from office import business
from office.models import Person
from probation.models import Employee


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        try:
            return parse_date(value) if value else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class PeriodForm(forms.Form):
    first = DayField(label="From", required=False)
    last = DayField(label="To", required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        try:
            self.period = Period(first, last, business.current().zone)
        except ValueError as error:
            self.add_error("last", str(error))


class CheckForm(forms.Form):
    pack = forms.FileField(label="The pack", widget=forms.FileInput({"accept": ".zip"}))
    key = forms.CharField(
        label="The verifier key that you kept",
        help_text="Leave it empty to use this office’s key.",
        required=False,
        max_length=1000,
    )
    since = forms.CharField(
        label="A checkpoint that you kept",
        help_text="With one, the check also proves that nothing before it was rewritten.",
        required=False,
        max_length=MAX_NOTE_BYTES,
        widget=forms.Textarea({"rows": 5}),
    )


class FilterForm(PeriodForm):
    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)
    agent = forms.ModelChoiceField(Employee.objects.order_by("name"), required=False, empty_label="Any")
    person = forms.ModelChoiceField(Person.objects.all(), required=False, empty_label="Anyone")
    kind = forms.ChoiceField(
        choices=[("", "Any"), *((topic, label) for topic, (label, _) in TOPICS.items())],
        required=False,
    )
    every = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @property
    def hides_routine(self) -> bool:
        """Someone who searches, or picks a kind, is shown all that matches."""
        return not any(self.cleaned_data.get(name) for name in ("every", "q", "kind"))

    def narrow(self, entries: QuerySet[Entry], teller: Teller) -> QuerySet[Entry]:
        if not self.is_valid():
            return entries.none()
        chosen = self.cleaned_data
        entries = entries.filter(**self.period.times("at"))
        if chosen["agent"]:
            entries = entries.filter(agent=chosen["agent"].pk)
        if chosen["person"]:
            entries = entries.filter(Q(actor=chosen["person"].pk) | Q(subject=chosen["person"].pk))
        if chosen["kind"]:
            entries = about(entries, chosen["kind"])
        if self.hides_routine:
            entries = without_routine(entries)
        return search(entries, chosen["q"], teller)
