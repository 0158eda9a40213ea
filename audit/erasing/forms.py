from typing import Any

from django import forms

from audit.erasing.things import Found, Plan
from office.access import SignedInRequest
from office.people.signatures import SignatureForm

MANY = 10  # documents; with fewer, the whole list is on one screen
_UNREMEMBERED = {"autocomplete": "off"}


class PersonForm(forms.Form):
    name = forms.CharField(
        label="Their full name", required=False, widget=forms.TextInput(_UNREMEMBERED), max_length=200
    )
    email = forms.EmailField(
        label="Their email address", required=False, widget=forms.EmailInput(_UNREMEMBERED)
    )
    others = forms.CharField(
        label="Anything else that picks them out",
        help_text="One on each line: a phone, NI or account number, another address, or another way that "
        "their name is written, such as “Mrs Okafor”.",
        required=False,
        max_length=5_000,
        widget=forms.Textarea({"rows": 3, **_UNREMEMBERED}),
    )

    def terms(self) -> list[str]:
        typed = self.cleaned_data
        lines = (
            " ".join(line.split()) for line in (typed["name"], typed["email"], *typed["others"].splitlines())
        )
        return list(dict.fromkeys(filter(None, lines)))


class EraseForm(SignatureForm):
    reason = forms.CharField(
        label="Why are you erasing this?",
        help_text="It stays in the ledger, and your accountant can read it. Leave out the person’s name.",
        max_length=500,
        widget=forms.TextInput(_UNREMEMBERED),
    )
    records = forms.BooleanField(label="I may erase these records, though some may be under six years old")
    most = forms.BooleanField(label="I mean to erase most of the documents in the office")
    field_order = ("reason", "records", "most")

    def __init__(self, request: SignedInRequest, shown: str, found: Found, plan: Plan) -> None:
        super().__init__(request, shown)
        if not plan.records:
            del self.fields["records"]
        if plan.documents < max(MANY, found.documents / 2):
            del self.fields["most"]

    def get_context(self) -> dict[str, Any]:
        reason = self.data.get("reason", "")
        context = super().get_context()
        self.data["reason"] = reason
        return context
