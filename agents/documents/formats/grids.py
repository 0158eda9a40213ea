"""Rows and columns, laid out as a typewriter would, with each cell remembering where it came from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from textwrap import wrap

from agents.documents import limits, problems
from agents.documents.document import LINE_HEIGHT, TEXT_COLUMNS, Cell, Spot, UnreadableError
from agents.documents.formats.contents import Contents
from agents.documents.formats.text import RUN_OF_WORDS, text_lines, visible

GUTTER = 3
WIDEST_COLUMN = 60
WIDEST_PARAGRAPH = 100

Entry = str | Decimal  # a Decimal where the file itself says that the cell is a number


class Layout:
    """Takes paragraphs and tables from the top, and gives their cells."""

    def __init__(self) -> None:
        self._runs: list[tuple[str, int, int, int, Spot | None]] = []  # text, page, line, start
        self._heights = [0]
        self._tables: list[str] = []
        self._filled = self._characters = 0

    def new_page(self) -> None:
        if self._heights[-1]:
            self._heights.append(0)

    def paragraph(self, text: str) -> None:
        self._count(text)
        lines = [piece for line in text_lines(text) for piece in _wrapped(visible(line), WIDEST_PARAGRAPH)]
        for line in lines:
            for run in RUN_OF_WORDS.finditer(line):
                self._put(run[0], 0, run.start(), None)
            self._heights[-1] += 1
        self._heights[-1] += bool(lines)

    def table(self, rows: Iterable[Sequence[Entry]], name: str = "") -> None:
        filled = [(number, entries) for number, row in enumerate(rows, 1) if (entries := self._entries(row))]
        widths: dict[int, int] = defaultdict(int)
        for _, entries in filled:
            for column, lines, _ in entries:
                # A title has its row to itself, so it pushes nothing aside.
                widths[column] = max(widths[column], *map(len, lines)) if len(entries) > 1 else widths[column]
        starts, edge = {}, 0
        for column in sorted(widths):
            starts[column], edge = edge, edge + widths[column] + GUTTER
        above = None
        for number, entries in filled:
            self._heights[-1] += above is not None and number > above + 1
            for column, lines, is_number in entries:
                spot = Spot(len(self._tables), number, column, is_number)
                for down, line in enumerate(lines):
                    self._put(line, down, starts[column], spot)
            self._heights[-1] += max(len(lines) for _, lines, _ in entries)
            above = number
        if filled:
            self._heights[-1] += 1
            self._tables.append(" ".join(visible(name).split()))

    def contents(self, media_type: str) -> Contents:
        width = max([TEXT_COLUMNS, *(start + len(text) for text, _, _, start, _ in self._runs)])
        heights = [max(height, round(1 / LINE_HEIGHT)) for height in self._heights]
        cells = tuple(
            Cell(
                text=text,
                page=page,
                left=start / width,
                top=line / heights[page],
                right=(start + len(text)) / width,
                bottom=(line + 1) / heights[page],
                spot=spot,
            )
            for text, page, line, start, spot in self._runs
        )
        return Contents(cells=cells, media_type=media_type, tables=tuple(self._tables), width=width)

    def _entries(self, row: Sequence[Entry]) -> list[tuple[int, list[str], bool]]:
        texts = [(column, str(entry)) for column, entry in enumerate(row) if entry != ""]
        entries = []
        for column, text in texts:
            self._count(text)
            tidied = (" ".join(visible(line).split()) for line in text.splitlines())
            width = WIDEST_COLUMN if len(texts) > 1 else WIDEST_PARAGRAPH
            if lines := [piece for line in tidied for piece in _wrapped(line, width)]:
                entries.append((column, lines, isinstance(row[column], Decimal)))
        return entries

    def _count(self, text: str) -> None:
        self._filled += 1
        self._characters += len(text)
        if self._filled > limits.MAX_TABLE_CELLS or self._characters > limits.MAX_TABLE_CHARACTERS:
            raise UnreadableError(problems.TOO_MANY_CELLS)

    def _put(self, text: str, down: int, start: int, spot: Spot | None) -> None:
        self._runs.append((text, len(self._heights) - 1, self._heights[-1] + down, start, spot))


def _wrapped(line: str, width: int) -> list[str]:
    if len(line) <= width:
        return [line] if line.strip() else []
    return wrap(line, width, break_long_words=False, break_on_hyphens=False)
