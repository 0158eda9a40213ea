"""The full-text index of the handbook's current articles."""

from typing import Any

from django.db import migrations

_ADD = "INSERT INTO agents_article_words (rowid, title, text) SELECT new.id, new.title, new.text WHERE new.ended_at IS NULL;"
_REMOVE = "DELETE FROM agents_article_words WHERE rowid = old.id;"
STATEMENTS = {
    # A later migration that rebuilds the table of articles must make these triggers again.
    "sqlite": [
        "CREATE VIRTUAL TABLE agents_article_words USING fts5(title, text, tokenize='porter unicode61')",
        f"CREATE TRIGGER agents_article_added AFTER INSERT ON agents_article BEGIN {_ADD} END",
        f"CREATE TRIGGER agents_article_changed AFTER UPDATE ON agents_article BEGIN {_REMOVE} {_ADD} END",
        f"CREATE TRIGGER agents_article_deleted AFTER DELETE ON agents_article BEGIN {_REMOVE} END",
    ],
    "postgresql": [
        "CREATE INDEX agents_article_words ON agents_article USING gin "
        "((setweight(to_tsvector('english', title), 'A') || to_tsvector('english', text))) WHERE ended_at IS NULL"
    ],
}


def make_index(apps: Any, schema_editor: Any) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("agents", "0007_handbook")]
    operations = [migrations.RunPython(make_index)]
