from collections.abc import Sequence

from office.wording import count


def title_for(names: Sequence[str], noun: str = "file") -> str:
    return names[0] + (f" and {count(len(names) - 1, f'other {noun}')}" if len(names) > 1 else "")
