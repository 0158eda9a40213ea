import re

from django import forms
from django.core.validators import URLValidator

from audit.models import Witnesses
from audit.witnessing.stamps import trusted
from office.contacts.addresses import plain_address

MOST_ADDRESSES = 20


class WitnessesForm(forms.Form):
    addresses = forms.CharField(
        label="Send them to",
        help_text="One email address on each line. Your accountant is a good choice.",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 3}),
    )
    often = forms.ChoiceField(label="How often", choices=Witnesses.Often.choices)
    authority = forms.CharField(
        label="The authority’s address",
        help_text="It is sent a fingerprint of the checkpoint, and nothing else.",
        required=False,
        max_length=500,
        validators=[URLValidator(["http", "https"], message="Give a whole address, starting with http.")],
    )
    certificates = forms.CharField(
        label="The authority’s root certificate",
        help_text="The authority publishes it as text that starts with BEGIN CERTIFICATE.",
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean_addresses(self) -> list[str]:
        addresses = []
        for typed in filter(str.strip, re.split(r"[\n,;]", self.cleaned_data["addresses"])):
            try:
                addresses.append(plain_address(typed))
            except ValueError as error:
                raise forms.ValidationError(f"“{typed.strip()}”: {error}") from None
        if len(set(addresses)) > MOST_ADDRESSES:
            raise forms.ValidationError(f"Give at most {MOST_ADDRESSES} addresses.")
        return list(dict.fromkeys(addresses))

    def clean_certificates(self) -> str:
        pasted: str = self.cleaned_data["certificates"]
        try:
            if pasted:
                trusted(pasted)
        except ValueError:
            raise forms.ValidationError(
                "This is not a certificate. Paste all of it, with its BEGIN and END lines."
            ) from None
        return pasted
