"""Numbers and lists inside sentences."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def at_most(number: int, most: int) -> str:
    """A count that was given up past `most`: 98, 99, 99+."""
    return f"{most:,}+" if number > most else f"{number:,}"


def listed(things: Sequence[str]) -> str:
    """Things run together: this, that and the other."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
