"""What an owner types to connect a tool server. No form has a box for a command."""

from collections.abc import Iterable
from typing import Any

from django import forms

from agents.llm.forms import AS_TYPED


def _name() -> forms.CharField:
    return forms.CharField(max_length=60, help_text="What you call it. It is shown beside each of its tools.")


class SecretForm(forms.Form):
    secret = forms.CharField(
        label="Secret key",
        help_text="Leave it empty if the server has none. It is stored encrypted, and never shown again.",
        required=False,
        max_length=8_000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    header = forms.CharField(
        label="Send the key as",
        help_text="Leave it empty, unless the server’s instructions name a header such as X-API-Key.",
        required=False,
        max_length=100,
        widget=forms.TextInput(AS_TYPED),
    )


class AddressForm(SecretForm):
    name = _name()
    address = forms.CharField(
        help_text="It often ends in /mcp. Only its first part is shown again, since some hold a key.",
        max_length=2_000,
        widget=forms.TextInput({**AS_TYPED, "inputmode": "url"}),
    )
    unprotected = forms.BooleanField(
        label="Allow http:// to another computer",
        help_text="Anyone on the network could then read or alter what is sent, the secret key included.",
        required=False,
    )
    field_order = ["name", "address"]


class ProgramForm(forms.Form):
    name = _name()
    program = forms.ChoiceField(widget=forms.RadioSelect)

    def __init__(self, data: Any, programs: Iterable[str]) -> None:
        super().__init__(data)
        self.fields["program"].choices = [(name, name) for name in programs]  # type: ignore[attr-defined]
