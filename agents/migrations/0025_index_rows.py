"""Fill in whose each row and reading is, and each reading's list and date."""

import json
from contextlib import suppress
from typing import Any

from django.db import migrations

from agents.fields import Field
from agents.lists.identity import dated, party, party_key


def index(apps: Any, schema_editor: Any) -> None:
    rows, items = (apps.get_model("agents", name).objects for name in ("Row", "Item"))
    # Oldest first, so that a reading that a person gave goes by its agent's last job file.
    for version in apps.get_model("agents", "JobVersion").objects.order_by("number"):
        fields = [Field.model_validate(field) for field in json.loads(version.text)["fields"]]
        for pk, values in list(rows.filter(version=version).values_list("pk", "values")):
            rows.filter(pk=pk).update(party_key=party_key(party(fields, values)))
        read = items.filter(work__agent=version.agent_id, read_as__in=(version.fingerprint, ""))
        for pk, reading in list(read.exclude(reading_json="").values_list("pk", "reading_json")):
            values = json.loads(reading)["values"]
            keys: dict[str, Any] = {
                "list_key": version.list_key,
                "party_key": party_key(party(fields, values)),
            }
            with suppress(ValueError):  # an erasure has struck it out
                keys["dated"] = dated(fields, values)
            items.filter(pk=pk).update(**keys)


class Migration(migrations.Migration):
    dependencies = [("agents", "0024_parties_and_dates")]
    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
