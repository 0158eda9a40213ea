from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from api.alerts import forms, outlets
from api.alerts.models import Channel, Delivery, Subscriber, Webhook
from api.alerts.telling import choosing, sending
from api.alerts.webhooks import arranging
from office import secrets
from office.access import JUDGES, OWNERS, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal
from office.mail import server
from office.wording import count

Kind = type[Channel] | type[Webhook]
PER_PAGE = 25


@allow(JUDGES)
def mine(request: SignedInRequest) -> HttpResponse:
    theirs = Subscriber.objects.filter(person=request.user).first() or Subscriber(person=request.user)
    form = forms.TopicsForm(posted(request), theirs)
    if form.is_valid():
        choosing.choose_emails(**form.cleaned_data, by=request.user)
        messages.success(request, "Saved.")
        return redirect("my_alerts")
    context = {"form": form, "destination": theirs, "can_mail": server.current() is not None}
    return render(request, "alerts/mine.html", context)


@require_POST
@allow(JUDGES)
def try_mine(request: SignedInRequest) -> HttpResponse:
    _report_test(request, sending.try_out(choosing.subscriber(request.user)))
    return redirect("my_alerts")


@allow(OWNERS)
def overview(request: SignedInRequest) -> HttpResponse:
    context = {
        "channels": Channel.objects.order_by("name"),
        "webhooks": Webhook.objects.order_by("name"),
        "can_mail": server.current() is not None,
        "links_are_local": not settings.SITE_URL,
    }
    return render(request, "alerts/overview.html", context)


@never_cache
@sensitive_post_parameters("address")
@allow(OWNERS)
def add_channel(request: SignedInRequest) -> HttpResponse:
    form = forms.NewChannelForm(posted(request), Channel())
    if form.is_valid():
        with showing_refusal(form):
            added = choosing.add_channel(**form.cleaned_data, by=request.user)
            messages.success(request, "Added. Now send it a test.")
            return redirect(added)
    return render(request, "alerts/add_channel.html", {"form": form})


@allow(OWNERS)
def channel(request: SignedInRequest, outlet_id: UUID) -> HttpResponse:
    shown = get_object_or_404(Channel, pk=outlet_id)
    form = forms.ChannelForm(posted(request), shown)
    if form.is_valid():
        choosing.change_channel(shown, **form.cleaned_data, by=request.user)
        messages.success(request, "Saved.")
        return redirect(shown)
    return render(request, "alerts/outlet.html", {"form": form, "destination": shown})


@never_cache
@sensitive_post_parameters("address")
@allow(OWNERS)
def add_webhook(request: SignedInRequest) -> HttpResponse:
    form = forms.NewWebhookForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            return _show_secret(request, arranging.add_webhook(**form.cleaned_data, by=request.user))
    return render(request, "alerts/add_webhook.html", {"form": form})


@never_cache
@allow(OWNERS)
def webhook(request: SignedInRequest, outlet_id: UUID) -> HttpResponse:
    shown = get_object_or_404(Webhook, pk=outlet_id)
    form = forms.WebhookForm(posted(request), initial=vars(shown))
    if form.is_valid():
        arranging.change_webhook(shown, **form.cleaned_data, by=request.user)
        messages.success(request, "Saved.")
        return redirect(shown)
    is_new = request.session.pop(f"secret of {shown.pk}", False)
    context = {
        "form": form,
        "destination": shown,
        "secret": secrets.decrypt(shown.encrypted_secret) if is_new else None,
        "page": Paginator(shown.deliveries.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page")),
        "given_up": shown.deliveries.filter(state=Delivery.State.FAILED).count(),
    }
    return render(request, "alerts/webhook.html", context)


@require_POST
@allow(OWNERS)
def replace_secret(request: SignedInRequest, outlet_id: UUID) -> HttpResponse:
    shown = get_object_or_404(Webhook, pk=outlet_id)
    arranging.replace_secret(shown, by=request.user)
    return _show_secret(request, shown)


@require_POST
@allow(OWNERS)
def resend(request: SignedInRequest, outlet_id: UUID, delivery_id: int | None = None) -> HttpResponse:
    shown = get_object_or_404(Webhook, pk=outlet_id)
    try:
        many = arranging.resend(shown, delivery_id, by=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{count(many, 'event')} will be sent again in a moment.")
    return redirect(shown)


@require_POST
@allow(OWNERS)
def try_out(request: SignedInRequest, kind: Kind, outlet_id: UUID) -> HttpResponse:
    outlet = _outlet(kind, outlet_id)
    _report_test(
        request, arranging.try_out(outlet) if isinstance(outlet, Webhook) else sending.try_out(outlet)
    )
    return redirect(outlet)


@require_POST
@allow(OWNERS)
def switch(request: SignedInRequest, kind: Kind, outlet_id: UUID, on: bool) -> HttpResponse:
    outlet = _outlet(kind, outlet_id)
    if on:
        outlets.switch_on(outlet, by=request.user)
    else:
        outlets.switch_off(outlet, by=request.user)
    return redirect(outlet)


@require_POST
@allow(OWNERS)
def remove(request: SignedInRequest, kind: Kind, outlet_id: UUID) -> HttpResponse:
    outlet = _outlet(kind, outlet_id)
    outlets.remove(outlet, by=request.user)
    messages.success(request, f"“{outlet.name}” is removed, and its address is forgotten.")
    return redirect("alerts")


def _outlet(kind: Kind, outlet_id: UUID) -> Channel | Webhook:
    return (
        get_object_or_404(Channel, pk=outlet_id)
        if kind is Channel
        else get_object_or_404(Webhook, pk=outlet_id)
    )


def _show_secret(request: SignedInRequest, webhook: Webhook) -> HttpResponse:
    """After a redirect, so that reloading changes nothing. The session holds only leave to see it once."""
    request.session[f"secret of {webhook.pk}"] = True
    return redirect(webhook)


def _report_test(request: SignedInRequest, failure: str) -> None:
    if failure:
        messages.error(request, f"The test did not go through. {failure}")
    else:
        messages.success(request, "The test was sent.")
