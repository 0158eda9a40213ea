"""Counts the runs that an office has already made. One that had no monthly limit is not given one."""

from collections import Counter, defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations


def count_past_calls(apps: Any, schema_editor: Any) -> None:
    if not (business := apps.get_model("office", "Business").objects.first()):
        return
    apps.get_model("agents", "MonthlyBudget").objects.create(agent=None, dollars=None)
    columns = ("at", "run__work__agent", "run__version__connection", "cost", "tokens_in", "tokens_out")
    calls = apps.get_model("agents", "ModelCall").objects.values_list(*columns)
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for at, agent, connection, cost, *tokens in calls.iterator():
        month = at.astimezone(ZoneInfo(business.time_zone)).date().replace(day=1)
        sums[month, agent, connection].update(
            dollars=cost or 0, calls=1, unpriced=int(cost is None), tokens=sum(tokens)
        )
    for (month, agent, connection), totals in sums.items():
        apps.get_model("agents", "Spending").objects.create(
            month=month, agent_id=agent, connection_id=connection, **totals
        )


class Migration(migrations.Migration):
    dependencies = [("agents", "0004_costs")]
    operations = [migrations.RunPython(count_past_calls, migrations.RunPython.noop)]
