"""The Merkle tree of RFC 6962, built from a stream of leaves in flat memory."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

HASH_BYTES = 32
_BATCH = 2048

# Copying a hash that has taken its prefix is quicker than starting one and joining the bytes.
_start_leaf, _start_node = sha256(b"\x00").copy, sha256(b"\x01").copy


@dataclass(slots=True)
class Tree:
    """All that a tree needs in order to grow: its size, and the roots of its perfect subtrees.

    There is one such peak for each bit set in `size`, the largest first.
    """

    size: int = 0
    peaks: list[bytes] = field(default_factory=list)

    def extend(self, leaves: Iterable[bytes]) -> None:
        """Add leaves. For a root at an earlier size, pass an `islice`, take the root, then pass the rest."""
        stream = iter(leaves)
        while hashes := _hash_leaves(islice(stream, _BATCH)):
            self._add(hashes)

    def root(self) -> bytes:
        if not self.peaks:
            return sha256().digest()
        root = self.peaks[-1]
        for peak in reversed(self.peaks[:-1]):
            [root] = _hash_pairs([peak, root])
        return root

    def _add(self, level: list[bytes]) -> None:
        # A level at a time, so that nearly all of the hashing happens in one tight loop.
        nodes_before, new_peaks = self.size, []
        self.size += len(level)
        while level:
            if nodes_before % 2:
                level.insert(0, self.peaks.pop())
            if len(level) % 2:
                new_peaks.append(level.pop())
            level = _hash_pairs(level)
            nodes_before //= 2
        self.peaks.extend(reversed(new_peaks))


def _hash_leaves(leaves: Iterable[bytes]) -> list[bytes]:
    hashes = []
    for leaf in leaves:
        (hash_ := _start_leaf()).update(leaf)
        hashes.append(hash_.digest())
    return hashes


def _hash_pairs(level: list[bytes]) -> list[bytes]:
    hashes, nodes = [], iter(level)
    for left in nodes:
        (hash_ := _start_node()).update(left + next(nodes))
        hashes.append(hash_.digest())
    return hashes
