"""A model that keeps to a run's budget."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from time import monotonic

from pydantic import BaseModel

from agents.jobs.job_file import Budget
from agents.llm.prompt import Model, Prompt, Reply, Wrapper
from agents.loop.exits import Exit, OutError


@dataclass
class Meter(Wrapper):
    model: Model
    budget: Budget
    on_reply: Callable[[Prompt[BaseModel], Reply, float], None]
    spent: Decimal = Decimal(0)
    seconds: float = 0  # with the model; waiting for a person does not count

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        if self.seconds >= self.budget.minutes * 60:
            raise OutError(Exit.OUT_OF_TIME, f"The limit is {self.budget.minutes} min.")
        # The most that the call could cost is set aside first, so the budget is never passed.
        reserved = self.quote(prompt) or 0
        if self.spent + reserved > self.budget.dollars:
            raise OutError(
                Exit.OUT_OF_BUDGET, f"It had spent ${self.spent:.2f} of ${self.budget.dollars:.2f}."
            )
        began = monotonic()
        reply = self.model.complete(prompt)
        seconds = monotonic() - began
        self.spent += reserved if reply.cost is None else reply.cost
        self.seconds += seconds
        self.on_reply(prompt, reply, seconds)
        return reply
