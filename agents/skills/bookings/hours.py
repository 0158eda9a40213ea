"""Opening hours and the length of an appointment, from the owner's own sentences."""

import re
from calendar import day_name
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from agents.skills.bookings.clock import (
    CLOCK,
    DAY,
    TO,
    WEEKDAY,
    clock_face,
    minutes_between,
    weekday_of,
    weekdays_between,
)
from agents.skills.skill import Brief

Spell = tuple[int, int]  # minutes from midnight

USUAL_DAYS = frozenset(range(5))
USUAL_HOURS = (9 * 60, 17 * 60)
USUAL_LENGTH = 30
USUAL_NOTICE = 2 * 60
LENGTHS = range(5, 12 * 60 + 1)

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_COUNTS |= {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "forty-five": 45,
    "sixty": 60,
    "ninety": 90,
}
_UNITS = {"m": 1, "h": 60, "d": DAY, "w": 7 * DAY}
_LENGTH = re.compile(
    rf"\b(?P<half>half (?=an? ))?(?P<count>[0-9]{{1,3}}(?:\.[0-9]+)?|"
    rf"{'|'.join(_COUNTS)})(?P<more> and a half)?[ -]?"
    r"(?P<unit>min(?:ute)?|h(?:ou)?r|day|week)s?\b(?: (?:and )?(?:(?P<and>a half)"
    r"|(?P<minutes>[0-9]{1,2}) ?min\w*))?"
)
_SERVICE = re.compile(
    r"^\W*(?:and |but )?(?:an? |the |each |every |all |our )?([a-z][a-z' -]*?) (?:takes?|lasts?|is|are)\b"
)
_SERVICE_AFTER = re.compile(r" for (?:an? |the |each |every )?([a-z][a-z' -]*)")
_ANY_SERVICE = re.compile(
    r"(?:appointment|booking|slot|session|visit|lesson|one|they|it|each|other|everything|anything)s?\b"
)
_PIECE = re.compile(
    rf"\b(?:(?P<run>(?P<first>{WEEKDAY})s?{TO}(?P<last>{WEEKDAY})s?)|(?P<day>{WEEKDAY})s?"
    r"|(?P<group>week ?days?|weekends?|every ?day|daily|(?:7|seven) days)"
    rf"|(?P<spell>(?P<between>between )?(?P<start>{CLOCK})(?(between) and |{TO})(?P<end>{CLOCK}))"
    rf"|(?P<late>(?:until|till?|to|close at|closing at|shut at|finish at) (?P<closes>{CLOCK}))"
    rf"|(?P<early>(?:from|opens? at|start at) (?P<opens>{CLOCK}))"
    rf"|(?P<after>after (?P<cut_off>{CLOCK}))|(?P<before>before (?P<cut_in>{CLOCK}))"
    r"|(?P<half>morning|afternoon)s?"
    r"|(?P<shut>closed?|shut|lunch|break|except|not|never|no|don't|off)|(?P<open>open|but)"
    r"|(?P<pause>[,;]))(?![a-z])"
)
_ABOUT_HOURS = re.compile(
    r"\b(?:open(?:ing)?|closed?|shut|hours|lunch|book(?:ings?)?|appointments?|work|slots?)\b"
)
_ABOUT_THE_REPLY = re.compile(r"\b(?:tell|say|mention|remind|ask|repl(?:y|ies)|arrive|cancel\w*|sign|wish)\b")
_UNREAD = re.compile(
    r"[0-9]|\b(?:holidays?|christmas|easter|alternate|every other|first|last|evenings?|minutes|summer|winter"
    r"|january|february|march|april|june|july|august|september|october|november|december)\b"
)


