from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from agents.loop.exits import Exit
from agents.models import Run
from ledger.models import Entry
from office.access import JUDGES, SignedInRequest, allow
from probation.models import Request


@allow(JUDGES)
def run(request: SignedInRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(
        Run.objects.select_related("work__agent__employee", "version__connection"), pk=run_id
    )
    stops = Entry.objects.filter(kind="run.stopped", subject=run.pk).order_by("pk")
    context = {
        "run": run,
        "stops": [(stop.at, Exit(stop.facts["exit"])) for stop in stops],
        "requests": Request.objects.filter(work=run.work_id, key__startswith=str(run.pk))
        .select_related("decided_by")
        .order_by("made_at"),
        "used": run.model_calls.aggregate(
            calls=Count("pk"),
            unpriced=Count("pk", filter=Q(cost=None)),
            dollars=Sum("cost"),
            seconds=Sum("seconds"),
        ),
        "page": Paginator(run.model_calls.all(), 50).get_page(request.GET.get("page")),
    }
    return render(request, "agents/run.html", context)
