"""The limits that owners set: "£2k", "before June", "between 10 and 20"."""

import calendar
import re
from datetime import date
from decimal import Decimal

from django.utils import timezone

from agents.fields import FieldType
from agents.jobs.formulas import FIGURES
from agents.values import dates, times
from hiring.understanding.words.vocabulary import has
from office import business

_FIGURE = (
    r"(?P<sign>[£$€])? ?(?P<figure>-?\d[\d,]{0,14}(?:\.\d{1,2})?)(?P<times>k"
    r"|m| grand| million)?(?![\d/:]|st|nd|rd|th)"
)
_MULTIPLES = {"k": 1000, " grand": 1000, "m": 10**6, " million": 10**6}
_ROUND_SUMS = {"fiver": "£5", "tenner": "£10", "hundred": "100", "thousand": "1000", "grand": "£1000"}
_MONEY = r"pounds?|quid|dollars?|bucks|euros?|grand"
_MONTHS = {
    name.lower(): at
    for names in (calendar.month_name, calendar.month_abbr)
    for at, name in enumerate(names)
    if at
}
_MONTH = (
    r"(?:the )?(?:(?P<end>end) of |start of |(?P<day>\d\d?)(?:st|nd|rd"
    rf"|th)? (?:of )?)?(?P<month>{'|'.join(_MONTHS)})\b"
)
_NUMBERS = dict(
    zip(
        "zero two three four five six seven eight nine ten twelve twenty thirty forty fifty".split(),  # noqa: SIM905
        (0, *range(2, 11), 12, 20, 30, 40, 50),
        strict=True,
    )
)


class CannotTellError(Exception):
    """The words pick out some rows, but in no way that code could check."""


def in_one_form(text: str) -> str:
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda said: str(_NUMBERS[said[0]]), text)
    text = re.sub(r"(?<=\d) hundred\b", "00", re.sub(r"(?<=\d) thousand\b", "000", text))
    text = re.sub(rf"\ba ({'|'.join(_ROUND_SUMS)})\b", lambda said: _ROUND_SUMS[said[1]], text)
    text = re.sub(r"\bbetween (\S*\d\S*) and (?=\S*\d)", r"at least \1 and at most ", text)
    text = re.sub(r"\bfrom ((?:\S+ ){1,3})on(?:wards?)?\b", r"since \1", text)
    text = re.sub(r"(?<=\d)\+", " or more", text)
    text = re.sub(r"\b(before|since) (?=20\d\d$)", r"\1 january ", text)
    text = re.sub(r"\bafter (?=20\d\d$)", "after december ", text)
    amount = r"(\S*\d\S*(?: [a-z]+)?) (?:or|and) "
    text = re.sub(rf"{amount}(?:more|over|above|up|higher)\b(?! \S*\d| than)", r"at least \1", text)
    return re.sub(rf"{amount}(?:less|under|below|fewer|lower)\b(?! \S*\d| than)", r"at most \1", text)


def bound_in(text: str, test: str) -> tuple[tuple[FieldType, ...], str, str] | None:
    """The types that it could be of, the value as a person would type it, and the test to use with it."""
    if (found := dates.find_dates(text, day_leads=True)) and found[0].start <= len("the "):
        return (FieldType.DATE,), found[0].value.isoformat(), test
    if month := re.match(rf"{_MONTH}(?: (?P<date>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<year>20\d\d))?", text):
        return (FieldType.DATE,), _day(month, test).isoformat(), test
    if (moments := times.find_times(text)) and moments[0].start == 0:
        return (FieldType.TIME,), times.canonical(moments[0].value), test
    if figure := re.match(_FIGURE, text):
        amount = Decimal(figure["figure"].replace(",", "")) * _MULTIPLES.get(figure["times"], 1)
        if re.match(
            r" ?(%|per ?cent|(days?|weeks?|months?|years?) (old|ago|late|overdue|time))", text[figure.end() :]
        ):
            raise CannotTellError
        return (FieldType.MONEY,) if figure["sign"] or has(_MONEY, text) else FIGURES, str(amount), test
    return None


def _day(said: re.Match[str], test: str) -> date:
    """With no year, "before June" looks ahead and "since June" looks back."""
    today, month = timezone.localdate(timezone=business.current().zone), _MONTHS[said["month"]]
    looks_back = test in ("above", "at_least")
    year = int(
        said["year"]
        or (today.year - (month > today.month) if looks_back else today.year + (month < today.month))
    )
    is_its_end = said["end"] or test in ("above", "at_most")
    return date(
        year,
        month,
        int(said["day"] or said["date"] or (calendar.monthrange(year, month)[1] if is_its_end else 1)),
    )
