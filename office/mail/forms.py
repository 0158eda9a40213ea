from django import forms
from django.core.validators import RegexValidator

from office.contacts.forms import AddressField
from office.models import MailServer

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autocomplete": "off"}
PLAIN = RegexValidator(r"^[ -~]*\Z", "Staffroom cannot sign in with accented letters or symbols such as £.")
HOST = RegexValidator(
    r"^(?:::1|[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})*)\Z", "Give only its name, such as smtp.example.com."
)


class MailServerForm(forms.Form):
    sender = AddressField(label="Send from", help_text="The address that the office’s mail comes from.")
    host = forms.CharField(
        label="Outgoing (SMTP) server",
        help_text="Your email provider lists it, such as smtp.gmail.com.",
        max_length=253,
        validators=[HOST],
        widget=forms.TextInput(AS_TYPED),
    )
    security = forms.ChoiceField(choices=MailServer.Security.choices)
    port = forms.IntegerField(min_value=1, max_value=65535, initial=587)
    username = forms.CharField(
        label="User name",
        help_text="Usually your email address.",
        required=False,
        max_length=254,
        validators=[PLAIN],
        widget=forms.TextInput(AS_TYPED),
    )
    password = forms.CharField(
        help_text="It is stored encrypted, and never shown again. Leave it empty to keep a saved one.",
        required=False,
        strip=False,
        max_length=1_000,
        validators=[PLAIN],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
