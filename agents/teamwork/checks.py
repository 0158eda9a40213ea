"""One agent checking another's work. A check can hold a call back for a person, and can never allow one."""

from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from agents.lists.findings import Heap
from agents.models import Agent, Item, SecondReading, Work
from agents.teamwork.comparing import differences
from office.wording import count
from probation.gate import Findings

MOST_SHOWN = 20  # at the top of a page; each is beside its row too
CANNOT_BE_CALLED = "{} runs elsewhere, so Staffroom cannot call on it for a check."
_NO_ROW = (Heap.DUPLICATE, Heap.OTHER_PERIOD)


@dataclass(frozen=True)
class Opinion:
    """Where the check of one piece of work stands."""

    sentence: str
    agrees: bool = False
    is_coming: bool = False
    differences: dict[UUID, list[str]] = field(default_factory=dict)  # by item

    @property
    def shown(self) -> list[tuple[Item, list[str]]]:
        first = list(self.differences)[:MOST_SHOWN]
        items = Item.objects.filter(pk__in=first).only("name", "line")
        return [(item, self.differences[item.pk]) for item in items]


def rows_to_check(work: Work) -> QuerySet[Item]:
    """All that its agent took to be its work, whatever has been ruled since."""
    return work.items.filter(problem="").exclude(as_read={}).exclude(heap__in=_NO_ROW)


@transaction.atomic
def ask_for_check(work: Work) -> Work | None:
    """Once for each piece of work. A check only reads, so it sets off no other."""
    checker = _checker(work)
    if not checker or _check_of(work) or _bar(checker, work) or not rows_to_check(work).exists():
        return None
    check = Work.objects.create(
        agent=checker,
        title=f"Check: {work.title}"[:300],
        route=Work.Route.CHECK,
        source=work,
        state=Work.State.WAITING,
    )
    check.mailboxes.set(work.mailboxes_behind)
    return check


def opinion_of(work: Work) -> Opinion | None:
    """None where nobody is set to check it, or it holds nothing to check."""
    if work.is_errand:
        return None
    check = _check_of(work)
    checker = check.agent if check else _checker(work)
    if not checker or (not check and work.state == Work.State.DONE):  # it was done before any was set
        return None
    if not (items := list(rows_to_check(work).defer("document_json", "reading_json"))):
        return None
    seconds = SecondReading.objects.filter(item__work=work).in_bulk()
    fields, found = work.agent.current.job.fields, {}
    for item in items:
        if second := seconds.get(item.pk):
            said = (
                [second.objection] if second.objection else differences(fields, item.as_read, second.values)
            )
            if lines := [f"{checker} {words}" for words in said]:
                found[item.pk] = lines
    if check and check.state == Work.State.WORKING and any(item.pk not in seconds for item in items):
        return Opinion(f"{checker} is still checking this.", is_coming=True, differences=found)
    if found:
        return Opinion(
            f"{checker} checked this, and disagrees about {count(len(found), 'row')}.", differences=found
        )
    if all(item.pk in seconds for item in items):
        return Opinion(f"{checker} checked this and agrees.", agrees=True)
    why = _bar(checker, work) or checker.hindrance or (check.why if check else "")
    return Opinion(f"{checker} has not checked this. {why}".strip())


def heeding(opinion: Opinion | None, findings: Findings) -> Findings:
    """No earned freedom covers work that its checker has not agreed with."""
    if not opinion or opinion.agrees or findings.not_covered:
        return findings
    return replace(findings, not_covered=opinion.sentence)


def _checker(work: Work) -> Agent | None:
    """As it is set now, which may be since a long run began."""
    chosen = Agent.objects.filter(pk=work.agent_id).values("checker")
    return Agent.objects.filter(pk__in=chosen).select_related("employee", "working").first()


def _check_of(work: Work) -> Work | None:
    return work.offshoots.filter(route=Work.Route.CHECK).select_related("agent__employee").first()


def _bar(checker: Agent, work: Work) -> str:
    if checker.employee.dismissed:
        return checker.hindrance
    if checker.current.connection.runs_elsewhere:
        return CANNOT_BE_CALLED.format(checker)
    return checker.kept_from_mail if work.mailboxes_behind.exists() else ""
