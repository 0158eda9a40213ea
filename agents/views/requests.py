"""One request's page, and each thing that a person can do about it. Only a POST decides."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from agents.inbox import ruled_rows
from agents.inbox.editing import RowsEditor, editor
from agents.inbox.payloads import ON_A_PAGE, Payload, shown
from agents.inbox.row_cards import in_order, row_cards
from agents.lists.left_out import piles
from agents.lists.rows import totals
from agents.models import Item, Period
from agents.periods.regulars import missing_regulars
from agents.rulings import edits
from agents.teamwork.checks import opinion_of
from agents.tools.add_rows import AddRows
from agents.tools.tool import Setting
from office.access import JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal
from probation import calls, corrections, decisions
from probation.cards import cards
from probation.forms import ReasonForm
from probation.models import Request, State

MOST_EVIDENCE = 5


@allow(JUDGES)
def detail(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked = _asked(request_id)
    context = _context(asked)
    context["opinion"] = opinion_of(context["work"])
    if context["payload"].new_rows:
        context |= _rows_to_rule_on(asked, context, request.GET.get("page"))
    return render(request, "agents/request.html", context)


@require_POST
@allow(JUDGES)
def approve(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    digest, rows = request.POST.get("digest", ""), request.POST.get("rows", "")
    asked = ruled_rows.approve(_asked(request_id), digest, rows, by=request.user)
    messages.success(request, f"Approved: {asked.sentence}.")
    return redirect(_onward(asked))


@allow(JUDGES)
def edit(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked = _asked(request_id)
    context = _context(asked)
    payload: Payload = context["payload"]
    is_decided = request.method == "GET" and asked.state != State.WAITING
    if is_decided or not (payload.is_editable and payload.is_well_formed):
        return redirect(asked)
    if ruled_rows.ruled_on(asked).exists():
        messages.warning(request, ruled_rows.RULED_ON)
        return redirect(asked)
    form = editor(posted(request), payload)
    if form.is_valid():
        try:
            result = edits.edit(asked, request.POST.get("digest", ""), form.edited(), by=request.user)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        else:
            if result.state == State.WAITING:
                messages.warning(
                    request, "Your edit changed what kind of request this is. Read it, then decide."
                )
                return redirect(result)
            messages.success(request, f"Approved: {result.sentence}.")
            return redirect(_onward(result))
    if isinstance(form, RowsEditor):
        sources = Item.objects.select_related("file").in_bulk([each.row.document for each in form.forms])
        rows = [(each, sources[each.row.document]) for each in form.forms]
        firsts = {item.position: item.pk for _, item in reversed(rows)}
        context["rows"] = [(each, item, firsts[item.position] == item.pk) for each, item in rows]
    return render(request, "agents/request_edit.html", {**context, "form": form})


@allow(JUDGES)
def refuse(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked, form = _asked(request_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            decisions.refuse(asked, request.POST.get("digest", ""), **form.cleaned_data, by=request.user)
            messages.success(request, f"Refused. {asked.employee} has been told why.")
            return redirect("inbox")
    return render(request, "agents/request_refuse.html", {"asked": asked, "form": form})


@allow(JUDGES)
def correct(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked, form = _asked(request_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            corrections.correct(asked, **form.cleaned_data, by=request.user)
            messages.success(
                request, f"Recorded. {asked.employee} is on probation for this, with every counter at zero."
            )
            return redirect(asked)
    return render(request, "agents/request_correct.html", {"asked": asked, "form": form})


@allow(JUDGES)
def rule_wrong(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked, form = _asked(request_id), ReasonForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            corrections.rule_wrong(asked, **form.cleaned_data, by=request.user)
            messages.success(request, "Recorded. It does not count towards a freedom.")
            return redirect(asked)
    return render(request, "agents/request_wrong.html", {"asked": asked, "form": form})


@require_POST
@allow(JUDGES)
def find_fine(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    corrections.find_fine(_asked(request_id), by=request.user)
    messages.success(request, "Recorded that you looked, and that it was fine.")
    return redirect("inbox")


@require_POST
@allow(JUDGES)
def settle(request: SignedInRequest, request_id: UUID, happened: bool) -> HttpResponse:
    asked = _asked(request_id)
    calls.settle(asked, happened=happened, by=request.user)
    return redirect(asked)


def _asked(request_id: UUID) -> Request:
    related = Request.objects.select_related("employee", "freedom__employee__signer", "decided_by")
    return get_object_or_404(related, pk=request_id)


def _onward(approved: Request) -> Period | str:
    """A period's rows lead on to freezing it."""
    period = Period.objects.filter(work=approved.work).first() if approved.tool == AddRows.name else None
    return period or "inbox"


def _rows_to_rule_on(asked: Request, context: dict[str, Any], number: str | None) -> dict[str, Any]:
    job, work = context["payload"].job, context["work"]
    rows = ruled_rows.rows_now(asked)
    values = [row.values for row in rows]
    page = Paginator(list(in_order(asked, job.fields).items()), ON_A_PAGE).get_page(number)
    return {
        "page": page,
        "row_cards": row_cards(asked, job.fields, dict(page), context["opinion"]),
        "row_count": len(rows),
        "in_doubt": sum(bool(row.unsure) for row in rows),
        "is_ruled_on": ruled_rows.ruled_on(asked).exists(),
        "rows_digest": ruled_rows.digest_of(rows),
        "totals": [shown(job.fields, sums) for sums in totals(job.fields, values)] if len(rows) > 1 else [],
        "piles": piles(work.items.all()),
        "regulars": missing_regulars(work.period, job.fields, values) if work.period else [],
    }


def _context(asked: Request) -> dict[str, Any]:
    """The request with its evidence: the first few documents in its work, unless each row has its own."""
    setting = Setting.of(asked)
    payload = Payload(asked, setting.version.job)
    items = setting.work.items.filter(line=0).select_related("file")
    evidence = [] if payload.new_rows else list(items[:MOST_EVIDENCE])
    return {
        "asked": asked,
        "payload": payload,
        "work": setting.work,
        "items": evidence,
        "others": items.count() - len(evidence),
        "card": next(iter(cards([asked.freedom] if asked.freedom else [])), None),
    }
