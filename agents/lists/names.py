"""The names of the lists that have rows."""

from typing import Any

from django.db.models import QuerySet

from agents.models import Row
from office.planner import first_of_each


def list_names(most: int = 2**31, start: str = "") -> QuerySet[Row, Any]:
    one_each = first_of_each(Row.objects.current(), "list_name", start=start, most=most)
    return Row.objects.filter(one_each).order_by("list_name").values_list("list_name", flat=True)
