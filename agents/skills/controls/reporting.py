"""The gap report: every rule, gaps first, beside what each listed policy says about it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from agents.fields import Values
from agents.skills.controls.comparing import compare
from agents.skills.controls.fields import Finding
from agents.skills.controls.paragraphs import Paragraph
from agents.skills.controls.rulebook import RULEBOOK, Rule, rulebook
from agents.skills.controls.statements import statements_in
from agents.skills.skill import Brief
from office.typesetting import typeset
from office.wording import count, listed

SHORT, UNCOVERED, UNCHECKED, MET = GROUPS = (
    "Falls short",
    "Not covered by any policy",
    "Not yet checked",
    "Met",
)


def report(name: str, rows: Sequence[Values], brief: Brief) -> bytes:
    """A policy that has been checked again stands as it was last read."""
    reference = brief.references[RULEBOOK.name]
    rules = rulebook(reference).rules
    by_rule: dict[str | None, dict[str, Values]] = defaultdict(dict)
    for row in (*brief.listed, *rows):
        by_rule[row.get("rule")][row.get("policy") or name] = row
    groups: dict[str, list[object]] = {title: [] for title in GROUPS}
    for rule in rules:
        own = by_rule[rule.quote]
        quotes = [
            {"policy": policy, "passage": row.get("passage") or "", "why": _why(rule, row)}
            for finding in (Finding.FALLS_SHORT, Finding.MET)
            for policy, row in own.items()
            if row.get("finding") == finding
        ]
        group = _group({row.get("finding") for row in own.values()})
        groups[group].append({"reference": rule.reference, "rule": rule.quote, "quotes": quotes})
    policies = sorted({policy for rule in rules for policy in by_rule[rule.quote]}) or [name]
    data = {
        "business": brief.company or "Policies",
        "summary": f"{len(groups[MET]):,} of {count(len(rules), 'rule')} met.",
        "sources": f"It compares {listed(policies)} with {reference.name}.",
        "groups": [
            {"title": title, "is_gap": title != MET, "rules": own} for title, own in groups.items() if own
        ],
    }
    return typeset(Path(__file__).with_name("report.typ"), data)


def _group(findings: set[str | None]) -> str:
    """One policy that allows less undoes another that meets the rule."""
    if Finding.FALLS_SHORT in findings:
        return SHORT
    return MET if Finding.MET in findings else UNCOVERED if findings else UNCHECKED


def _why(rule: Rule, row: Values) -> str:
    """Worked out again from the quotations, and only where it is plain which words answer which."""
    said = list(statements_in(Paragraph(row.get("passage") or "")))
    if row.get("finding") == Finding.MET:
        return ""
    is_plain = len(said) == len(rule.demands) == 1 and row.get("passage")
    return " ".join(compare(rule.demands[0], said[0]).shortfalls if is_plain else ()) or "This falls short."
