"""Monthly budgets for an agent and for the office. Every use of a model is counted against them."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from pydantic import BaseModel

from agents.llm.prompt import Model, OverBudgetError, Prompt, Reply, Wrapper
from agents.models import Agent, Connection, MonthlyBudget, Spending
from ledger.entries import record
from office import business
from office.access import OWNERS, require
from office.models import Business, Person

DEFAULT_FOR_THE_OFFICE = Decimal("100.00")
WHERE = "Settings → Costs"


def this_month() -> date:
    return timezone.localdate(timezone=business.current().zone).replace(day=1)


def office_budget() -> Decimal | None:
    chosen = MonthlyBudget.objects.filter(agent=None).first()
    return chosen.dollars if chosen else DEFAULT_FOR_THE_OFFICE


@transaction.atomic
def set_budget(agent: Agent | None, dollars: Decimal | None, *, by: Person) -> None:
    require(by, OWNERS)
    _take_turns()
    MonthlyBudget.objects.update_or_create(agent=agent, defaults={"dollars": dollars})
    details = {"sentence": "no limit" if dollars is None else f"${dollars:,.2f}"}
    if agent:
        record("budget.set_for_agent", actor=by.id, agent=agent.pk, details=details)
    else:
        record("budget.set_for_office", actor=by.id, details=details)


@dataclass(frozen=True)
class Budgeted(Wrapper):
    """The most that a call could cost is set aside first. After a crash, that is what stays counted."""

    model: Model
    connection: Connection
    agent_id: UUID | None

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        quote = self.quote(prompt)
        account, reserved = self._reserve(quote), quote or 0
        try:
            reply = self.model.complete(prompt)
        except Exception:
            account.update(dollars=F("dollars") - reserved)
            raise
        account.update(
            dollars=F("dollars") + (0 if reply.cost is None else reply.cost - reserved),
            calls=F("calls") + int(reply.was_asked),
            unpriced=F("unpriced") + int(reply.cost is None),
            tokens=F("tokens") + reply.tokens_in + reply.tokens_out,
        )
        return reply

    @transaction.atomic
    def _reserve(self, quote: Decimal | None) -> QuerySet[Spending]:
        _take_turns()
        month = this_month()
        if quote != 0:
            self._must_afford(quote, Spending.objects.filter(month=month))
        row, _ = Spending.objects.get_or_create(
            month=month, agent_id=self.agent_id, connection=self.connection
        )
        account = Spending.objects.filter(pk=row.pk)
        account.update(dollars=F("dollars") + (quote or 0))
        return account

    def _must_afford(self, quote: Decimal | None, spending: QuerySet[Spending]) -> None:
        chosen = {
            whose: MonthlyBudget.objects.filter(agent=whose).values_list("dollars", flat=True).first()
            for whose in (None, self.agent_id)
        }
        if quote is None:
            # Many an unpriced model is the owner's own server, so only a budget that they chose stops it.
            if any(dollars is not None for dollars in chosen.values()):
                raise OverBudgetError(
                    f"The price of {self.connection.label} is unknown, so the monthly budget could not be "
                    f"kept. An owner can give its price in {WHERE}."
                )
            return
        for whose, dollars in (chosen | {None: office_budget()}).items():
            theirs = spending.filter(agent=whose) if whose else spending
            spent = theirs.aggregate(spent=Sum("dollars", default=Decimal(0)))["spent"]
            if dollars is not None and spent + quote > dollars:
                who = "This agent" if whose else "The office"
                raise OverBudgetError(
                    f"{who} has used ${spent:,.2f} of its ${dollars:,.2f} "
                    f"for the month, and asking again could pass that. An owner can raise it in {WHERE}."
                )


def _take_turns() -> None:
    """Or two workers could each find room for the last dollar."""
    Business.objects.select_for_update().first()
