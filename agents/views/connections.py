"""The owner's pages for choosing and connecting models."""

from pathlib import Path
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from agents.llm import builtin, connections, downloads
from agents.llm.forms import FileForm, HostedForm, KeyForm, ServerForm
from agents.llm.providers import Provider
from agents.models.connection import Connection
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal


@allow(OWNERS)
def models(request: SignedInRequest) -> HttpResponse:
    known = Connection.objects.exclude(provider=Provider.ELSEWHERE)
    context = {
        "connections": known,
        "default": connections.default_connection(),
        "offer_built_in": not known.filter(provider=Provider.BUILT_IN).exists(),
        "built_in_is_ready": builtin.is_ready(),
    }
    return render(request, "agents/connections/models.html", context)


@allow(OWNERS)
def progress(request: SignedInRequest, connection_id: UUID) -> HttpResponse:
    connection = get_object_or_404(Connection, pk=connection_id)
    if not connection.is_downloading:
        return HttpResponseClientRefresh()
    return render(request, "agents/connections/_progress.html", {"connection": connection})


@require_POST
@allow(OWNERS)
def choose_built_in(request: SignedInRequest) -> HttpResponse:
    connections.choose_built_in(request.user)
    return redirect("models")


@require_POST
@allow(OWNERS)
def choose(request: SignedInRequest, connection_id: UUID) -> HttpResponse:
    connections.choose(get_object_or_404(Connection, pk=connection_id), by=request.user)
    return redirect("models")


@require_POST
@allow(OWNERS)
def download(request: SignedInRequest, connection_id: UUID) -> HttpResponse:
    downloads.start(get_object_or_404(Connection, pk=connection_id))
    return redirect("models")


@sensitive_post_parameters("key")
@allow(OWNERS)
def connect(request: SignedInRequest, form_class: type[HostedForm | ServerForm], page: str) -> HttpResponse:
    form = form_class(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            if "save" in request.POST:
                connection = connections.connect(**form.remote(), by=request.user)
                return _saved(request, f"Connected {connection.label}.")
            connections.try_out(**form.remote(), by=request.user)
    return _form_page(request, page, form)


@allow(OWNERS)
def connect_file(request: SignedInRequest) -> HttpResponse:
    form = FileForm(posted(request))
    if form.is_valid():
        file = form.cleaned_data["file"]
        with showing_refusal(form):
            if isinstance(file, Path):
                connection = connections.connect_file(file, by=request.user)
            else:
                connection = connections.connect_from_hub(*file, by=request.user)
            return _saved(request, f"Connected {connection.label}.")
    return _form_page(request, "file", form)


@sensitive_post_parameters("key")
@allow(OWNERS)
def replace_key(request: SignedInRequest, connection_id: UUID) -> HttpResponse:
    connection = get_object_or_404(Connection.objects.exclude(address=""), pk=connection_id)
    form = KeyForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            connections.replace_key(connection, form.cleaned_data["key"], by=request.user)
            return _saved(request, f"Replaced the key for {connection.label}.")
    return _form_page(request, "key", form, connection=connection)


def _form_page(request: SignedInRequest, page: str, form: forms.Form, **context: object) -> HttpResponse:
    # htmx swaps in the result alone, so that a typed key stays in its box without ever being sent back.
    template = "_result" if request.htmx else page
    return render(request, f"agents/connections/{template}.html", {"form": form, **context})


def _saved(request: SignedInRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return HttpResponseClientRedirect(reverse("models")) if request.htmx else redirect("models")


urlpatterns = [
    path("", models, name="models"),
    path("built-in/", choose_built_in, name="choose_built_in"),
    path("hosted/", connect, {"form_class": HostedForm, "page": "hosted"}, name="connect_hosted"),
    path("server/", connect, {"form_class": ServerForm, "page": "server"}, name="connect_server"),
    path("file/", connect_file, name="connect_model_file"),
    path("<uuid:connection_id>/choose/", choose, name="choose_model"),
    path("<uuid:connection_id>/download/", download, name="download_model"),
    path("<uuid:connection_id>/progress/", progress, name="model_progress"),
    path("<uuid:connection_id>/key/", replace_key, name="replace_model_key"),
]