@dataclass
class Hours:
    week: dict[int, list[Spell]] = field(default_factory=dict)  # by weekday, from Monday at 0
    length: int = 0
    services: dict[str, int] = field(default_factory=dict)  # those with a length of their own
    gap: int = 0
    notice: int = USUAL_NOTICE
    unread: list[str] = field(default_factory=list)  # rules that seem to be about times, and made no sense

    def length_for(self, words: str) -> int:
        """The services that a customer names, added up. If none is named and all differ, the longest."""
        words, total = words.lower(), 0
        for service in sorted(self.services, key=len, reverse=True):
            words, named = re.subn(rf"{re.escape(service)}s?\b", "", words)
            total += self.services[service] if named else 0
        return total or self.length or max(self.services.values(), default=USUAL_LENGTH)

    def __str__(self) -> str:
        said = []
        for spells, run in groupby(sorted(self.week), key=lambda day: self.week[day]):
            times = " and ".join(f"{clock_face(start)} to {clock_face(end)}" for start, end in spells)
            said.append(f"{', '.join(day_name[day] for day in run)}: {times or 'closed'}.")
        said.append(f"An appointment takes {self.length_for('')} minutes.")
        said += [f"For {service}, {length} minutes." for service, length in self.services.items()]
        said += [f"It leaves {self.gap} minutes between bookings."] if self.gap else []
        said.append(f"It books nothing sooner than {self.notice / 60:g} h ahead.")
        return " ".join([*said, *(f"It does not understand “{rule}”" for rule in self.unread)])


def say_back(brief: Brief) -> str:
    return str(hours_from(brief.instructions))


def hours_from(instructions: Iterable[str]) -> Hours:
    hours, week = Hours(), _Week()
    for rule in instructions:
        for sentence in re.split(r"(?<![ap]\.m)[.!]\s+", rule.lower().replace("’", "'").replace("&", "and")):
            if _ABOUT_THE_REPLY.search(sentence):
                continue
            rest = ",".join(
                _without_lengths(part, hours)
                for part in re.split(
                    r"[,;]| and (?!a half|[0-9]+ ?min)(?=[a-z' -]+ (?:takes?|lasts?|is|are) )", sentence
                )
            )
            is_about_times = (
                _ABOUT_HOURS.search(sentence)
                or re.search(rf"\b{WEEKDAY}s?\b|week", rest)
                or rest != sentence.replace(";", ",")
            )
            if is_about_times and (_UNREAD.search(_PIECE.sub("", rest)) or not week.read(rest)):
                hours.unread.append(rule)
    hours.week = week.settled()
    return hours


def _without_lengths(part: str, hours: Hours) -> str:
    """Takes a length of time out of part of a sentence, and notes what it is the length of."""
    if not (found := _LENGTH.search(part)) or re.search(r"\b(?:days a week|lunch)\b", part):
        return part
    count = float(_COUNTS.get(found["count"]) or found["count"]) + 0.5 * bool(found["more"] or found["and"])
    minutes = round(count * _UNITS[found["unit"][0]] / (2 if found["half"] else 1)) + int(
        found["minutes"] or 0
    )
    named = _SERVICE.search(part) or _SERVICE_AFTER.match(part, found.end())
    service = named[1].strip() if named else ""
    if re.search(r"\b(?:notice|ahead|in advance)\b", part) and not re.search(
        r"\b(?:more than|up to|at most)\b", part
    ):
        hours.notice = minutes
    elif minutes not in LENGTHS:
        return f"{part} 0"
    elif re.search(r"\b(?:between|gap|buffer|after each)\b", part[: found.end() + 20]):
        hours.gap = minutes
    elif service and not _ANY_SERVICE.match(service):
        hours.services[re.sub(r"s? (?:appointment|session|booking)s?$|s$", "", service)] = minutes
    else:
        hours.length = minutes
    return part[: found.start()] + part[found.end() :]


@dataclass
class _Statement:
    is_shut: bool = False
    days: set[int] = field(default_factory=set)
    spells: list[tuple[int | None, int | None]] = field(default_factory=list)  # None keeps the usual end


