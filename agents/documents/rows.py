"""A page's lines as rows of boxes, with the space between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from django.utils.functional import cached_property

from agents.documents.document import Cell, Document

NEW_PAGE = 99.0


@dataclass(frozen=True, eq=False)
class Box:
    text: str
    left: float
    right: float

    @property
    def letter(self) -> float:
        """The width of one of its letters."""
        return (self.right - self.left) / max(1, len(self.text))

    def overlap(self, other: "Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def part(self, start: int, end: int) -> "Box":
        return Box(
            self.text[start:end].strip(), self.left + start * self.letter, self.left + end * self.letter
        )


@dataclass(frozen=True, eq=False)
class Row:
    boxes: tuple[Box, ...]
    gap: float  # the space above it, in lines
    is_a_record: bool = False  # the file itself says that a table's row begins here
    is_staggered: bool = False  # it is half a line below the last, and has nothing in the same place

    @cached_property
    def text(self) -> str:
        return " ".join(box.text for box in self.boxes)


def rows_of(document: Document) -> Iterator[tuple[Row, list[Cell]]]:
    """Each line, with the cells that it was made from."""
    lines = document.lines
    height = (median(cell.height for cell in document.cells) if lines else 1) or 1
    for above, line in zip([[], *lines], lines, strict=False):
        boxes, first = tuple(Box(cell.text, cell.left, cell.right) for cell in line), line[0]
        before = above[0].spot if above else None
        is_a_record = bool(first.spot and (not before or first.spot[:2] != before[:2]))
        if not above or above[0].page != first.page:
            yield Row(boxes, NEW_PAGE if above else 0, is_a_record), line
            continue
        space = first.top - above[0].bottom
        is_staggered = -space > first.height / 5 and all(
            one.right <= other.left or other.right <= one.left for one in above for other in line
        )
        yield Row(boxes, max(0, space) / height, is_a_record, is_staggered), line
