"""Settings. An office needs no configuration: docs/running.md lists what the environment can change."""

from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF

from staffroom.environment import Environment, key

django_stubs_ext.monkeypatch()

_environment = Environment()
_package = Path(__file__).parent

STAFFROOM_HOME = _environment.home.expanduser().absolute()
SECRET_KEY = key(STAFFROOM_HOME, "site").hex()
SECRETS_KEY = key(STAFFROOM_HOME, "secrets")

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
    "django_htmx",
    "ledger",
    "office",
    "probation",
    "agents",
    "exams",
    "hiring",
    "audit",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "office.middleware.OfficeMiddleware",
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

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": STAFFROOM_HOME / "office.sqlite3",
    "OPTIONS": {
        # A deferred transaction that later writes fails at once when another writer is ahead of it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Without recursive triggers, INSERT OR REPLACE would pass the ledger's delete trigger.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON",
    },
}
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_environment.database_url) if _environment.database_url else _sqlite
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}

TASKS_RAISE = False  # a failed task is logged and tried again
CELERY_BROKER_URL = _environment.redis_url
if _environment.redis_url:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": _environment.redis_url,
        }
    }

MEDIA_ROOT = STAFFROOM_HOME / "files"
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"allow_overwrite": True},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
MOST_REQUEST_BYTES = 2**30
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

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
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SESSION_COOKIE_NAME = "staffroom_session"
CSRF_COOKIE_NAME = "staffroom_csrf"
CSRF_FAILURE_VIEW = "office.views.errors.stale_form"
SITE_URL = str(_environment.url).rstrip("/") if _environment.url else None
if _environment.url:
    ALLOWED_HOSTS.append(str(_environment.url.host))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _environment.url.scheme == "https"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Its warnings name the path, and an invitation's path is a secret.
    "loggers": {"django.request": {"level": "ERROR"}},
}
