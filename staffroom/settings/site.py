"""The apps, their middleware and templates, and the limits on a request."""

from ipaddress import ip_network
from pathlib import Path

import django_stubs_ext

from staffroom.environment import Environment, key

django_stubs_ext.monkeypatch()

_environment = Environment()
_package = Path(__file__).parent.parent

STAFFROOM_HOME = _environment.home.expanduser().absolute()
SECRET_KEY = key(STAFFROOM_HOME, "site").hex()
SECRETS_KEY = key(STAFFROOM_HOME, "secrets")

# Webhooks and channels reach only the public internet, and these.
ALERT_NETWORKS = [
    ip_network(each, strict=False) for each in _environment.alert_networks.replace(",", " ").split()
]

DEBUG = False
ROOT_URLCONF = "staffroom.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_htmx",
    "ledger",
    "office",
    "probation",
    "agents",
    "exams",
    "hiring",
    "audit",
    "api.alerts",
    "api.mcp",
    "api.rest",
    "operations",
]

MIDDLEWARE = [
    "operations.middleware.OperationsMiddleware",
    "api.rest.problems.ProblemMiddleware",
    "office.middleware.PublicAddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "office.middleware.MethodsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "office.middleware.OfficeMiddleware",
    "agents.extending.middleware.look_up_once",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout keeps them beside it.
        "DIRS": [next(p for p in (_package / "templates", _package.parent / "templates") if p.is_dir())],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["office.templatetags.office", "django.contrib.humanize.templatetags.humanize"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "office.business.context",
                "agents.inbox.contents.context",
            ],
        },
    }
]
FORM_RENDERER = "office.forms.Renderer"

FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
MOST_REQUEST_BYTES = 2**30
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
