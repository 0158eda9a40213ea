"""A document beside what was made of it, the rulings on it, and the rules that come of them."""

from uuid import UUID

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from agents.inbox.payloads import shown
from agents.inbox.row_cards import page_of
from agents.models import Item, Rule, Ruling, Search
from agents.rulings import rules
from agents.rulings.forms import forms_for
from agents.rulings.lines import Line, line_of
from agents.rulings.ruling import rule_on
from office import paging
from office.access import JUDGES, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal


@allow(JUDGES)
def item(request: SignedInRequest, item_id: UUID) -> HttpResponse:
    line = _line(item_id)
    forms = forms_for(posted(request), line)
    form = next((form for form in forms if form.is_bound), None)
    if request.method == "POST" and form is None:
        raise RefusedError("That row has changed since you opened the page. Look at it again.")
    if form and form.is_valid():
        with showing_refusal(form):
            ruling = rule_on(line.item, form.terms(), by=request.user)
            messages.success(request, f"Recorded for {line.name or line.item.name}: {ruling.sentence}")
            if ruling.misread and ruling.document:
                messages.info(
                    request, f"It will be offered as a case for {line.item.work.agent}’s next exam."
                )
            return redirect("offer_rule", ruling.pk) if rules.offered_by(ruling) else redirect(_back(line))
    finding = line.finding
    context = {
        "line": line,
        "item": line.item,
        "values": shown(line.fields, finding.values, finding.unsure, finding.whole),
        "search": Search.objects.filter(item=line.item.first_line_id or line.item.pk).first(),
        "forms": forms,
        "back": _back(line),
    }
    return render(request, "agents/item.html", context)


@allow(JUDGES)
def document(request: SignedInRequest, item_id: UUID) -> HttpResponse:
    line = _line(item_id)
    context = {"file": line.item.file, "document": line.item.document}
    return render(
        request, "agents/_document.html", context | {"fields": line.fields, "stated": line.finding.stated}
    )


@allow(JUDGES)
def offer(request: SignedInRequest, ruling_id: UUID) -> HttpResponse:
    ruling = get_object_or_404(Ruling, pk=ruling_id)
    back = _back(line_of(ruling.item_id))
    if not (rule := rules.offered_by(ruling)):
        return redirect(back)
    if request.method == "POST":
        messages.success(request, f"The rule now stands: {rules.make_rule(ruling, by=request.user).sentence}")
        return redirect(back)
    changes = [
        (
            line,
            after,
            list(zip(*(shown(line.fields, each.values) for each in (line.finding, after)), strict=True)),
        )
        for line, after in rules.would_change(rule)
    ]
    context = {"rule": rule, "changes": changes, "replaces": rules.replaced_by(rule), "back": back}
    return render(request, "agents/rulings/offer.html", context)


@allow(JUDGES)
def standing(request: SignedInRequest) -> HttpResponse:
    every = Rule.objects.select_related("by").order_by(
        F("retired_at").desc(nulls_first=True), "party", "at", "pk"
    )
    page = paging.page_of(every, request.GET, 100)
    return render(request, "agents/rulings/rules.html", {"page": page})


@require_POST
@allow(JUDGES)
def retire(request: SignedInRequest, rule_id: UUID) -> HttpResponse:
    rules.retire(get_object_or_404(Rule, pk=rule_id), by=request.user)
    messages.success(request, "The rule is retired. The rows that it has changed stay as they are.")
    return redirect("rules")


def _line(item_id: UUID) -> Line:
    return line_of(get_object_or_404(Item.objects.only("pk"), pk=item_id).pk)


def _back(line: Line) -> str:
    """To the page that this document's row is on, at that row."""
    work, anchor = line.item.work, f"#row-{line.item.pk}"
    if line.request:
        page = page_of(line.request, line.fields, line.item.pk)
        return line.request.get_absolute_url() + (f"?page={page}" if page > 1 else "") + anchor
    if line.row and not work.period:
        return f"{reverse('lists')}?{urlencode({'name': line.list_name})}{anchor}"
    return (work.period or work).get_absolute_url() + anchor
