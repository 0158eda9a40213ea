"""An agent's job file on one page, and its export and import."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from agents.models import Agent
from hiring.drafts import transfer
from hiring.forms.lines import ImportForm
from hiring.lines import always_asks
from office.access import JUDGES, OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal


@allow(JUDGES)
def job_file(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = get_object_or_404(Agent, pk=agent_id)
    # A name and a signer hold at once, even while the rest of a revision waits for its pass.
    version = agent.current
    job = version.job.changed(name=agent.employee.name, signer=agent.employee.signer_id)
    context = {"agent": agent, "version": version, "job": job, "always_asks": always_asks(job)}
    return render(request, "hiring/job_file.html", context)


@allow(JUDGES)
def export(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    job = get_object_or_404(Agent, pk=agent_id).current.job
    disposition = content_disposition_header(True, slugify(f"{job.name} job file") + ".txt") or ""
    return HttpResponse(
        transfer.as_text(job), "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@allow(OWNERS)
def import_job(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            data = form.cleaned_data["file"].read(transfer.LARGEST_FILE + 1)
            return redirect(transfer.import_job(data, by=request.user))
    return render(request, "hiring/import.html", {"form": form})
