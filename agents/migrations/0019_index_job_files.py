"""Fill in what is now kept beside each job file."""

import json
from hashlib import sha256
from typing import Any

import rfc8785
from django.db import migrations


def index(apps: Any, schema_editor: Any) -> None:
    for agent in apps.get_model("agents", "Agent").objects.all():
        jobs = {}
        for version in agent.versions.order_by("number"):
            job = jobs[version.pk] = json.loads(version.text)
            version.list_key, version.fields_key = (
                sha256(rfc8785.dumps(job[part])).hexdigest() for part in ("list_name", "fields")
            )
            version.save(update_fields=["list_key", "fields_key"])
        may_read_mail = all("mailboxes" in each["sources"] for each in (job, jobs.get(agent.working_id, job)))
        agent.on_rota = may_read_mail and job["schedule"] != "as_work_arrives"
        agent.save(update_fields=["on_rota"])


class Migration(migrations.Migration):
    dependencies = [("agents", "0018_many_agents")]
    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
