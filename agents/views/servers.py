"""An owner's pages for tool servers, and for each tool that one offers."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from agents.imported import classifying
from agents.models import Classification, ListedTool, ToolServer
from agents.servers import connecting, describing, programs
from agents.servers.definitions import Definition
from agents.servers.forms import AddressForm, ProgramForm, SecretForm
from agents.servers.tool import ServerTool, find_tool, tools_among
from office.access import OWNERS, SignedInRequest, allow
from office.errors import RefusedError
from office.forms import posted, showing_refusal

ON_A_PAGE = 50


@allow(OWNERS)
def servers(request: SignedInRequest) -> HttpResponse:
    form = AddressForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            return redirect(connecting.connect(**form.cleaned_data, by=request.user))
    offered = Count("tools", filter=Q(tools__fault=""))
    context = {"form": form, "servers": ToolServer.objects.annotate(offered=offered).order_by("name")}
    return render(request, "agents/servers/servers.html", context | _programs())


@allow(OWNERS)
def program(request: SignedInRequest) -> HttpResponse:
    context = _programs()
    form = ProgramForm(posted(request), context["programs"])
    if form.is_valid():
        with showing_refusal(form):
            return redirect(connecting.connect_program(**form.cleaned_data, by=request.user))
    return render(request, "agents/servers/program.html", context | {"form": form})


@allow(OWNERS)
def server(request: SignedInRequest, server_id: UUID) -> HttpResponse:
    server, sought = get_object_or_404(ToolServer, pk=server_id), request.GET.get("find", "").strip()
    signed = Classification.objects.filter(tool=OuterRef("pk"))
    listed = server.tools.filter(label__icontains=sought.replace("_", " ").replace("\0", "")).annotate(
        was_signed=Exists(signed), is_signed=Exists(signed.filter(identity=OuterRef("identity")))
    )
    # Those that have changed since they were signed come first, and then those that are signed.
    in_order = listed.order_by("-was_signed", "is_signed", "label", "name").values_list("pk", "was_signed")
    page = Paginator(in_order, ON_A_PAGE).get_page(request.GET.get("page"))
    was_signed = dict(page.object_list)
    tools = {tool.name: tool for tool in tools_among(server.tools.filter(pk__in=was_signed))}
    context = {
        "server": server,
        "sought": sought,
        "page": page,
        "tools": [(tools[name], was) for name, was in was_signed.items() if name in tools],
        "is_exposed": connecting.is_exposed(server.origin),
    }
    return render(request, "agents/servers/server.html", context)


@require_POST
@allow(OWNERS)
def check(request: SignedInRequest, server_id: UUID) -> HttpResponse:
    connecting.check_now(server := get_object_or_404(ToolServer, pk=server_id), by=request.user)
    return redirect(server)


@allow(OWNERS)
def secret(request: SignedInRequest, server_id: UUID) -> HttpResponse:
    server = get_object_or_404(ToolServer, pk=server_id, program="")
    form = SecretForm(posted(request), initial={"header": server.header})
    if form.is_valid():
        with showing_refusal(form):
            connecting.replace_secret(server, **form.cleaned_data, by=request.user)
            return redirect(server)
    return render(request, "agents/servers/secret.html", {"server": server, "form": form})


@allow(OWNERS)
def disconnect(request: SignedInRequest, server_id: UUID) -> HttpResponse:
    server = get_object_or_404(ToolServer, pk=server_id)
    if request.method == "POST":
        connecting.disconnect(server, by=request.user)
        messages.success(request, f"{server} is disconnected.")
        return redirect("tool_servers")
    context = {"server": server, "users": connecting.users_of(server)}
    return render(request, "agents/servers/disconnect.html", context)


@allow(OWNERS)
def tool(request: SignedInRequest, name: str) -> HttpResponse:
    listed = get_object_or_404(ListedTool.objects.select_related("server"), pk=name)
    tool = find_tool(name) or ServerTool(listed, None)
    context: dict[str, Any] = {"tool": tool, "users": classifying.users_of(tool)}
    if not listed.fault:
        now = tool.Input.definition
        context["arguments"] = describing.arguments_of(now)
        context["recipients"] = [tool.possible_recipients[path] for path in tool.terms.recipients]
        if listed.before and not tool.classification:
            context["differences"] = describing.differences(Definition(listed.before), now)
    return render(request, "agents/servers/tool.html", context)


def _programs() -> dict[str, Any]:
    try:
        return {"programs": list(programs.configured()), "file": programs.FILE}
    except RefusedError as refusal:
        return {"programs": [], "file": programs.FILE, "file_fault": str(refusal)}


urlpatterns = [
    path("", servers, name="tool_servers"),
    path("program/", program, name="connect_program"),
    path("tools/<slug:name>/", tool, name="server_tool"),
    path("<uuid:server_id>/", server, name="tool_server"),
    path("<uuid:server_id>/check/", check, name="check_tool_server"),
    path("<uuid:server_id>/key/", secret, name="tool_server_secret"),
    path("<uuid:server_id>/disconnect/", disconnect, name="disconnect_tool_server"),
]
