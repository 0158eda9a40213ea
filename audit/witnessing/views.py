from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.models import Sending
from audit.witnessing import schedule
from audit.witnessing.forms import WitnessesForm
from office import files
from office.access import EVERYONE, OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.mail import server
from office.models import Person, Role

PER_PAGE = 20


@allow(EVERYONE)
def checkpoints(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST" and not request.user.is_owner:
        raise PermissionDenied
    witnesses = schedule.current()
    accountants = Person.objects.filter(role=Role.ACCOUNTANT, is_active=True).values_list("email", flat=True)
    addresses = accountants if witnesses._state.adding else witnesses.addresses
    form = WitnessesForm(
        posted(request), initial=model_to_dict(witnesses) | {"addresses": "\n".join(addresses)}
    )
    if form.is_valid():
        with showing_refusal(form):
            schedule.arrange(**form.cleaned_data, by=request.user)
            messages.success(request, "Saved.")
            return redirect("checkpoints")
    page = Paginator(Sending.objects.select_related("asked_by"), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "witnesses": witnesses,
        "can_mail": server.current() is not None,
        "page": page,
        "going": any(sending.state in Sending.UNFINISHED for sending in page),
    }
    return render(request, "audit/checkpoints.html", context)


@require_POST
@allow(OWNERS)
def send_now(request: SignedInRequest) -> HttpResponse:
    schedule.send_now(by=request.user)
    return redirect("checkpoints")


@allow(EVERYONE)
def download(request: SignedInRequest, sending_id: UUID, *, stamp: bool = False) -> FileResponse:
    sending = get_object_or_404(Sending, pk=sending_id)
    if file := sending.stamp if stamp else sending.checkpoint:
        return files.download(file)
    raise Http404
