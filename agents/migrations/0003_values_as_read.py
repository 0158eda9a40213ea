"""A ruling knows a second copy of a document by what was first read in it, which items now hold."""

import json
from typing import Any

from django.db import migrations

from office.people.signatures import digest


def copy_from_kept_readings(apps: Any, schema_editor: Any) -> None:
    items, kept = (apps.get_model("agents", name).objects for name in ("Item", "KeptReading"))
    company = apps.get_model("office", "Business").objects.values_list("name", flat=True).first()
    for pk, fingerprint, sha256 in list(
        items.exclude(read_as="").values_list("pk", "read_as", "file__sha256")
    ):
        for each in kept.filter(reader=digest([fingerprint, company]), document=sha256):
            if not (reading := json.loads(each.reading_json))["left_out"]:
                items.filter(pk=pk).update(as_read=reading["values"])


class Migration(migrations.Migration):
    dependencies = [("agents", "0002_lines_and_references")]
    operations = [migrations.RunPython(copy_from_kept_readings, migrations.RunPython.noop)]
