"""What became of a document: a row, or a place on one of the heaps that were left out."""

from typing import Any, Self

from django.db import models

from agents.fields import Values
from agents.skills.skill import Reading


class Heap(models.TextChoices):
    """In the order that a person should look through them."""

    DOUBTFUL = "doubtful", "It was not sure about these"
    UNREADABLE = "unreadable", "Locked or unreadable files"
    ELSEWHERE = "elsewhere", "Bills that you must log in to see"
    HELD = "held", "Dated in a frozen period"
    LOOK_ALIKE = "look_alike", "Look-alikes, such as quotes and statements"
    NOT_ITS_WORK = "not_its_work", "Not the kind of document that it reads"
    NOT_WANTED = "not_wanted", "Read, but not what the job asks to be listed"
    OWN_SALE = "own_sale", "Your own sales"
    RULED_OUT = "ruled_out", "Ruled out"
    OTHER_PERIOD = "other_period", "Other periods"
    DUPLICATE = "duplicate", "Duplicates"
    EVERYDAY = "everyday", "Covering emails, newsletters and other mail"


# Any of these may be hiding a row, so work that leaves one comes back to a person.
NEEDS_A_PERSON = (Heap.DOUBTFUL, Heap.UNREADABLE, Heap.ELSEWHERE, Heap.HELD)


class Finding(Reading, frozen=True):
    """A reading, once rules, rulings, the period and the rest of the list have had their say."""

    heap: Heap | None = None
    share: str = ""  # how much of it is the business's, where that is not all
    whole: Values = {}  # the amounts before the share was taken
    cited: tuple[str, ...] = ()  # the rules and rulings that changed it

    @property
    def stated(self) -> Values:
        """The values as the document has them."""
        return self.values | self.whole

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def with_values(self, values: Values) -> Self:
        """Amounts that someone has typed over are no longer a share of anything."""
        if any(values[name] != self.values[name] for name in self.whole):
            return self.but(values=values, share="", whole={})
        return self.but(values=values)

    def set_aside(self, heap: Heap, why: str) -> Self:
        return self.but(heap=heap, left_out=why)

    def doubting(self, name: str, warning: str) -> Self:
        return self.but(unsure=tuple(dict.fromkeys((*self.unsure, name))), warning=warning)
