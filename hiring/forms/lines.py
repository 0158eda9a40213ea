"""A form for each line of the job file. Each yields a patch that mentions that line alone."""

from typing import get_args

from django import forms
from django.core.validators import validate_email
from django.utils.html import format_html

from agents.fields import LONGEST_PROSE
from agents.jobs.job_file import MOST_INSTRUCTIONS, MOST_PRIORITIES, Budget
from agents.jobs.voice import Voice
from agents.models import Connection
from agents.post.rota import WHEN
from agents.servers.tool import ServerTool, worth_offering
from agents.tools.catalogue import ARRANGED_ELSEWHERE, TOOLS
from agents.tools.tool import AnyTool
from hiring.drafts.questions import WITH_MAIL, WITHOUT_MAIL
from hiring.drafts.sketch import Patch
from hiring.forms.base import LineForm, LinesField
from hiring.lines import FALLBACK_NOTE, MAIL_NOTE, SOURCES, when_it_asks
from hiring.understanding.jobs.lacking import lack_in
from hiring.understanding.rules import LONGEST_RULE, WHAT_A_RULE_DOES
from hiring.understanding.words.clauses import Clause
from office.people.roles import judges

MOST_ADDRESSES = 10


class MessageForm(forms.Form):
    message = forms.CharField(error_messages={"required": "Type a message first."})
    answering = forms.CharField(required=False, max_length=1000)


class ImportForm(forms.Form):
    file = forms.FileField(label="Job file", help_text="A file that was saved with “Export as text”.")


class NameForm(LineForm):
    heading = "What is it called?"
    name = forms.CharField(max_length=100)


class JobForm(LineForm):
    heading = "What is the job?"
    job = forms.CharField(
        label="The job, in one sentence", max_length=500, widget=forms.Textarea({"rows": 3})
    )

    def clean_job(self) -> str:
        job = " ".join(self.cleaned_data["job"].split())
        if (lack := lack_in(Clause(job))) and lack.nearest:
            raise forms.ValidationError(lack.remark)
        return job


class ReadsForm(LineForm):
    heading = "Which documents does it read?"
    reads = forms.CharField(
        label="What you call them", max_length=100, help_text="It leaves out documents of any other kind."
    )


class VoiceForm(LineForm):
    heading = "How should it sound?"

    def fit(self) -> None:
        for trait, about in Voice.model_fields.items():
            ends = [(end, end.capitalize()) for end in get_args(about.annotation)]
            self.fields[trait] = forms.ChoiceField(choices=ends, widget=forms.RadioSelect)
        self.initial = dict(self.sketch.voice or Voice())

    def patch(self) -> Patch:
        return Patch(voice=Voice.model_validate(self.cleaned_data))


