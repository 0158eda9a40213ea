from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from agents.inbox import contents
from agents.inbox.ruled_rows import RULED_ON, ruled_on
from office.access import JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.paging import page_of
from office.wording import count
from probation import decisions
from probation.models import Request

PAGE = 25


@allow(JUDGES)
def inbox(request: SignedInRequest) -> HttpResponse:
    waiting = contents.waiting().select_related("employee", "freedom__employee__signer")
    page = page_of(waiting, request.GET, PAGE)
    context = {
        "page": page,
        "groups": contents.grouped(list(page)),
        "ready": contents.to_sign(request.user),
        "to_check": contents.to_check().select_related("employee")[:PAGE],
        "handed_back": contents.handed_back().select_related("agent__employee")[:PAGE],
        "unclear": contents.unclear()[:PAGE],
        "takers": contents.takers(request.GET),
        "troubled": contents.troubled(),
        **contents.verdicts(list(page)),
    }
    return render(request, "agents/inbox.html", context)


@require_POST
@allow(JUDGES)
def approve_ticked(request: SignedInRequest) -> HttpResponse:
    try:
        digests = {UUID(tick[:36]): tick[37:] for tick in request.POST.getlist("ticked")}
    except ValueError:
        raise BadRequest from None
    ticked = Request.objects.filter(pk__in=digests).select_related("employee").order_by("made_at")
    if not ticked:
        raise RefusedError("Tick the requests that you want to approve.")
    ruled = [each for each in ticked if ruled_on(each).exists()]
    as_asked = [(each, digests[each.pk]) for each in ticked if each not in ruled]
    report = decisions.approve_many(as_asked, by=request.user) + [(each, RULED_ON) for each in ruled]
    request.session["batch"] = {str(each.pk): refusal for each, refusal in report}
    return redirect("batch_report")


@allow(JUDGES)
def batch_report(request: SignedInRequest) -> HttpResponse:
    refusals = request.session.get("batch", {})
    ticked = Request.objects.filter(pk__in=refusals).order_by("made_at")
    report = [(each, refusals[str(each.pk)]) for each in ticked]
    approved = sum(not refusal for _, refusal in report)
    context = {"report": report, "headline": f"Approved {approved} of {count(len(report), 'request')}"}
    return render(request, "agents/batch_report.html", context)
