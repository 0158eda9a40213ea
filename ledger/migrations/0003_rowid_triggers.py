"""SQLite gives most tables a hidden row id, and a REPLACE that names one would pass the earlier triggers."""

from collections.abc import Iterator

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def sqlite() -> Iterator[str]:
    # An entry's id is its row id, and is guarded already.
    for table in ("ledger_position", "ledger_checkpoint", "ledger_detail", "ledger_unsealed"):
        yield (
            f"CREATE TRIGGER {table}_no_replace_rowid BEFORE INSERT ON {table} "  # noqa: S608
            f"WHEN EXISTS (SELECT 1 FROM {table} WHERE rowid = NEW.rowid) "
            "BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"
        )


def install(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for statement in sqlite():
            editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("ledger", "0002_triggers")]
    operations = [migrations.RunPython(install)]
