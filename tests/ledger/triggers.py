"""`committed_db`: use it in place of pytest-django's `transactional_db`, whose flush the ledger refuses."""

import os
from urllib.parse import quote, urlencode, urlsplit

import pytest
from django.db import connection
from django.db.models.signals import post_migrate

LIST_TRIGGERS = {
    "sqlite": """
        SELECT 'DROP TRIGGER ' || name, sql FROM sqlite_master
        WHERE type = 'trigger' AND tbl_name LIKE 'ledger%'
    """,
    "postgresql": """
        SELECT 'DROP TRIGGER ' || tgname || ' ON ' || tgrelid::regclass, pg_get_triggerdef(oid)
        FROM pg_trigger WHERE NOT tgisinternal
    """,
}


def drop_triggers():
    """Returns the function that puts them back."""
    with connection.cursor() as cursor:
        cursor.execute(LIST_TRIGGERS[connection.vendor])
        triggers = cursor.fetchall()
        for drop, _ in triggers:
            cursor.execute(drop)

    def restore():
        with connection.cursor() as cursor:
            for _, create in triggers:
                cursor.execute(create)

    return restore


def database_url():
    name, options = connection.settings_dict["NAME"], connection.settings_dict["OPTIONS"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(name))}?{urlencode(options)}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()


@pytest.fixture
def committed_db(transactional_db):
    """Real commits, seen by threads. Gives the environment in which a child process sees them too."""
    yield os.environ | {"DATABASE_URL": database_url(), "DJANGO_SETTINGS_MODULE": "staffroom.settings"}

    restore = drop_triggers()

    # pytest-django flushes the tables after this fixture has ended, and a flush ends with this signal.
    def after_flush(**kwargs):
        post_migrate.disconnect(after_flush)
        restore()

    post_migrate.connect(after_flush, weak=False)
