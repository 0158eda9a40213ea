"""A signature: a signed-in person confirming again who they are, over a digest of what they were shown."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import rfc8785
from allauth.account.forms import ReauthenticateForm
from django import forms
from django.urls import reverse
from django.utils.html import format_html

from office.access import SignedInRequest
from office.errors import RefusedError
from office.forms import posted
from office.models import Person


def digest(shown: Any) -> str:
    """SHA-256 of JSON data in canonical form."""
    return sha256(rfc8785.dumps(shown)).hexdigest()


@dataclass(frozen=True)
class Signature:
    person: Person
    digest: str

    def must_cover(self, current_digest: str) -> None:
        if self.digest != current_digest:
            raise RefusedError("This changed after you opened it. Read it again before you sign.")


class PasswordAgainForm(ReauthenticateForm):  # type: ignore[misc]
    """Wrong passwords count towards the same limit as at sign-in."""

    why = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["password"]
        field.label = "Your password"
        # Someone who comes in by passkey or single sign-on may not have typed it for months.
        field.help_text = format_html('{} <a href="{}">Forgotten it?</a>', self.why, reverse("forgotten"))
        del field.widget.attrs["placeholder"]


class SignatureForm(PasswordAgainForm):
    shown = forms.CharField(widget=forms.HiddenInput)
    why = "Entering it again is your signature."

    def __init__(self, request: SignedInRequest, shown: str) -> None:
        super().__init__(posted(request), user=request.user)
        self.now_shown = shown

    def get_context(self) -> dict[str, Any]:
        # A page that comes back with an error shows the current record, so it carries the current digest.
        self.data = {"shown": self.now_shown}
        self.initial["shown"] = self.now_shown
        context: dict[str, Any] = super().get_context()
        return context

    def signature(self) -> Signature:
        return Signature(self.user, self.cleaned_data["shown"])
