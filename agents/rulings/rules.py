"""Making a ruling into a standing rule, and retiring one."""

from django.db import transaction
from django.utils import timezone

from agents.lists.findings import Finding
from agents.lists.identity import party_named
from agents.models import Rule, Ruling
from agents.rulings import ruling as rulings
from agents.rulings.effects import Kind
from agents.rulings.lines import Line, open_lines
from agents.rulings.standing import Precedents, under_rule
from ledger.entries import record
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from probation.locking import locked

_HOW_MUCH = {Kind.NOT_BUSINESS, Kind.PART_BUSINESS}


def offered_by(ruling: Ruling) -> Rule | None:
    """The rule that a ruling suggests, unsaved. None if it suggests none, or that rule already stands."""
    fields = ruling.item.work.agent.current.job.fields
    sentence, whose = ruling.terms.as_rule(ruling.name), party_named(fields, ruling.name)
    if not (sentence and whose):
        return None
    rule = Rule(
        list_name=ruling.list_name,
        terms_json=ruling.terms_json,
        sentence=sentence,
        name=ruling.name,
        party=whose,
    )
    return None if any(other.terms == rule.terms for other in replaced_by(rule)) else rule


def replaced_by(rule: Rule) -> list[Rule]:
    """The standing rules that answer the same question about the same party."""
    kinds = _HOW_MUCH if rule.terms.kind in _HOW_MUCH else {rule.terms.kind}
    standing = Rule.objects.filter(list_name=rule.list_name, party=rule.party, retired_at=None)
    return [other for other in standing if other.terms.kind in kinds]


def would_change(rule: Rule) -> list[tuple[Line, Finding]]:
    lines = list(open_lines(rule.list_name, rule.party))
    if not lines:
        return []
    precedents = Precedents(lines[0].version.job)
    ruled = ((line, under_rule(rule, line.finding, line.fields, line.item)) for line in lines)
    outcomes = (
        (line, precedents.following(rule.terms, line.finding, after, line.item)) for line, after in ruled
    )
    return [(line, after) for line, after in outcomes if after != line.finding]


def make_rule(ruling: Ruling, *, by: Person) -> Rule:
    """It changes the open rows now, each by a ruling of its own, and later ones as they are read."""
    with locked(ruling.item.work.agent_id):
        require(by, JUDGES)
        if not (rule := offered_by(ruling)):
            raise RefusedError("That ruling offers no rule, or its rule already stands.")
        for earlier in replaced_by(rule):
            retire(earlier, by=by)
        rule.by = by
        rule.save(force_insert=True)
        record("rule.made", actor=by.id, subject=rule.pk, details=_details(rule))
        for line, after in would_change(rule):
            rulings.carry_out(rulings.draft(line, rule.terms, by), line, after)
        return rule


@transaction.atomic
def retire(rule: Rule, *, by: Person) -> None:
    """The rows that it has changed stay as they are."""
    require(by, JUDGES)
    if not Rule.objects.filter(pk=rule.pk, retired_at=None).update(retired_at=timezone.now()):
        raise RefusedError("That rule has already been retired.")
    record("rule.retired", actor=by.id, subject=rule.pk, details=_details(rule))


def _details(rule: Rule) -> dict[str, str]:
    return {"sentence": rule.sentence, "list": rule.list_name}
