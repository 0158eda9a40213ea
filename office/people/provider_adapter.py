"""What happens when someone comes back from the provider. allauth's own linking and sign-up never run."""

import logging
from typing import NoReturn

from allauth.account.utils import perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect

from office.errors import RefusedError
from office.people import single_sign_on

logger = logging.getLogger(__name__)


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, **_: object) -> OpenIDConnectProvider:
        """As an installed app, it would load its libraries in every process of every office."""
        return OpenIDConnectProvider(request, app=self.get_app(request, provider))

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
        subject = sociallogin.account.uid
        if request.user.is_authenticated and sociallogin.state["process"] == "connect":
            try:
                single_sign_on.link(subject, by=request.user)
            except RefusedError as refusal:
                _turn_back(request, str(refusal))
            messages.success(request, f"You can now sign in with {single_sign_on.provider_name()}.")
            raise ImmediateHttpResponse(redirect("account"))
        if person := single_sign_on.find(subject):
            # This still turns away someone who was removed, and still asks for their second step.
            next_url = sociallogin.get_redirect_url(request)
            raise ImmediateHttpResponse(perform_login(request, person, redirect_url=next_url))
        _turn_back(
            request,
            "Nobody here has linked that account. Sign in with your password, and link it under Account.",
        )

    def on_authentication_error(
        self, request: HttpRequest, provider: object, exception: Exception | None = None, **_: object
    ) -> NoReturn:
        if exception:
            logger.warning("Single sign-on failed: %s", exception)
        _turn_back(request, f"Signing in with {single_sign_on.provider_name()} did not finish. Try again.")


def _turn_back(request: HttpRequest, why: str) -> NoReturn:
    messages.error(request, why)
    raise ImmediateHttpResponse(redirect("account" if request.user.is_authenticated else "account_login"))
