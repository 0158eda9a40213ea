from allauth.account.forms import ReauthenticateForm
from django import forms

from agents.models import Agent
from api.rest.tokens.forms import LIVES
from office import tokens
from office.access import SignedInRequest
from office.forms import posted

MOST_TOKENS = 10


class AgentTokenForm(ReauthenticateForm):  # type: ignore[misc]
    """Wrong passwords count towards the same limit as at sign-in."""

    name = forms.CharField(
        label="Where it will be used", help_text="Such as “Office computer”.", max_length=100
    )
    days = forms.TypedChoiceField(label="How long it lasts", choices=LIVES, coerce=int, initial=90)

    field_order = ["name", "days", "password"]

    def __init__(self, request: SignedInRequest, agent: Agent) -> None:
        super().__init__(posted(request), user=request.user)
        self.held = tokens.live().filter(agent=agent.pk).select_related("person")
        self.fields["password"].label = "Your password"
        self.fields["password"].help_text = f"Any program that has the token can work as {agent}."
        self.fields["password"].widget.attrs.pop("placeholder", None)

    def clean_name(self) -> str:
        """This also stops a reload of the page that shows the secret from making a second token."""
        name: str = self.cleaned_data["name"]
        if self.held.filter(name=name).exists():
            raise forms.ValidationError("It has a token of that name. Revoke it, or choose another name.")
        if self.held.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"It has {MOST_TOKENS} tokens already. Revoke one first.")
        return name
