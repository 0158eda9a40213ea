"""Finding entries by what they say."""

import re
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, Q, QuerySet, TextField
from django.db.models.sql.compiler import SQLCompiler

from agents.roster import naming
from agents.tools.catalogue import TOOLS
from audit.pack.disclosure import EXACT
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


def _answered(answer: Answer) -> Q:
    reasons = (reason for reason in Reason if reason.answer is answer)
    return Q(kind="call.proposed") & Q(
        *(("text__contains", f'"reason":"{r}"') for r in reasons), _connector=Q.OR
    )


# What sentences say, and the entries that say it. Some of the words depend on an entry's facts.
_PHRASES = [
    *((f"{kind} {re.sub(r'{.*?}', '', head)}", Q(kind=kind)) for kind, (head, _) in WORDING.items()),
    *((tool.label, Q(text__contains=f'"tool":"{name}"')) for name, tool in TOOLS.items()),
    ("passed its exam", Q(kind="exam.verdict", text__contains='"passed":true')),
    ("did not pass its exam, failed", Q(kind="exam.verdict", text__contains='"passed":false')),
    ("the gate stopped", _answered(Answer.REFUSE) | Q(kind="request.blocked")),
    ("asked a person before using", _answered(Answer.WAIT)),
    ("the gate let use", _answered(Answer.RUN)),
    ("on its earned freedom", Q(kind="call.started", text__contains=f'"reason":"{Reason.EARNED}"')),
    ("failed at a step", Q(kind="call.finished", text__contains='"state":"failed"')),
    ("interrupted, outcome unknown", Q(kind="call.finished", text__contains='"state":"unknown"')),
]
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


def search(entries: QuerySet[Entry], query: str, *, sees_all: bool) -> QuerySet[Entry]:
    """Entries that have every word, in a name, in their wording or in their details."""
    if numbered := _ENTRY_NUMBER.fullmatch(query):
        return entries.filter(position__index=int(numbered[1].replace(",", "")) - 1)
    entries = entries.alias(text=_Text("body"), details_text=_Text("detail__body"))
    # A match on withheld or masked details would confirm a guess at them.
    readable = Q() if sees_all else Q(kind__in=EXACT) & ~Q(text__contains='"personal":true')
    for typed in query.split():
        # A word copied from a sentence brings its punctuation along.
        word = re.sub("['’]s$", "", typed.strip('“”"(),.:;')) or typed
        people, agents = (table.objects.filter(naming(word, "name")) for table in (Person, Employee))
        named = [*people.values_list("pk", flat=True), *agents.values_list("pk", flat=True)]
        saying = [match for phrase, match in _PHRASES if word.casefold() in phrase.casefold()]
        names = Q(actor__in=named) | Q(agent__in=named) | Q(subject__in=named)
        entries = entries.filter(Q(names, readable & _in_details(word), *saying, _connector=Q.OR))
    return entries


def _in_details(word: str) -> Q:
    if amount := _AMOUNT.fullmatch(word):  # shown as £1,204.50 and kept as 1204.50
        return Q(details_text__contains=word) | Q(details_text__contains=amount[1].replace(",", ""))
    # SQLite knows the capitals of ASCII letters alone.
    spellings = {word} if word.isascii() else {word, word.lower(), word.upper(), word.title()}
    return Q(*(("details_text__icontains", spelling) for spelling in spellings), _connector=Q.OR)


def naming_request(entries: QuerySet[Entry], request_id: object) -> QuerySet[Entry]:
    return entries.alias(text=_Text("body")).filter(text__contains=f'"request":"{request_id}"')
