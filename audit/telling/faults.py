"""Requests that a person ruled wrong or marked unsafe: whose work each was, and which rows it made."""

from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q

from agents.fields import Values
from agents.models import Row
from probation.models import Correction, Request, State

FAULTINGS = ("request.ruled_wrong", "freedom.corrected")


@dataclass(frozen=True)
class Faulted:
    carried_out: bool = False
    editor: UUID | None = None  # the person whose edit it was
    rows: list[tuple[str, Values]] = field(default_factory=list)  # each with its list's name


def faulted_requests(among: Collection[UUID | None] | None = None) -> dict[UUID | None, Faulted]:
    requests = Request.objects.all() if among is None else Request.objects.filter(pk__in=filter(None, among))
    requests = requests.filter(Q(ruled_wrong=True) | Q(pk__in=Correction.objects.values("request")))
    faulted: dict[UUID | None, Faulted] = {
        pk: Faulted(state == State.DONE, editor)
        for pk, state, editor in requests.values_list("pk", "state", "replaces__decided_by")
    }
    rows = Row.objects.filter(added_by__in=requests, ruling=None).order_by("added_at")
    for request, list_name, values in rows.values_list("added_by", "list_name", "values"):
        if request in faulted:  # unless it was faulted between the two queries
            faulted[request].rows.append((list_name, values))
    return faulted
