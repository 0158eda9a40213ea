from datetime import date
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from agents.models import Agent
from agents.roster import LONGEST_NAME, roster
from agents.values.dates import parse_date
from audit.pack.period import Period
from audit.telling import stretches
from audit.telling.search import kinds_about, search, without_routine
from audit.telling.wording import TOPICS
from ledger.models import Entry
from ledger.notes import MAX_NOTE_BYTES
from office import business
from office.models import Person
from office.paging import count_to
from probation.models import Employee

MOST_LISTED = 30  # agents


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
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": "A name, or any words"}),
    )
    agent = forms.ModelChoiceField(Employee.objects.order_by("name"), required=False, empty_label="Any")
    who = forms.CharField(label="Agent’s name", required=False, max_length=LONGEST_NAME)
    person = forms.ModelChoiceField(Person.objects.all(), required=False, empty_label="Anyone")
    kind = forms.ChoiceField(
        choices=[("", "Any"), *((topic, label) for topic, (label, _) in TOPICS.items())],
        required=False,
    )
    every = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @cached_property
    def agent_field(self) -> forms.BoundField:
        """A list to choose from, unless it would be too long."""
        if count_to(MOST_LISTED + 1, Employee.objects.all()) <= MOST_LISTED and not self["who"].data:
            return self["agent"]
        if agent := self.cleaned_data.get("agent"):  # a link chose it
            return FilterForm(initial={"who": agent.name})["who"]
        return self["who"]

    def clean_who(self) -> list[Agent]:
        if not (who := self.cleaned_data["who"]):
            return []
        found = roster(Agent.objects.select_related("employee"), {"who": who})
        if exact := [agent for agent in found if str(agent).casefold() == found.who.casefold()]:
            return exact
        if not found:
            raise forms.ValidationError("No agent has that in its name.")
        if found.has_more:
            raise forms.ValidationError(
                f"Many agents have that in their name, such as {found.agents[0]}. Type more of it."
            )
        return found.agents

    @property
    def hides_routine(self) -> bool:
        """Someone who searches, or picks a kind, is shown all that matches."""
        return not any(self.cleaned_data.get(name) for name in ("every", "q", "kind"))

    def narrow(self, entries: QuerySet[Entry], *, sees_all: bool) -> tuple[QuerySet[Entry], list[Q], list[Q]]:
        """Newest first, with `among` and `stages` as `page_of` takes them."""
        if not self.is_valid():
            return entries.none().order_by("-pk"), [], []
        chosen, times = self.cleaned_data, self.period.times("at")
        entries = entries.filter(**times).order_by(*["-at"] * bool(times), "-pk")
        filters = []  # the most telling first
        if agent := chosen["agent"]:
            filters.append([Q(agent=agent.pk)])
        elif agents := chosen.get("who"):
            filters.append([Q(agent=agent.pk) for agent in agents])
        if person := chosen["person"]:
            filters.append([Q(actor=person.pk), Q(subject=person.pk)])
        if chosen["kind"]:
            filters.append([Q(kind=kind) for kind in kinds_about(chosen["kind"])])
        entries = entries.filter(*(Q(*either, _connector=Q.OR) for either in filters[1:]))
        if self.hides_routine:
            entries = without_routine(entries)
        entries, where = search(entries, chosen["q"], sees_all=sees_all)
        return entries, filters[0] if filters else [], stretches.stages(where) if where and not times else []
