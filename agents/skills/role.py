"""The part of a skill's assets/role.toml that is about hiring it. The rest is lines of a job file."""

from pydantic import BaseModel


class RoleWording(BaseModel, frozen=True):
    offer: str  # the job in a few words, to tap
    asked_for: tuple[str, ...] = ()  # ways in which owners ask for it
    documents: tuple[str, ...] = ()  # what they call its documents
    not_for: tuple[str, ...] = ()  # words that suggest other work with the same documents
    called: dict[str, tuple[str, ...]] = {}  # what they call its fields, by name
