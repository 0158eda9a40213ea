"""Fill in the digest of each job file's skill and tools."""

import json
from hashlib import sha256
from typing import Any

import rfc8785
from django.db import migrations


def index(apps: Any, schema_editor: Any) -> None:
    for version in apps.get_model("agents", "JobVersion").objects.all():
        parts = {k: part for k, part in json.loads(version.text).items() if k in ("skill", "tools", "terms")}
        version.tools_key = sha256(rfc8785.dumps(parts)).hexdigest()
        version.save(update_fields=["tools_key"])


class Migration(migrations.Migration):
    dependencies = [("agents", "0022_keys_and_indexes")]
    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
