from datetime import timedelta
from typing import Any

from allauth.account.forms import ReauthenticateForm
from django import forms

from api.rest.scopes import Scope
from office import tokens
from office.access import SignedInRequest
from office.forms import posted

LIVES = {7: "A week", 30: "30 days", 90: "90 days", 365: "A year"}


class TokenForm(ReauthenticateForm):  # type: ignore[misc]
    """Wrong passwords count towards the same limit as at sign-in."""

    name = forms.CharField(
        label="What it is for", help_text="Such as “Scanner in the workshop”.", max_length=100
    )
    scopes = forms.MultipleChoiceField(
        label="What it may do",
        help_text="Tick only what the program needs.",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )
    days = forms.TypedChoiceField(label="How long it lasts", choices=LIVES, coerce=int, initial=90)

    field_order = ["name", "scopes", "days", "password"]

    def __init__(self, request: SignedInRequest) -> None:
        super().__init__(posted(request), user=request.user)
        self.fields["scopes"].choices = [(s.value, s.words) for s in Scope if request.user.role in s.roles]
        self.fields["password"].label = "Your password"
        self.fields["password"].help_text = "The program will act in your name."
        self.fields["password"].widget.attrs.pop("placeholder", None)

    def clean_name(self) -> str:
        """This also stops a reload of the page that shows the secret from making a second token."""
        name: str = self.cleaned_data["name"]
        if tokens.live().filter(person=self.user, name=name).exists():
            raise forms.ValidationError("You have a token of that name. Revoke it, or choose another name.")
        return name

    @property
    def asked_for(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {"name": chosen["name"], "scopes": set(chosen["scopes"]), "life": timedelta(chosen["days"])}
