from django.db import models

from agents.models.agent import Agent
from agents.models.connection import Connection


class Spending(models.Model):
    """A month's use of one model by one agent, or by the office itself for hiring and sorting the post."""

    month = models.DateField(db_index=True)  # its first day, in the business's time zone
    agent = models.ForeignKey(Agent, models.PROTECT, null=True, related_name="spending")
    connection = models.ForeignKey(Connection, models.PROTECT, related_name="+")
    dollars = models.DecimalField(max_digits=16, decimal_places=8, default=0)  # with what is set aside
    calls = models.PositiveIntegerField(default=0)
    unpriced = models.PositiveIntegerField(default=0)  # calls whose cost is unknown
    tokens = models.PositiveBigIntegerField(default=0)


class MonthlyBudget(models.Model):
    """An agent's or, with no agent, the whole office's."""

    agent = models.OneToOneField(Agent, models.PROTECT, null=True, related_name="monthly_budget")
    dollars = models.DecimalField(max_digits=9, decimal_places=2, null=True)  # None: there is no limit


class Listing(models.Model):
    """What OpenRouter calls a model, and last asked for it. No cost is ever worked out from this."""

    connection = models.OneToOneField(Connection, models.PROTECT, related_name="listing")
    name = models.CharField(max_length=200)
    price_in = models.DecimalField(max_digits=12, decimal_places=6, null=True)
    price_out = models.DecimalField(max_digits=12, decimal_places=6, null=True)
    checked_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)
