from decimal import Decimal
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, F, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from agents.costs.charts import cost_in_words
from agents.loop import choosing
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
    used = run.model_calls.aggregate(
        calls=Count("pk"),
        unpriced=Count("pk", filter=Q(cost=None)),
        dollars=Sum("cost", default=Decimal(0)),
        seconds=Sum("seconds"),
        tokens=Sum(F("tokens_in") + F("tokens_out")),
    )
    calls = run.model_calls.select_related("item").defer("item__document_json")
    page = Paginator(calls, 50).get_page(request.GET.get("page"))
    context = {
        "run": run,
        "stops": [(stop.at, Exit(stop.facts["exit"])) for stop in stops],
        "requests": Request.objects.filter(work=run.work_id, key__startswith=str(run.pk))
        .select_related("decided_by")
        .order_by("made_at"),
        "used": used,
        "cost": cost_in_words(used["dollars"], unpriced=bool(used["unpriced"])),
        "page": page,
        "turns": [(call, cost_in_words(call.cost), call.purpose == choosing.PURPOSE) for call in page],
    }
    return render(request, "agents/run.html", context)
