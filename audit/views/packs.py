from uuid import UUID

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from agents.periods.spans import recent_quarters
from audit.exporting.orders import MOST_KEPT, order_pack
from audit.forms import CheckForm, PeriodForm
from audit.keys.recognising import recognise
from audit.models import Pack
from audit.pack.layout import PackError
from audit.pack.verify import verify
from ledger.sealing import LedgerError, last_checkpoint, verifier_key
from office.access import EVERYONE, SignedInRequest, allow
from office.forms import posted, showing_refusal


@allow(EVERYONE)
def packs(request: SignedInRequest) -> HttpResponse:
    form = PeriodForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            order_pack(form.period.first, form.period.last, by=request.user)
            return redirect("packs")
    context = {
        **_made(),
        "form": form,
        "check_form": CheckForm(),
        "quarters": recent_quarters(timezone.localdate(), 4),
        "checkpoint": last_checkpoint(),
    }
    try:
        context["key"] = str(verifier_key())
    except LedgerError as error:
        context["key_problem"] = str(error)
    return render(request, "audit/packs.html", context)


@allow(EVERYONE)
def progress(request: SignedInRequest) -> HttpResponse:
    return render(request, "audit/_made.html", _made())


@allow(EVERYONE)
def download(request: SignedInRequest, pack_id: UUID) -> FileResponse:
    pack = get_object_or_404(Pack.objects.exclude(file=""), pk=pack_id)
    return FileResponse(pack.file.open(), as_attachment=True, filename=pack.file_name)


@allow(EVERYONE)
def check(request: SignedInRequest) -> HttpResponse:
    form = CheckForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"check_form": form}
    if form.is_valid():
        upload, key, since = (form.cleaned_data[name] for name in ("pack", "key", "since"))
        context |= {"name": upload.name, "own_key": not key}
        try:
            verified = verify(upload, key=key or None, since=since or None)
            context["verified"] = verified if key else recognise(verified)
        except (LedgerError, PackError) as error:
            context["problem"] = str(error)
    return render(request, "audit/check.html", context)


def _made() -> dict[str, object]:
    made = list(Pack.objects.select_related("asked_by")[:MOST_KEPT])
    return {"packs": made, "building": any(pack.is_building for pack in made)}