@dataclass
class _Week:
    statements: list[_Statement] = field(default_factory=list)

    def read(self, sentence: str) -> bool:
        """False if a spell ends before it starts, or after midnight."""
        found = [_Statement()]
        days_lead = True
        for part in sentence.split(","):
            if found[-1].days and found[-1].spells and re.search(rf"\b{WEEKDAY}|week|lunch|closed", part):
                found.append(_Statement(found[-1].is_shut and not re.search("[0-9]", part)))
            for piece in _PIECE.finditer(part):
                last, days, spell = found[-1], _days(piece), _spell(piece)
                if piece["shut"] or piece["open"]:
                    is_shut = bool(piece["shut"]) or (
                        piece[0] == "open" and last.is_shut and not (last.days or last.spells)
                    )
                    if (
                        is_shut
                        and piece[0] in ("closed", "off", "shut", "lunch")
                        and bool(last.days) != bool(last.spells)
                        and not _PIECE.search(part, piece.end())
                    ):
                        last.is_shut = True  # "Sundays closed"
                    elif last.days or last.spells:
                        found.append(_Statement(is_shut))
                    else:
                        last.is_shut = is_shut
                    continue
                if not (last.days or last.spells):
                    days_lead = bool(days)
                elif last.days and last.spells and bool(days) == days_lead:
                    found.append(last := _Statement(last.is_shut))
                last.days |= days
                last.spells += [spell] if spell else []
        self.statements += [each for each in found if each.days or each.spells]
        return all((start or 0) < (end or DAY) <= DAY for each in found for start, end in each.spells)

    def settled(self) -> dict[int, list[Spell]]:
        opening = [each for each in self.statements if not each.is_shut]
        whole = [each for each in opening if not (each.days and any(None in spell for spell in each.spells))]
        named = set[int]().union(*(each.days for each in whole))
        # Hours with no days are for the usual week, which "Saturdays 9 to 1" then adds to.
        usual = (
            USUAL_DAYS if not named or (any(not each.days for each in whole) and len(named) < 3) else set()
        )
        if (
            usual
            and not named
            and any(each.days & USUAL_DAYS and not each.spells and 6 in each.days for each in self.statements)
        ):
            usual = set(range(7))  # whoever is "closed on Sundays and Mondays" opens on Saturdays
        week = {day: [USUAL_HOURS] if day in named | usual else [] for day in range(7)}
        for each in sorted(opening, key=lambda each: bool(each.days)):
            for day in each.days or [day for day in week if week[day]]:
                was = week[day] or [USUAL_HOURS]
                week[day] = [(start or was[0][0], end or was[-1][1]) for start, end in each.spells] or was
        for each in (each for each in self.statements if each.is_shut):
            for day in each.days or range(7):
                for start, end in each.spells or [(None, None)]:
                    week[day] = _less(week[day], start or 0, end or DAY)
        return week


def _days(piece: re.Match[str]) -> set[int]:
    if piece["run"]:
        return weekdays_between(weekday_of(piece["first"]), weekday_of(piece["last"]))
    if group := piece["group"]:
        return {5, 6} if "end" in group else set(USUAL_DAYS if "week" in group else range(7))
    return {weekday_of(piece["day"])} if piece["day"] else set()


def _spell(piece: re.Match[str]) -> tuple[int | None, int | None] | None:
    if piece["spell"]:
        return minutes_between(piece["start"], piece["end"])
    if closes := piece["closes"]:
        return None, minutes_between("11am", closes)[1]
    if opens := piece["opens"]:
        return minutes_between(opens, "5pm")[0], None
    if cut_off := piece["cut_off"]:
        return minutes_between("11am", cut_off)[1], None
    if cut_in := piece["cut_in"]:
        return None, minutes_between(cut_in, "5pm")[0]
    return {"morning": (None, 12 * 60), "afternoon": (12 * 60, None)}.get(piece["half"])


def _less(spells: list[Spell], start: int, end: int) -> list[Spell]:
    halves = (
        half for opens, closes in spells for half in ((opens, min(closes, start)), (max(opens, end), closes))
    )
    return [(opens, closes) for opens, closes in halves if opens < closes]
