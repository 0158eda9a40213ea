"""Reading the whole ledger back, and comparing it with every checkpoint that was signed."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from audit.watching.findings import Fault, Finding
from ledger.entry_format import EntryFormatError, details_match, parse
from ledger.models import Checkpoint, Entry, Position
from ledger.sealing import BATCH
from ledger.tree import HASH_BYTES, Tree

MOST_NAMED = 5


def damage(size: int) -> Finding | None:
    """What is wrong with the first `size` entries. It reads on past any damage, to find the rest."""
    walk = _Walk()
    for signed, note, peaks in _checkpoints(size):
        walk.up_to(signed, note, peaks)
    for number in walk.unexcused():
        walk.note(f"The details of entry {number:,} are gone, and nobody erased them.")
    if not walk.problems:
        return None
    more = [f"There are {walk.count - MOST_NAMED:,} more."] if walk.count > MOST_NAMED else []
    return Finding(Fault.DAMAGED, " ".join(walk.problems + more), walk.mark.hexdigest())


class _Walk:
    def __init__(self) -> None:
        self.problems: list[str] = []
        self.count = 0
        self.mark = sha256()
        self._tree = Tree()
        self._without_details: dict[str, int] = {}  # commitment to entry
        self._rows = _rows()
        self._next = next(self._rows, None)

    def note(self, problem: str, evidence: bytes = b"") -> None:
        self.count += 1
        self.mark.update(problem.encode() + evidence)
        if self.count <= MOST_NAMED:
            self.problems.append(problem)

    def up_to(self, size: int, note: str, peaks: bytes) -> None:
        first = self._tree.size + 1
        self._tree.extend(self._leaves(size))
        root = self._tree.root()
        if note.split("\n")[1:3] != [str(self._tree.size), b64encode(root).decode()]:
            which = f"Entry {size:,}" if first == size else f"One of entries {first:,} to {size:,}"
            self.note(f"{which} was changed, moved or removed after it was signed for.", root)
            stored = peaks.ljust(HASH_BYTES * size.bit_count())
            self._tree = Tree(
                size, [stored[at : at + HASH_BYTES] for at in range(0, len(stored), HASH_BYTES)]
            )

    def unexcused(self) -> list[int]:
        """Erasures are looked up last, since one may have been made during the walk."""
        for body in Entry.objects.filter(kind="details.erased").values_list("body", flat=True).iterator():
            with suppress(EntryFormatError):
                for commitment in parse(bytes(body)).facts.get("entries", ()):
                    self._without_details.pop(commitment, None)
        return list(self._without_details.values())

    def _leaves(self, size: int) -> Iterator[bytes]:
        while self._next and self._next[0] < size:
            index, body, salt, details = self._next
            self._next = next(self._rows, None)
            with suppress(EntryFormatError):  # then the tree will not match either
                record = parse(body)
                if salt is None or details is None:
                    self._without_details[record.details] = index + 1
                elif not details_match(record, salt, details):
                    self.note(f"The details of entry {index + 1:,} were changed.", details)
            yield body


def _rows() -> Iterator[tuple[int, bytes, bytes | None, bytes | None]]:
    """Unlike the exporter's reader, this passes over a gap."""
    columns = "index", "entry__body", "entry__detail__salt", "entry__detail__body"
    rows, after = Position.objects.order_by("index").values_list(*columns), -1
    while page := list(rows.filter(index__gt=after)[:BATCH]):
        yield from page
        after = page[-1][0]


def _checkpoints(size: int) -> Iterator[tuple[int, str, bytes]]:
    rows = Checkpoint.objects.filter(size__lte=size).order_by("size").values_list("size", "note", "peaks")
    after = 0
    while page := list(rows.filter(size__gt=after)[:BATCH]):
        yield from ((signed, note, bytes(peaks)) for signed, note, peaks in page)
        after = page[-1][0]
