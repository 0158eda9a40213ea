"""Each piece of work here asks the model three times before it waits or ends."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from typing import Literal

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from pydantic import create_model

from agents.costs.budgets import Budgeted, set_budget
from agents.costs.charts import cost_in_words
from agents.llm.connections import TRIAL, open_model
from agents.llm.local.model import Local
from agents.llm.prompt import OverBudgetError, Reply, UnreachableError
from agents.llm.scripted import Scripted
from agents.models import Spending
from agents.work.routing import try_again
from tests import cast


@pytest.fixture
def charge(monkeypatch, script):
    """`charge(quote, cost)` puts a price on the scripted model."""

    def priced(quote, cost):
        class Priced(Scripted):
            def quote(self, prompt):
                return quote and Decimal(quote)

            def complete(self, prompt):
                text = super().complete(prompt).text
                return Reply(text, tokens_in=90, tokens_out=10, cost=cost and Decimal(cost))

        monkeypatch.setattr("agents.llm.connections.Scripted", lambda: Priced(script))

    return priced


def ask(connection, agent=None):
    open_model(connection, agent_id=agent and agent.pk).complete(TRIAL)


def test_an_agents_budget_stops_it_before_it_is_passed_and_stops_nobody_else(
    ivy, owner, charge, model_connection
):
    charge("0.40", "0.25")
    set_budget(ivy, Decimal("0.50"), by=owner)
    work = cast.give(ivy, cast.invoices(1), by=owner)
    ask(model_connection)

    assert work.why.startswith("Out of budget. This agent has used $0.25 of its $0.50 for the month")
    assert ivy.spending.get().dollars == Decimal("0.25")

    set_budget(ivy, None, by=owner)
    try_again(work, by=owner)
    cast.settle()
    assert cast.waiting(work).tool == "add_rows"


def test_a_step_that_code_forced_does_not_count_as_asking(model_connection, tmp_path):
    (never_loaded := tmp_path / "model.gguf").touch()
    only_one = replace(TRIAL, answer=create_model("Lone", tool=(Literal["read"], ...)))

    Budgeted(Local(never_loaded), model_connection, None).complete(only_one)
    ask(model_connection)

    assert Spending.objects.get().calls == 1


def test_the_office_has_a_budget_from_the_start_which_begins_again_each_month(ivy, charge, model_connection):
    charge("60", "60")
    ask(model_connection)
    with pytest.raises(OverBudgetError, match=r"The office has used \$60.00 of its \$100.00"):
        ask(model_connection, ivy)

    with time_machine.travel(timezone.now() + timedelta(days=31)):
        ask(model_connection, ivy)


def test_a_call_under_way_has_its_money_set_aside(owner, charge, script, model_connection):
    charge("60", "1")
    script.otherwise = lambda prompt: ask(model_connection)

    with pytest.raises(OverBudgetError):
        ask(model_connection)
    assert len(script.prompts) == 1


def test_a_call_that_got_no_reply_costs_nothing(charge, script, model_connection):
    def dead(prompt):
        raise UnreachableError

    charge("60", "1")
    script.otherwise = dead
    with pytest.raises(UnreachableError):
        ask(model_connection)

    assert Spending.objects.get().dollars == 0


def test_an_unknown_price_is_shown_as_unknown_and_cannot_slip_under_a_chosen_budget(
    ivy, owner, charge, model_connection, browse
):
    charge(None, None)
    run = cast.give(ivy, cast.invoices(1), by=owner).runs.get()

    for page in ("/settings/costs/", f"/settings/costs/agents/{ivy.pk}/", run.get_absolute_url()):
        text = browse(owner).get(page).text
        assert ("Unknown" in text, "$0.00" in text) == (True, False)

    set_budget(None, Decimal(10), by=owner)
    with pytest.raises(OverBudgetError, match="unknown, so the monthly budget could not be kept"):
        ask(model_connection, ivy)


def test_the_charts_add_up_by_month_and_by_agent(ivy, owner, charge, model_connection, browse):
    charge("4", "4")
    with time_machine.travel(timezone.now().replace(day=15) - timedelta(days=30)):
        ask(model_connection, ivy)
    for whose in (ivy, ivy, ivy, None):
        ask(model_connection, whose)
    shown = browse(owner).get("/settings/costs/").context

    assert [(bar.use.cost, bar.size) for bar in shown["months"][-3:]] == [
        ("Nothing", 0),
        ("$4.00", 25),
        ("$16.00", 100),
    ]
    assert [(agent, bar.use.cost) for agent, bar in shown["staff"]] == [(ivy, "$12.00"), (None, "$4.00")]


def test_a_runs_page_shows_all_that_each_turn_held(ivy, owner, charge, browse):
    charge("0.01", "0.01")
    run = cast.give(ivy, cast.invoices(1), by=owner).runs.get()
    text = browse(owner).get(run.get_absolute_url()).text

    for part in (
        "You work in an office",
        "File the post.",
        "- add_rows: add",
        "90 tokens in",
        "cost: $0.0100",
    ):
        assert part in text


def test_only_an_owner_sets_a_budget(reviewer):
    with pytest.raises(PermissionDenied):
        set_budget(None, None, by=reviewer)


def test_a_tiny_cost_is_never_shown_as_nothing():
    assert cost_in_words(Decimal("0.000001")) == "$0.0001"
    assert cost_in_words(Decimal(2), unpriced=True) == "$2.00, and more that is unknown"
