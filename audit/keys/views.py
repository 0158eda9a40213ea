from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.keys.changing import WHAT_NEXT, change_digest, change_key
from audit.telling import story
from ledger.handovers import KINDS
from ledger.models import Entry
from ledger.sealing import LedgerError, LostKeyError, verifier_key
from office.access import OWNERS, SignedInRequest, allow
from office.forms import showing_refusal
from office.people.signatures import SignatureForm

MOST_LISTED = 20


@allow(OWNERS)
def signing_key(request: SignedInRequest) -> HttpResponse:
    try:
        key = verifier_key()
    except LostKeyError:
        key = None
    except LedgerError as error:
        return render(request, "audit/signing_key.html", {"problem": str(error)})
    form = SignatureForm(request, change_digest(lost=key is None))
    if form.is_valid():
        with showing_refusal(form):
            change_key(form.signature(), lost=key is None)
            messages.success(request, f"The key is changed. {WHAT_NEXT}")
            return redirect("signing_key")
    changes = Entry.objects.filter(kind__in=KINDS).select_related("detail", "position").order_by("-pk")
    lines = story.lines(changes[:MOST_LISTED], sees_all=True)
    return render(request, "audit/signing_key.html", {"form": form, "key": key, "lines": lines})
