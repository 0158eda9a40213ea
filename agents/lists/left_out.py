"""What a piece of work left out, in heaps, so that everyday mail buries nothing."""

from dataclasses import dataclass

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber

from agents.lists.findings import NEEDS_A_PERSON, Heap
from agents.models import Item

FIRST_FEW = 10


@dataclass(frozen=True)
class Pile:
    heap: Heap
    size: int
    items: list[Item]  # the first few

    @property
    def matters(self) -> bool:
        return self.heap in NEEDS_A_PERSON


def piles(items: QuerySet[Item]) -> list[Pile]:
    left_out = items.exclude(heap="")
    sizes = dict(left_out.order_by().values_list("heap").annotate(Count("pk")))
    place = Window(RowNumber(), partition_by=F("heap"), order_by=("position", "line"))
    first = list(left_out.defer("document_json").annotate(place=place).filter(place__lte=FIRST_FEW))
    return [Pile(heap, sizes[heap], [i for i in first if i.heap == heap]) for heap in Heap if heap in sizes]
