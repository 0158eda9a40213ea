"""Brings each line's budget and actual figures together, however each side spells it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from rapidfuzz import fuzz, process

from agents.skills.variances.books import Figure
from agents.skills.variances.columns import Side
from agents.tables.headings import plain

ALIKE = 88  # out of 100
_CODE = re.compile(r"^(\d{3,6})\b[\s.:·-]*(?=\S)|\s*\((\d{3,6})\)$")


@dataclass(eq=False)
class Pair:
    figures: list[Figure] = field(default_factory=list)  # the budget's first
    also_called: str = ""  # set where two names were only alike

    @property
    def name(self) -> str:
        return self.figures[0].name

    def on(self, side: Side) -> list[Figure]:
        return [figure for figure in self.figures if figure.side is side]

    def total(self, side: Side) -> Decimal | None:
        values = [figure.value for figure in self.on(side) if figure.value is not None]
        return sum(values, Decimal(0)) if values else None


def pairs_of(budget: Sequence[Figure], actuals: Sequence[Figure]) -> list[Pair]:
    # "Other" under Income and "Other" under Costs are two lines.
    kinds = defaultdict(set)
    for figure in budget:
        kinds[_key(figure.name)].add(figure.kind)
    names_by_code = {code: _key(figure.name) for figure in budget if (code := _code(figure))}
    pairs: dict[tuple[str, str], Pair] = defaultdict(Pair)
    for figure in (*budget, *actuals):
        key = _key(figure.name)
        key = key if key in kinds else names_by_code.get(_code(figure), key)
        pairs[key, figure.kind if len(kinds.get(key, ())) > 1 else ""].figures.append(figure)
    lonely = {key: key[0] for key, pair in pairs.items() if not pair.on(Side.ACTUAL)}
    for name, kind in [key for key, pair in pairs.items() if not pair.on(Side.BUDGET)]:
        alike = process.extract(name, lonely, scorer=fuzz.token_set_ratio, score_cutoff=ALIKE, limit=2)
        if len(alike) == 1:
            stray, pair = pairs.pop((name, kind)), pairs[alike[0][2]]
            pair.figures += stray.figures
            pair.also_called = stray.name
    return list(pairs.values())


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return " ".join(word for word in plain(_CODE.sub("", name)).split() if word != "and") or name


def _code(figure: Figure) -> str:
    found = _CODE.search(figure.name)
    return figure.code or (found[1] or found[2] if found else figure.name * figure.name.isdigit())
