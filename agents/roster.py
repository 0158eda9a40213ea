"""The agents that a page offers: the first few, or those whose names have what was typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from agents.models import Agent

FEW = 8
LONGEST_NAME = 100


@dataclass(frozen=True)
class Roster:
    """`agents/_find.html` is its search box, which an office of a few agents never sees."""

    agents: list[Agent]
    who: str
    has_more: bool

    def __iter__(self) -> Iterator[Agent]:
        return iter(self.agents)

    def __len__(self) -> int:
        return len(self.agents)

    @property
    def is_partial(self) -> bool:
        return bool(self.who) or self.has_more


def roster(agents: QuerySet[Agent], query: Mapping[str, Any]) -> Roster:
    if who := typed(query):  # shortest first, or “Ivy” could be lost behind “Ivy 2” and the rest
        agents = agents.filter(naming(who)).order_by(Length("employee__name"), "hired_at")
    found = list(agents[: FEW + 1])
    return Roster(found[:FEW], who, len(found) > FEW)


def typed(query: Mapping[str, Any], key: str = "who") -> str:
    return " ".join(query.get(key, "").replace("\0", "")[:LONGEST_NAME].split())


def naming(words: str, field: str = "employee__name") -> Q:
    # SQLite's LIKE knows the capitals of ASCII letters alone.
    return Q(
        *(
            (f"{field}__icontains", word) if word.isascii() else (f"{field}__iregex", re.escape(word))
            for word in words.split()
        )
    )
