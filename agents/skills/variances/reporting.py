"""The report on one file: its totals, a chart of the widest gaps, the commentary and the table."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from agents.fields import Values
from agents.skills.skill import Brief
from agents.skills.variances.commentary import gap, total
from agents.skills.variances.fields import COST, INCOME, amount, verdict_on
from office.typesetting import typeset
from office.wording import count

MOST_BARS = 8
MOST_ROWS = 40  # so that it stays within two pages
LONGEST_NAME = 36
GROUPS = ((INCOME, "Income"), (COST, "Costs"))


def report(name: str, rows: Sequence[Values], brief: Brief) -> bytes:
    """Every sum is done again from the rows, which a person may have corrected."""
    rows = [
        dict.fromkeys(("line", "budget", "actual")) | row | {"kind": row.get("kind") or COST} for row in rows
    ]
    widest = sorted(rows, key=lambda row: -abs(gap(row)))
    shown = {id(row) for row in widest[:MOST_ROWS]}
    groups = [
        {"title": title, "lines": _lines(own, shown), "total": _total(f"Total {title.lower()}", kind, own)}
        for kind, title in GROUPS
        if (own := [row for row in rows if row["kind"] == kind])
    ]
    profit = (total(rows, INCOME, side) - total(rows, COST, side) for side in ("budget", "actual"))
    data = {
        "business": brief.company or "Budget and actual",
        "source": name,
        "period": rows[0].get("period") or "",
        "comment": next(filter(None, (row.get("comment") for row in rows)), ""),
        "bars": [
            _cells(row) | {"share": float(abs(gap(row) / gap(widest[0])))}
            for row in widest[:MOST_BARS]
            if gap(row)
        ],
        "groups": groups,
        "result": _figures("Income less costs", INCOME, *profit) if len(groups) > 1 else None,
        "has_gaps": any(row["budget"] is None or row["actual"] is None for row in rows),
    }
    return typeset(Path(__file__).with_name("report.typ"), data)


def _lines(rows: Sequence[Values], shown: set[int]) -> list[dict[str, object]]:
    lines = [_cells(row) for row in rows if id(row) in shown]
    if rest := [row for row in rows if id(row) not in shown]:
        lines.append(_total(count(len(rest), "other line"), rest[0]["kind"] or COST, rest))
    return lines


def _total(name: str, kind: str, rows: Sequence[Values]) -> dict[str, object]:
    return _figures(name, kind, total(rows, kind, "budget"), total(rows, kind, "actual"))


def _cells(row: Values) -> dict[str, object]:
    name = row["line"] or ""
    name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    return _figures(name, row["kind"], amount(row, "budget"), amount(row, "actual"))


def _figures(
    name: str, kind: str | None, budget: Decimal | None, actual: Decimal | None
) -> dict[str, object]:
    variance = None if actual is None else actual - (budget or 0)
    return {
        "name": name,
        "budget": _shown(budget),
        "actual": _shown(actual),
        "variance": ("+" if variance and variance > 0 else "") + _shown(variance),
        "verdict": "" if variance is None else verdict_on(kind, variance).replace("_", " ").capitalize(),
    }


def _shown(value: Decimal | None) -> str:
    return "–" if value is None else f"{value:,.2f}".replace("-", "−")
