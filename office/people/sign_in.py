"""How django-allauth behaves here."""

import time

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.mfa.adapter import DefaultMFAAdapter
from django.http import HttpRequest

from office import business, secrets
from office.errors import RefusedError

_FRESH_SECONDS = 300


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That email address and password do not match. Check both and try again.",
        "incorrect_password": "That is not your password. Try again.",
        "too_many_login_attempts": "Too many wrong tries. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """People join by invitation only."""
        return False

    def add_message(self, *args: object, **kwargs: object) -> None:
        """The next page is proof enough of having signed in or out."""

    def is_reauthentication_required(self, **kwargs: object) -> bool:
        """A password typed moments ago, to sign in, is not asked for again."""
        return not any(
            step["method"] == "password" and time.time() - step["at"] < _FRESH_SECONDS
            for step in get_authentication_records(self.request, self.request.user)
        )


class SecondStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": "That code is wrong, too old, or already used. Try the next one."
    }

    def encrypt(self, text: str) -> str:
        return secrets.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return secrets.decrypt(encrypted_text)
        except RefusedError:
            raise RefusedError(
                "Codes cannot be checked, because the data folder’s own key has changed. "
                "Ask an owner for a link, as if you had lost your phone."
            ) from None

    def get_totp_issuer(self) -> str:
        # An app takes a colon for the end of the name.
        return f"Staffroom ({business.current().name})".replace(":", " ")
