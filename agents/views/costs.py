"""What the models have cost, and the budgets and prices behind that."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from agents.costs import budgets, charts, pricing
from agents.costs.forms import BudgetForm, PriceForm
from agents.models import Agent, Connection, Listing, MonthlyBudget, Spending
from agents.views.staff import find_agent
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted

AGENTS_ON_A_PAGE = 50


@allow(OWNERS)
def costs(request: SignedInRequest, agent_id: UUID | None = None) -> HttpResponse:
    """The office's, or one agent's."""
    agent = find_agent(agent_id) if agent_id else None
    chosen = MonthlyBudget.objects.filter(agent=agent).values_list("dollars", flat=True)
    budget = chosen.first() if agent else budgets.office_budget()
    form = BudgetForm(posted(request), initial={"dollars": budget})
    if form.is_valid():
        budgets.set_budget(agent, form.cleaned_data["dollars"], by=request.user)
        messages.success(request, "The budget is saved.")
        return redirect(request.path)

    months = charts.last_months(budgets.this_month())
    month = next((each for each in months if str(each) == request.GET.get("month")), months[-1])
    spending = (agent.spending.all() if agent else Spending.objects.all()).filter(month__gte=months[0])
    by_month = dict.fromkeys(months, charts.Use()) | charts.use_by("month", spending)
    # The built-in model costs nothing, and a chart of noughts would say nothing.
    measure = "dollars" if any(use.dollars for use in by_month.values()) else "calls"
    context: dict[str, Any] = {
        "agent": agent,
        "form": form,
        "budget": budget,
        "now": by_month[months[-1]],
        "month": month,
        "measure": measure,
        "months": charts.bars(by_month.items(), measure=measure),
    }
    if not agent:
        most_first = charts.sums_by("agent", spending.filter(month=month)).order_by(
            f"-all_{measure}", "agent_id"
        )
        page = Paginator(most_first, AGENTS_ON_A_PAGE).get_page(request.GET.get("page"))
        by_agent = charts.bars(charts.uses_in("agent", page).items(), measure=measure)
        staff = Agent.objects.select_related("employee", "monthly_budget").in_bulk(
            [bar.of for bar in by_agent]
        )
        remote = Connection.objects.exclude(address="").select_related("listing")
        context |= {
            "page": page,
            "staff": [(staff.get(bar.of), bar) for bar in by_agent],
            "prices": [(connection, pricing.rates_of(connection)) for connection in remote],
        }
    return render(request, "agents/costs/costs.html", context)


@allow(OWNERS)
def price(request: SignedInRequest, connection_id: UUID) -> HttpResponse:
    connection = get_object_or_404(Connection.objects.exclude(address=""), pk=connection_id)
    listed_as = Listing.objects.filter(connection=connection).values_list("name", flat=True).first()
    initial = {"price_in": connection.price_in, "price_out": connection.price_out, "listed_as": listed_as}
    form = PriceForm(posted(request), initial=initial)
    if form.is_valid():
        pricing.set_price(connection, **form.cleaned_data, by=request.user)
        return redirect("costs")
    context = {"connection": connection, "form": form, "rates": pricing.rates_of(connection)}
    return render(request, "agents/costs/price.html", context)


urlpatterns = [
    path("", costs, name="costs"),
    path("agents/<uuid:agent_id>/", costs, name="agent_costs"),
    path("prices/<uuid:connection_id>/", price, name="model_price"),
]