class FallbackForm(LineForm):
    heading = "What should it say when it cannot write a reply?"
    fallback = forms.CharField(
        label="Fallback reply",
        max_length=LONGEST_PROSE,
        help_text=FALLBACK_NOTE,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean_fallback(self) -> str:
        return "\n".join(self.cleaned_data["fallback"].splitlines())


class ScheduleForm(LineForm):
    heading = "When does it work?"
    schedule = forms.ChoiceField(
        label="It works",
        choices=list(WHEN.items()),
        widget=forms.RadioSelect,
        help_text=(
            "You can always give it work. With any other choice it also "
            "looks for new mail, if you allow that."
        ),
    )


class PrioritiesForm(LineForm):
    heading = "What matters, in order?"
    places = ("Most", "Second", "Third", "Fourth", "Fifth")[:MOST_PRIORITIES]

    def fit(self) -> None:
        choices = [(field.name, field.label) for field in self.sketch.fields]
        for place in self.places:
            self.fields[place] = forms.ChoiceField(choices=[("", "Nothing"), *choices], required=False)
        self.fields["Most"] = forms.ChoiceField(
            label="Matters most", choices=choices, help_text="One wrong answer on this fails the exam."
        )
        self.initial = dict(zip(self.places, self.sketch.priorities, strict=False))

    def patch(self) -> Patch:
        # Moving one thing up leaves it named twice, and the higher place is the one that was meant.
        return Patch(priorities=tuple(dict.fromkeys(filter(None, map(self.cleaned_data.get, self.places)))))


class RulesForm(LineForm):
    heading = "What are your rules?"
    instructions = LinesField(
        label="One rule on each line", most=MOST_INSTRUCTIONS, help_text=WHAT_A_RULE_DOES
    )

    def clean_instructions(self) -> tuple[str, ...]:
        rules: tuple[str, ...] = self.cleaned_data["instructions"]
        if any(len(rule) > LONGEST_RULE for rule in rules):
            raise forms.ValidationError(f"Keep each rule to {LONGEST_RULE} characters.")
        return rules


class ListForm(LineForm):
    heading = "Which list do its rows go to?"
    list_name = forms.CharField(label="Name of the list", max_length=100)


class SourcesForm(LineForm):
    heading = "What may it read, besides the files that you give it?"
    mail = forms.BooleanField(label=SOURCES["mailboxes"], required=False, help_text=MAIL_NOTE)

    def fit(self) -> None:
        self.initial = {"mail": "mailboxes" in self.sketch.sources}

    def patch(self) -> Patch:
        return WITH_MAIL if self.cleaned_data["mail"] else WITHOUT_MAIL


class ToolsForm(LineForm):
    heading = "What may it do?"
    tools = forms.MultipleChoiceField(
        label="Tick each thing that you allow", required=False, widget=forms.CheckboxSelectMultiple
    )

    def fit(self) -> None:
        names = (*TOOLS, *self.sketch.tools)  # it may hold a script, or a tool that has gone
        served, is_all = worth_offering(self.sketch.tools)
        others = {tool.name: tool for tool in served}
        own = {name: TOOLS[name] for name in names if name not in ARRANGED_ELSEWHERE and name not in others}
        self.offered = own | others
        if not is_all:
            self.fields[
                "tools"
            ].help_text = (
                "A tool server with many tools shows only those that you have signed for, under Settings."
            )
        self.offer("tools", [(name, self._label(tool)) for name, tool in self.offered.items()])

    def _label(self, tool: AnyTool) -> str:
        asks = tool.what_follows if isinstance(tool, ServerTool) else when_it_asks(tool.kind)
        return format_html("<span>{} <small>{}</small></span>", tool.label, asks)

    def patch(self) -> Patch:
        ticked = tuple(self.cleaned_data["tools"])
        return Patch(confirm=ticked, withdraw=tuple(name for name in self.offered if name not in ticked))


class ReportsForm(LineForm):
    heading = "Who may its report be mailed to?"
    reports_to = LinesField(
        label="One email address on each line",
        most=MOST_ADDRESSES,
        help_text="It also needs a tool that sends mail. Mail to a stranger always waits for a person.",
    )

    def clean_reports_to(self) -> tuple[str, ...]:
        addresses: tuple[str, ...] = self.cleaned_data["reports_to"]
        for address in addresses:
            try:
                validate_email(address)
            except forms.ValidationError:
                raise forms.ValidationError(f"“{address}” is not an email address.") from None
        return tuple(dict.fromkeys(address.lower() for address in addresses))


class BudgetForm(LineForm):
    heading = "How much may one run use?"
    dollars = forms.DecimalField(
        label="US dollars",
        min_value=0,
        max_value=1000,
        decimal_places=2,
        help_text="A model on this computer costs nothing.",
    )
    turns = forms.IntegerField(label="Steps", min_value=1, max_value=100)
    minutes = forms.IntegerField(min_value=1, max_value=24 * 60)

    def fit(self) -> None:
        self.initial = dict(self.sketch.budget)

    def patch(self) -> Patch:
        return Patch(budget=Budget.model_validate(self.cleaned_data))


class ModelForm(LineForm):
    heading = "Which model does it use?"
    model = forms.ChoiceField(widget=forms.RadioSelect, help_text="Connect another under Settings.")

    def fit(self) -> None:
        self.offer("model", [(connection.pk, connection.label) for connection in Connection.objects.all()])


class SignerForm(LineForm):
    heading = "Who signs for it?"
    signer = forms.ChoiceField(widget=forms.RadioSelect, help_text="Only this person can grant it a freedom.")

    def fit(self) -> None:
        self.offer("signer", [(person.pk, person.name) for person in judges()])


LINE_FORMS: dict[str, type[LineForm]] = {
    "name": NameForm,
    "job": JobForm,
    "reads": ReadsForm,
    "voice": VoiceForm,
    "fallback": FallbackForm,
    "schedule": ScheduleForm,
    "priorities": PrioritiesForm,
    "instructions": RulesForm,
    "list_name": ListForm,
    "sources": SourcesForm,
    "tools": ToolsForm,
    "reports_to": ReportsForm,
    "budget": BudgetForm,
    "model": ModelForm,
    "signer": SignerForm,
}
