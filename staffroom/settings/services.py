"""The database, the queue, the file store and the log."""

from typing import Any

import dj_database_url

from operations.logs import OURS
from staffroom.environment import Environment
from staffroom.settings.site import SECRETS_KEY, STAFFROOM_HOME

_environment = Environment()

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": STAFFROOM_HOME / "office.sqlite3",
    "OPTIONS": {
        # A deferred transaction that later writes fails at once when another writer is ahead of it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # A commit changes a few bytes in each of many indexes, so small pages write least.
        # Without recursive triggers, INSERT OR REPLACE would pass the ledger's delete trigger.
        "init_command": "PRAGMA page_size=2048; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
        "PRAGMA recursive_triggers=ON; PRAGMA wal_autocheckpoint=8000; PRAGMA cache_size=-8000",
    },
}
DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(_environment.database_url) if _environment.database_url else _sqlite
}
DATABASES["default"] |= {
    "ENGINE": DATABASES["default"]["ENGINE"].replace("django.db", "ledger"),
    "CONN_MAX_AGE": 600,
    "CONN_HEALTH_CHECKS": True,
}

MODEL_SECONDS = _environment.model_seconds
if DATABASES["default"]["ENGINE"].endswith("postgresql"):
    # A host that vanishes holds its locks until PostgreSQL notices, which by default takes two hours.
    _keep_alive = "-c tcp_keepalives_idle=20 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=4"
    # Compiling a query or starting workers for it takes longer than any that a page makes.
    _at_once = "-c jit=off -c max_parallel_workers_per_gather=0"
    _given = DATABASES["default"].get("OPTIONS", {})
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 10,
        "keepalives_idle": 20,
        "tcp_user_timeout": 40_000,
        **_given,
        "options": f"{_keep_alive} {_at_once} {_given.get('options', '')}",
    }

TASKS_RAISE = False  # a failed task is logged and tried again
CELERY_BROKER_URL = _environment.redis_url
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "office.cache.SharedCache", "LOCATION": str(STAFFROOM_HOME / "limits")}
}
if _environment.redis_url:
    CACHES["host"] = CACHES["default"]
    CACHES["default"] = {
        "BACKEND": "operations.cache.RedisOrHostCache",
        "LOCATION": _environment.redis_url,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

MEDIA_ROOT = STAFFROOM_HOME / "files"
FILES_URL = _environment.files
STORAGES: dict[str, Any] = {
    "default": {"BACKEND": "office.storage.folder.Folder"},
    "safe": {"BACKEND": "office.storage.folder.SafeFolder"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if FILES_URL:
    _bucket, _, _prefix = FILES_URL.removeprefix("s3://").partition("/")
    STORAGES["default"] = {
        "BACKEND": "office.storage.bucket.Bucket",
        "OPTIONS": {"bucket_name": _bucket, "location": f"{_prefix}/files".lstrip("/")},
    }
    STORAGES["safe"] = {
        "BACKEND": "office.storage.bucket.SafeBucket",
        "OPTIONS": {"bucket_name": _bucket, "location": _prefix, "key": SECRETS_KEY},
    }

METRICS_TOKEN = _environment.metrics_token
LOG_FORMAT = _environment.log
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "operations.logs.PlainLines"},
        "json": {"()": "operations.logs.JsonLines"},
        "revealing": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},  # a warning for every 404 would say nothing
        "celery.beat": {"level": "CRITICAL"},  # without Redis it complains of every queue, every two seconds
        **{name: {"level": "INFO"} for name in OURS if LOG_FORMAT == "json"},
    },
}
