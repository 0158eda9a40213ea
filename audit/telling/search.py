"""Finding entries by what they say."""

import re
from typing import Any, NamedTuple

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, Q, QuerySet, TextField
from django.db.models.sql.compiler import SQLCompiler

from agents.roster import naming
from agents.tools.catalogue import TOOLS
from audit.pack.disclosure import EXACT
from audit.telling import stretches
from audit.telling.wording import TOPICS, WORDING
from ledger.models import Entry
from office.models import Person
from probation.models import Employee
from probation.rules.gate import Answer, Reason

# An agent's every step and the drafting of an exam. What came of them has an entry of its own.
_ROUTINE = (
    Q(
        kind__in=(
            "call.started",
            "run.stopped",
            "exam.ordered",
            "exam.attempt_started",
            "exam.attempt_resumed",
        )
    )
    | Q(kind__startswith="exam.piece")
    | Q(kind="call.finished", text__contains='"state":"done"')
    | Q(kind="call.proposed", actor__isnull=False)
    | Q(kind="call.proposed", text__regex=f'"reason":"({Reason.HARMLESS}|{Reason.EARNED}|{Reason.PAUSED})"')
)


class _Phrase(NamedTuple):
    """What a sentence says, and the entries that say it: those of a kind, with any of these facts."""

    words: str
    kind: str = ""
    facts: tuple[str, ...] = ()

    @property
    def match(self) -> Q:
        with_a_fact = Q(*(("text__contains", fact) for fact in self.facts), _connector=Q.OR)
        return with_a_fact & (Q(kind=self.kind) if self.kind else Q())


def _reasons(answer: Answer) -> tuple[str, ...]:
    return tuple(f'"reason":"{reason}"' for reason in Reason if reason.answer is answer)


_PHRASES = [
    *(_Phrase(f"{kind} {re.sub(r'{.*?}', '', head)}", kind) for kind, (head, _) in WORDING.items()),
    *(_Phrase(tool.label, facts=(f'"tool":"{name}"',)) for name, tool in TOOLS.items()),
    _Phrase("passed its exam", "exam.verdict", ('"passed":true',)),
    _Phrase("did not pass its exam, failed", "exam.verdict", ('"passed":false',)),
    _Phrase("the gate stopped", "request.blocked"),
    _Phrase("the gate stopped", "call.proposed", _reasons(Answer.REFUSE)),
    _Phrase("asked a person before using", "call.proposed", _reasons(Answer.WAIT)),
    _Phrase("the gate let use", "call.proposed", _reasons(Answer.RUN)),
    _Phrase("on its earned freedom", "call.started", (f'"reason":"{Reason.EARNED}"',)),
    _Phrase("failed at a step", "call.finished", ('"state":"failed"',)),
    _Phrase("interrupted, outcome unknown", "call.finished", ('"state":"unknown"',)),
]
_MOST_MARKS = 20  # a word that stands for more is in nearly every stretch
_ENTRY_NUMBER = re.compile(r"entry ([0-9][0-9,]{0,14})", re.IGNORECASE)
_AMOUNT = re.compile(r"[£$€]?(-?[0-9][0-9,]*(?:\.[0-9]+)?)")


class _Text(Func):
    """Bytes read as UTF-8."""

    template = "CAST(%(expressions)s AS TEXT)"
    output_field = TextField()

    def as_postgresql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        return self.as_sql(compiler, connection, template="convert_from(%(expressions)s, 'UTF8')")


def without_routine(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.alias(text=_Text("body")).exclude(_ROUTINE)


def kinds_about(topic: str) -> list[str]:
    return [kind for kind in WORDING if kind.startswith(TOPICS[topic][1])]


def search(entries: QuerySet[Entry], query: str, *, sees_all: bool) -> tuple[QuerySet[Entry], Q]:
    """Entries with every word, in a name, their wording or their details, and where to look for them."""
    if numbered := _ENTRY_NUMBER.fullmatch(query):
        return entries.filter(position__index=int(numbered[1].replace(",", "")) - 1), Q()
    entries, where = entries.alias(text=_Text("body"), details_text=_Text("detail__body")), Q()
    # A match on withheld or masked details would confirm a guess at them.
    readable = Q() if sees_all else Q(kind__in=EXACT) & ~Q(text__contains=stretches.PERSONAL)
    for typed in query.split():
        # A word copied from a sentence brings its punctuation along.
        word = re.sub("['’]s$", "", typed.strip('“”"(),.:;')) or typed
        people, agents = (table.objects.filter(naming(word, "name")) for table in (Person, Employee))
        named = [*people.values_list("pk", flat=True), *agents.values_list("pk", flat=True)]
        saying = [phrase for phrase in _PHRASES if word.casefold() in phrase.words.casefold()]
        names = Q(actor__in=named) | Q(agent__in=named) | Q(subject__in=named)
        spellings = _spellings(word)
        in_details = Q(*(("details_text__icontains", each) for each in spellings), _connector=Q.OR)
        matches = (phrase.match for phrase in saying)
        entries = entries.filter(Q(names, readable & in_details, *matches, _connector=Q.OR))
        marks = {*map(stretches.mark_of, named), *(phrase.kind or phrase.facts[0] for phrase in saying)}
        if len(marks) <= _MOST_MARKS:
            where &= stretches.holding(spellings, marks, sees_all=sees_all)
    return entries, where


def _spellings(word: str) -> set[str]:
    if amount := _AMOUNT.fullmatch(word):  # shown as £1,204.50 and kept as 1204.50
        return {word, amount[1].replace(",", "")}
    # SQLite knows the capitals of ASCII letters alone.
    return {word} if word.isascii() else {word, word.lower(), word.upper(), word.title()}


def naming_request(entries: QuerySet[Entry], request_id: object) -> QuerySet[Entry]:
    return entries.alias(text=_Text("body")).filter(text__contains=f'"request":"{request_id}"')
