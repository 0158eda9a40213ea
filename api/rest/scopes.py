"""What a token can be allowed to do. There is no scope for deciding, signing or classifying."""

from enum import StrEnum
from typing import Self

from office.access import EVERYONE, JUDGES, OWNERS
from office.models import Role, Token
from office.wording import listed


class Scope(StrEnum):
    """Each has its plain words, and the roles that may do the same on the site."""

    words: str
    roles: frozenset[Role]

    AGENTS_READ = "agents:read", "See agents, their job files and their freedoms", JUDGES
    AGENTS_PAUSE = "agents:pause", "Pause an agent", JUDGES
    AGENTS_RESUME = "agents:resume", "Resume a paused agent", OWNERS
    JOB_FILES_IMPORT = "job-files:import", "Import a job file as a draft", OWNERS
    EXAMS_READ = "exams:read", "See exams and their results, but not their answers", JUDGES
    EXAMS_START = "exams:start", "Have an agent sit a signed exam", JUDGES
    WORK_READ = "work:read", "Follow work, and see what was read in its documents", JUDGES
    WORK_GIVE = "work:give", "Give work, stop it and start it again", JUDGES
    REQUESTS_READ = "requests:read", "See what agents ask to do", JUDGES
    LISTS_READ = "lists:read", "Read the lists, and the documents behind their rows", EVERYONE
    LEDGER_READ = "ledger:read", "Read the ledger", EVERYONE
    PACKS_READ = "packs:read", "Download packs", EVERYONE
    PACKS_MAKE = "packs:make", "Ask for a pack", EVERYONE

    def __new__(cls, value: str, words: str, roles: frozenset[Role]) -> Self:
        scope = str.__new__(cls, value)
        scope._value_, scope.words, scope.roles = value, words, roles
        return scope

    @property
    def holders(self) -> str:
        return listed([f"{role}s" for role in Role if role in self.roles])


def granted(token: Token) -> list[Scope]:
    return [scope for scope in Scope if scope in token.scopes]


def in_force(token: Token) -> list[Scope]:
    """A token never does more than its holder's role allows today."""
    return [scope for scope in granted(token) if token.person.role in scope.roles]
