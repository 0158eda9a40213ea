"""A cell that is one number, and which decimal mark its neighbours show that it uses."""

import re
from collections.abc import Iterable
from decimal import Decimal

from agents.values.amounts import MOST_DIGITS
from agents.values.currencies import SIGN

LONGEST_FIGURE = 40
_SIGNED = re.compile(r"[-−–]\s*(.+)|\((.+)\)|(.+?)\s*(?:[-−–]|(?i:cr))")
_FORMS = {
    mark: re.compile(
        rf"([0-9]+|[1-9][0-9]{{0,2}}([{group} '’])(?:[0-9]{{2,3}}\2)*[0-9]{{3}})(?:[{mark}]([0-9]+))?"
    )
    for mark, group in (".,", ",.")
}
_POWER = re.compile(r"([0-9](?:[.,][0-9]+)?)[eE]([-+]?0?[0-9]|[-+]?1[01])")
_PENCE = re.compile(r"[0-9]{1,3}p")
_NOUGHT = re.compile(r"[-−–—]+|(?i:nil)")  # as accountants write it


def values_of(text: str) -> dict[str, Decimal]:
    """What the cell is worth under each decimal mark that could be its own. Empty if it is no number."""
    if len(text) > LONGEST_FIGURE:
        return {}
    bare = re.sub(SIGN, "", text).strip().removeprefix("'").removeprefix("+")
    if _NOUGHT.fullmatch(bare):
        return dict.fromkeys(".,", Decimal(0))
    signed = _SIGNED.fullmatch(bare)
    digits = (signed[signed.lastindex or 0] if signed else bare).strip()
    if power := _POWER.fullmatch(digits):
        values = dict.fromkeys(".,", Decimal(power[1].replace(",", ".")) * Decimal(10) ** int(power[2]))
    elif _PENCE.fullmatch(digits):
        values = dict.fromkeys(".,", Decimal(digits[:-1]) / 100)
    else:
        values = _readings(re.sub(r"^(?=[.,][0-9])", "0", re.sub(r"[.,][-–]?$", "", digits)))
    return {mark: -value if signed else value for mark, value in values.items()}


def _readings(digits: str) -> dict[str, Decimal]:
    """Unlike an amount in a sentence, a cell may have any number of decimals."""
    forms = ((mark, form) for mark in _FORMS if (form := _FORMS[mark].fullmatch(digits)))
    values = {mark: Decimal(re.sub(r"\D", "", form[1]) + "." + (form[3] or "")) for mark, form in forms}
    return {mark: value for mark, value in values.items() if value.adjusted() < MOST_DIGITS}


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks of the numbers that can be read in only one way."""
    marked = (values_of(text) for text in set(texts) if "." in text or "," in text)
    return {mark for values in marked if len(values) == 1 for mark in values}
