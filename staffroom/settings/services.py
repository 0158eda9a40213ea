"""The database, the queue, the file store and the log."""

from typing import Any

import dj_database_url

from staffroom.environment import Environment
from staffroom.settings.site import STAFFROOM_HOME

_environment = Environment()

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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Its warnings name the path, and an invitation's path is a secret.
    "loggers": {"django.request": {"level": "ERROR"}},
}
