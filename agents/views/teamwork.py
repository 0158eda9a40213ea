"""An owner's page for when an agent works, whom it passes documents to, and who checks it."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from agents.jobs.job_file import HandOff
from agents.models import Agent
from agents.post.collecting import connected
from agents.post.rota import WHEN
from agents.post.sorting import staff
from agents.roster import roster
from agents.teamwork import arranging
from agents.views.staff import find_agent
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal

PASSING = {
    "": "Nothing",
    "not_its_work": "What is their job, and not its own",
    "done": "Each document that it has finished with",
}


class TeamworkForm(forms.Form):
    schedule = forms.ChoiceField(label="When it works", choices=list(WHEN.items()), widget=forms.RadioSelect)
    checker = forms.ModelChoiceField(
        Agent.objects.none(),
        label="Who checks its work",
        help_text="A checker reads the same documents afresh, and you see where the two differ. "
        "It can never approve anything. It helps most if it uses another model.",
        empty_label="Nobody",
        required=False,
    )

    def __init__(self, data: Any, agent: Agent, query: Mapping[str, Any]) -> None:
        job = agent.latest.job
        passing = {str(each.colleague): each.when for each in job.passes_to}
        super().__init__(data, initial={"schedule": job.schedule, "checker": agent.checker_id, **passing})
        others = staff().exclude(pk=agent.pk)
        self.offered = roster(others, query)
        # Those that it works with already stay on the page, whoever is searched for.
        kept: list[Any] = [agent.checker_id, *passing, *(other.pk for other in self.offered)]
        others = others.filter(pk__in=kept)
        checker: Any = self.fields["checker"]
        checker.queryset, self.colleagues = others, list(others)
        for other in self.colleagues:
            self.fields[str(other.pk)] = forms.ChoiceField(
                label=f"What it passes to {other}", choices=list(PASSING.items()), required=False
            )

    @property
    def passing(self) -> list[forms.BoundField]:
        return [self[str(other.pk)] for other in self.colleagues]

    @property
    def passes_to(self) -> list[HandOff]:
        chosen = ((other.pk, self.cleaned_data[str(other.pk)]) for other in self.colleagues)
        return [HandOff(colleague=colleague, when=when) for colleague, when in chosen if when]


@allow(OWNERS)
def teamwork(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    form, fingerprint = TeamworkForm(posted(request), agent, request.GET), agent.latest.fingerprint
    if form.is_valid():
        with showing_refusal(form), transaction.atomic():
            arranging.set_checker(agent, form.cleaned_data["checker"], by=request.user)
            arranging.set_schedule(agent, form.cleaned_data["schedule"], by=request.user)
            arranging.name_colleagues(agent, form.passes_to, by=request.user)
            needs_exam = agent.latest.fingerprint not in (fingerprint, agent.employee.fingerprint)
            exam = f" What {agent} passes on changes once it has passed an exam." if needs_exam else ""
            messages.success(request, f"Saved.{exam}")
            return redirect(agent)
    context = {"agent": agent, "form": form, "has_mailbox": connected().exists()}
    return render(request, "agents/teamwork.html", context)
