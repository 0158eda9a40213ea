from typing import Any
from zoneinfo import available_timezones

from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.db import transaction

from ledger.entries import record
from office.models import Person, Role
from office.people import passwords, second_steps
from office.people.signatures import PasswordAgainForm
from office.wording import count


def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime"})]


def _time_zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=_time_zones, initial="Europe/London", help_text="It decides which day things happened on."
    )


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Choose a password",
        help_text="At least 10 characters. You will also use it to sign things.",
        strip=False,
        max_length=1000,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class JoinForm(PasswordForm):
    name = forms.CharField(
        label="Your name", max_length=100, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = forms.EmailField(
        label="Your email address", max_length=254, widget=forms.EmailInput({"autocomplete": "username"})
    )

    field_order = ["name", "email", "password"]


class FoundingForm(JoinForm):
    company = forms.CharField(
        label="Business name", help_text="As suppliers write it on their invoices.", max_length=200
    )
    time_zone = _time_zone_field()

    field_order = ["company", "name", "email", "password", "time_zone"]


class BusinessForm(forms.Form):
    name = FoundingForm.base_fields["company"]
    time_zone = _time_zone_field()
    separate_signers = forms.BooleanField(
        label="Whoever signs an exam must not have edited it",
        help_text="This needs a second person, such as a reviewer.",
        required=False,
    )


class InviteForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role, required=False, empty_value=None)


class LinkForm(forms.Form):
    lost_phone = forms.BooleanField(
        label="They have lost their phone and their recovery codes",
        help_text="Using the link then also takes away their second step, and unlinks any single sign-on.",
        required=False,
    )


class ForgottenForm(forms.Form):
    email = JoinForm.base_fields["email"]


class ChangePasswordForm(PasswordAgainForm):
    new_password = PasswordForm.base_fields["password"]

    def __init__(self, data: Any, *, user: Person) -> None:
        super().__init__(data, user=user)
        self.fields["new_password"].label = "Your new password"
        if tokens := passwords.own_tokens(user).count():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=f"Also revoke my {count(tokens, 'token')}",
                help_text="Do this if anyone else may know your password. Programs that use one will stop.",
                required=False,
                initial=True,
            )


class AppForm(forms.Form):
    code = forms.CharField(
        label="The code that the app then shows",
        max_length=30,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class PasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(
        label="A name for it", help_text="Such as “Work phone”.", max_length=60, required=False
    )
    passwordless = None  # every passkey here is one to sign in with

    def __init__(self, data: Any, *, user: Person) -> None:
        super().__init__(data, user=user, initial={"name": ""})

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or "unnamed"

    def clean(self) -> dict[str, Any]:
        try:
            cleaned: dict[str, Any] = super().clean()
        except forms.ValidationError:
            raise forms.ValidationError("That passkey could not be checked. Try again.") from None
        return cleaned


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    @transaction.atomic
    def clean_code(self) -> str:
        """Checking a recovery code uses it up."""
        code: str = super().clean_code()
        if self.authenticator.type == second_steps.CODES:
            record("person.used_recovery_code", actor=self.user.id, subject=self.user.id)
        return code
