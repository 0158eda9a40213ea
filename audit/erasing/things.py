"""What a search found, as things that an owner can recognise, and which of them go together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import BaseModel

from office.people.signatures import digest
from office.wording import count

ERASED = "An owner erased this."


class Kind(StrEnum):
    """In the order shown. Each value is what an owner calls it."""

    COLLEAGUE = "former colleague"
    CONTACT = "contact"
    EMAIL = "email"
    DOCUMENT = "document"
    ORDER = "payment order"
    SAVED = "saved file"
    PAGE = "published page"
    ARTICLE = "handbook article"
    RULE = "standing rule"
    EXAM = "exam"
    VOICES = "voice check"
    JOB = "earlier job file"
    DRAFT = "hiring conversation"
    MAILBOX = "disconnected mail account"
    REQUEST = "request"
    WORK = "work record"
    MENTION = "passing mention"
    ENTRY = "ledger line"


@dataclass(slots=True)
class Thing:
    kind: Kind
    title: str
    url: str = ""
    holds: bool = False  # it names the person, or is what the owner picked
    quote: str = ""  # where it names them
    parts: dict[str, list[str]] = field(default_factory=dict)  # primary keys, by model
    takes: set[str] = field(default_factory=set)  # the things that hold a copy of it, and so must go too
    brings: set[str] = field(default_factory=set)  # those that belong with it, but can be kept back
    notes: list[str] = field(default_factory=list)
    is_record: bool = False  # of a kind that a business must keep for six years
    frozen: dict[str, str] = field(default_factory=dict)  # the periods that it has rows in, by id

    def mark(self, quote: str) -> None:
        if quote and not self.holds:
            self.holds, self.quote = True, quote

    def add(self, label: str, pk: object) -> None:
        self.parts.setdefault(label, []).append(str(pk))


class Found(BaseModel):
    things: dict[str, Thing]
    documents: int = 0  # in the whole office
    unreadable: int = 0  # files whose contents could not be searched
    stays: dict[str, str] = {}  # what the owner must change themselves, and where
    also_known_as: list[str] = []

    def plan(self, kept: Collection[str]) -> "Plan":
        roots = [key for key, thing in self.things.items() if thing.holds and key not in kept]
        brought = {key: root for root in roots for key in self.things[root].brings if key not in kept}
        because = brought | dict.fromkeys(roots, "")
        waiting = sorted(because)
        while waiting:
            cause = waiting.pop()
            for key in sorted(self.things[cause].takes - because.keys()):
                because[key] = cause
                waiting.append(key)
        return Plan({key: thing for key, thing in self.things.items() if key in because}, because)


@dataclass(frozen=True)
class Plan:
    going: dict[str, Thing]
    because: dict[str, str]  # for what does not go in its own right, the thing that it goes with

    @property
    def digest(self) -> str:
        """It covers no title, since the ledger keeps it for ever."""
        return digest(
            {
                key: [{label: sorted(pks) for label, pks in thing.parts.items()}, sorted(thing.frozen)]
                for key, thing in self.going.items()
            }
        )

    def parts(self, kinds: Iterable[Kind] = Kind) -> defaultdict[str, set[str]]:
        parts, wanted = defaultdict[str, set[str]](set), set(kinds)
        for thing in self.going.values():
            for label, pks in thing.parts.items() if thing.kind in wanted else ():
                parts[label].update(pks)
        return parts

    @property
    def records(self) -> list[str]:
        return [key for key, thing in self.going.items() if thing.is_record]

    @property
    def frozen(self) -> dict[str, str]:
        return {pk: name for thing in self.going.values() for pk, name in thing.frozen.items()}

    @property
    def documents(self) -> int:
        return sum(thing.kind in (Kind.DOCUMENT, Kind.EMAIL) for thing in self.going.values())

    @property
    def tally(self) -> list[str]:
        kinds, parts = Counter(thing.kind for thing in self.going.values()), self.parts()
        kinds[Kind.MENTION] = sum(map(len, self.parts([Kind.MENTION]).values()))
        tally = [count(kinds[kind], kind) for kind in Kind if kinds[kind] and kind is not Kind.ENTRY]
        if rows := self.parts([Kind.DOCUMENT, Kind.EMAIL])["agents.Row"]:
            tally.append(count(len(rows), "list row"))
        if entries := parts["ledger.Detail"]:
            tally.append(f"the details of {count(len(entries), Kind.ENTRY)}")
        return tally
