"""A summary of each stretch of the sealed ledger, so that a search reads only those that could match.

A summary only ever rules a stretch out. With none, a search is slower and finds the same.
"""

import re
from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, Max, Min, Q

from audit.models import Stretch
from audit.pack.disclosure import EXACT
from ledger.locks import lock
from ledger.models import Entry, Position, Unsealed
from office.models import Person
from probation.models import Employee

SIZE = 1000  # entries
AT_ONCE = 5 * SIZE  # in one query
END = 2**62  # past any position or id
LOCK = "stretches"  # so that no summary is written from details that are being erased
PERSONAL = '"personal":true'

_ID = re.compile(r"\b(?:[0-9A-F]{32,}|[0-9A-F]{8}(?:-[0-9A-F]{4}){3}-[0-9A-F]{12})\b")
_TOOL = re.compile(r'"tool":"[^"]*"')


def mark_of(someone: UUID) -> str:
    return someone.hex[:8]


def summarise() -> None:
    """Each stretch that has filled up, and each whose words an erasure has taken away."""
    sealed = Position.objects.aggregate(last=Max("index", default=-1))["last"] + 1
    forgotten = Stretch.objects.filter(words=None).order_by("-number").values_list("number", flat=True)
    if not (numbers := [*forgotten, *range(_count(), sealed // SIZE)]):
        return
    named = {pk for table in (Person, Employee) for pk in table.objects.values_list("pk", flat=True)}
    for number in numbers:
        with lock(LOCK):
            _summary(number, named).save()


def forget_words() -> None:
    """Call it in the transaction that erases details, and hold `LOCK` around that."""
    Stretch.objects.update(words=None, withheld="")


def holding(spellings: Iterable[str], marks: Iterable[str], *, sees_all: bool) -> Q:
    """Stretches with any of these in their details, or with any of these kinds, tools and people."""
    spelt = {frozenset(_words_in(spelling)) for spelling in spellings}
    if not all(spelt):
        return Q()

    def has(word: str) -> Q:
        # What is withheld must not show even in how long a search takes.
        return Q(words__contains=word) | (Q(withheld__contains=word) if sees_all else Q())

    marked = (("words__contains", mark) for mark in marks)
    return Q(*(Q(*map(has, words)) for words in spelt), *marked, _connector=Q.OR)


def stages(could_match: Q) -> list[Q]:
    """Conditions on entries, newest first. No entry meets two, and any that could match meets one."""
    newest = Entry.objects.aggregate(last=Max("pk", default=0))["last"]
    # An entry is unsealed, then sealed, then summarised. Asked in that order, none slips between.
    unsealed = Unsealed.objects.aggregate(first=Min("entry", default=END))["first"]
    recent = min(unsealed, newest + 1, *_unsummarised(_count(), 0, END)[:1])
    spans = Stretch.objects.filter(could_match | Q(words=None)).values_list("first", "last")
    groups: list[list[tuple[int, int]]] = []
    for first, last in _joined([*spans, (recent, END)]):
        # The database stops early in one span, but reads all of several.
        if groups and sum(min(b, newest) - a for a, b in [*groups[-1], (first, last)]) <= AT_ONCE:
            groups[-1].append((first, last))
        else:
            groups.append([(first, last)])
    return [Q(*(("pk__range", span) for span in group), _connector=Q.OR) for group in groups]


def ids_between(start: int, stop: int) -> tuple[int, int]:
    """Bounds on the ids of the entries in these positions, both included."""
    count = _count()
    whole = Stretch.objects.filter(number__range=(start // SIZE, stop // SIZE))
    ends = [*whole.aggregate(Min("first"), Max("last")).values(), *_unsummarised(count, start, stop)]
    return min(filter(None, ends), default=0), max(filter(None, ends), default=0)


def _count() -> int:
    last: int = Stretch.objects.aggregate(last=Max("number", default=-1))["last"]
    return last + 1


def _unsummarised(count: int, start: int, stop: int) -> list[int]:
    """The lowest and highest id, if there are any."""
    positions = Position.objects.filter(index__range=(max(start, count * SIZE), stop))
    entry = F("entry") + 0  # a sum, so that the database starts from the positions
    return [end for end in positions.aggregate(low=Min(entry), high=Max(entry)).values() if end]


def _joined(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Newest first. Stretches overlap where a slow transaction committed a low id late."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if joined and first <= joined[-1][1] + 1:
            first, last = joined[-1][0], max(last, joined.pop()[1])
        joined.append((first, last))
    return joined[::-1]


def _words_in(text: str) -> set[str]:
    """Ids and digests are left out, since they would fill a summary."""
    return set(re.findall(r"\w+", _ID.sub(" ", text.upper())))


def _summary(number: int, named: set[UUID]) -> Stretch:
    entries = Entry.objects.filter(position__index__range=(number * SIZE, (number + 1) * SIZE - 1))
    ids: list[int] = []
    marks: set[str] = set()
    shown: list[str] = []
    withheld: list[str] = []
    for pk, kind, body, details, *involved in entries.values_list(
        "pk", "kind", "body", "detail__body", "actor", "agent", "subject"
    ):
        ids.append(pk)
        text = str(body, "utf-8", "replace")
        marks.update([kind], _TOOL.findall(text), map(mark_of, named.intersection(involved)))
        is_shown = kind in EXACT and PERSONAL not in text
        (shown if is_shown else withheld).append(str(details or b"", "utf-8", "replace"))
    words = _words_in(" ".join(shown))
    return Stretch(
        number=number,
        first=min(ids),
        last=max(ids),
        words=" ".join(sorted(words | marks)),
        withheld=" ".join(sorted(_words_in(" ".join(withheld)) - words)),
    )
