"""What an owner types to connect a model."""

import re
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django import forms
from django.core.validators import RegexValidator

from agents.llm.providers import ADDRESSES, COMPANIES, Provider

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off"}
HUB_FILE = re.compile(
    r"(?:https://huggingface\.co/)?(\w[\w.-]*/\w[\w.-]*)/(?:(?:blob|resolve)/main/)?((?:\w[\w.+-]*/)*\w[\w.+-]*)",
    re.ASCII,
)


def _key_field(label: str, help_text: str, *, required: bool) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=f"{help_text} It is stored encrypted, and never shown again.",
        required=required,
        max_length=4_000,
        validators=[RegexValidator(r"^[!-~]*\Z", "A key has no spaces or accents. Copy it again.")],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


def _name_field(help_text: str) -> forms.CharField:
    return forms.CharField(
        label="Model name",
        help_text=help_text,
        max_length=200,
        validators=[RegexValidator(r"^[ -~]*\Z", "Copy the name exactly as it is listed.")],
        widget=forms.TextInput(AS_TYPED),
    )


class HostedForm(forms.Form):
    provider = forms.TypedChoiceField(choices=[("", "Choose one"), *COMPANIES.items()], coerce=Provider)
    name = _name_field("Exactly as the provider lists it, such as claude-haiku-4-5.")
    key = _key_field("Key", "From your account with the provider.", required=True)

    def remote(self) -> dict[str, Any]:
        return {**self.cleaned_data, "address": ADDRESSES[self.cleaned_data["provider"]]}


class ServerForm(forms.Form):
    address = forms.CharField(
        label="Server address",
        help_text="It usually ends in /v1, such as http://localhost:11434/v1.",
        max_length=500,
        widget=forms.TextInput({**AS_TYPED, "inputmode": "url"}),
    )
    name = _name_field("Exactly as the server lists it.")
    key = _key_field("Key", "Leave it empty if the server has none.", required=False)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            parts = urlsplit(address)
            is_web = parts.scheme in ("http", "https") and parts.port != 0 and not re.search(r"\s", address)
        except ValueError:
            is_web = False
        if not is_web or not parts.hostname:
            raise forms.ValidationError("Give the whole address, starting with https:// or http://.")
        if "@" in parts.netloc or parts.query or parts.fragment:
            # The address is shown and recorded, so it must not carry a secret.
            raise forms.ValidationError("Leave out any password, and anything after a ? or #.")
        if parts.scheme == "http" and not _is_nearby(parts.hostname):
            raise forms.ValidationError(
                "Use https://, or your documents would cross the internet unprotected."
            )
        return parts.geturl().rstrip("/").removesuffix("/chat/completions")

    def remote(self) -> dict[str, Any]:
        return {**self.cleaned_data, "provider": Provider.COMPATIBLE}


class ElsewhereForm(forms.Form):
    name = forms.CharField(
        label="What the program is called",
        help_text="Such as “Accounts assistant”. Whoever built it will know.",
        max_length=100,
    )
    version = forms.CharField(
        label="Its version",
        help_text="Such as 1.0, or today’s date. A pass holds only for the version that you name here.",
        max_length=50,
        widget=forms.TextInput(AS_TYPED),
    )


class KeyForm(forms.Form):
    key = _key_field("New key", "The old one is kept unless this one works.", required=True)


class FileForm(forms.Form):
    file = forms.CharField(
        label="Model file",
        help_text="The full path of a .gguf file on the computer that runs Staffroom, "
        "or the address of its page on Hugging Face.",
        max_length=400,
        widget=forms.TextInput(AS_TYPED),
    )

    def clean_file(self) -> Path | tuple[str, ...]:
        """A path, or a repository on the hub and a file in it."""
        typed: str = self.cleaned_data["file"].removesuffix("?download=true")
        if not typed.lower().endswith(".gguf"):
            raise forms.ValidationError("Name the file itself, which ends in .gguf.")
        if Path(typed).is_absolute():
            return Path(typed)
        if not (on_hub := HUB_FILE.fullmatch(unquote(typed))):
            raise forms.ValidationError("Give the file’s full path, or its address on Hugging Face.")
        return on_hub.groups()


def _is_nearby(host: str) -> bool:
    """On this computer or the business's own network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal", ".home.arpa"))
