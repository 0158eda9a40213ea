"""Who gets in, and what their browser may do."""

from typing import Annotated, Any, Self

from csp.constants import NONE, SELF
from pydantic import HttpUrl, IPvAnyNetwork, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode

from staffroom.environment import Environment

_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"]


class Provider(BaseSettings, env_prefix="STAFFROOM_OIDC_", env_ignore_empty=True, hide_input_in_errors=True):
    """An OpenID Connect provider, for single sign-on."""

    issuer: HttpUrl | None = None
    client_id: str = ""
    client_secret: str = ""
    name: str = "your work account"

    @model_validator(mode="after")
    def _is_whole_and_private(self) -> Self:
        if len({bool(self.issuer), bool(self.client_id), bool(self.client_secret)}) > 1:
            raise ValueError("Set all of STAFFROOM_OIDC_ISSUER, _CLIENT_ID and _CLIENT_SECRET, or none.")
        # TLS is what proves that an answer came from the provider.
        if self.issuer and self.issuer.scheme != "https" and self.issuer.host not in _THIS_COMPUTER:
            raise ValueError("STAFFROOM_OIDC_ISSUER must start with https://.")
        return self

    def for_allauth(self) -> dict[str, Any]:
        app = {
            "provider_id": "office",
            "name": self.name,
            "client_id": self.client_id,
            "secret": self.client_secret,
            "settings": {
                "server_url": str(self.issuer).rstrip("/"),
                "scope": ["openid"],
                "fetch_userinfo": False,
                "oauth_pkce_enabled": True,
            },
        }
        return {"openid_connect": {"APP": app if self.issuer else None}}


class Proxies(BaseSettings, env_prefix="STAFFROOM_", env_ignore_empty=True):
    """Whose X-Forwarded-For is believed: addresses or networks, with commas between."""

    proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []

    @field_validator("proxies", mode="before")
    @classmethod
    def _split(cls, given: str | list[str]) -> list[str]:
        return given.replace(",", " ").split() if isinstance(given, str) else given


_environment = Environment()

AUTH_USER_MODEL = "office.Person"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "office.people.sign_in.Adapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {"reauthenticate": "office.people.signatures.PasswordAgainForm"}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_RATE_LIMITS = {"login_failed": "10/m/ip,5/5m/key", "reset_password": "10/h/ip,3/h/key"}
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

MFA_ADAPTER = "office.people.sign_in.SecondStepAdapter"
MFA_FORMS = {"authenticate": "office.people.forms.CodeForm"}
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_TOTP_TOLERANCE = 1  # for a phone whose clock is out by half a minute

SOCIALACCOUNT_ADAPTER = "office.people.provider_adapter.ProviderAdapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 10
SOCIALACCOUNT_PROVIDERS = Provider().for_allauth()

PROXIES = [str(network) for network in Proxies().proxies]
ALLOWED_HOSTS = [*_THIS_COMPUTER]
SESSION_COOKIE_NAME = "staffroom_session"
CSRF_COOKIE_NAME = "staffroom_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "office.views.errors.stale_form"
SITE_URL = str(_environment.url).rstrip("/") if _environment.url else None
if _environment.url:
    ALLOWED_HOSTS.append(str(_environment.url.host))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _environment.url and _environment.url.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # With this prefix, no other site of the same domain can plant one.
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = f"__Host-{SESSION_COOKIE_NAME}", f"__Host-{CSRF_COOKIE_NAME}"
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = [
        "security.W008",  # only the proxy can tell plain http from https, so it does the redirecting
        "security.W005",  # HSTS for subdomains, and
        "security.W021",  # preloading it, bind other sites than this one, and are hard to undo
    ]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "frame-src": [NONE],
        "object-src": [NONE],
    }
}
