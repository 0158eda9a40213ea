"""What a clause is read against, and what it may turn out to mean."""

from dataclasses import dataclass, field

from hiring.drafts.sketch import Patch, Sketch
from hiring.understanding.adviser import Adviser
from office.models import Person

LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Situation:
    sketch: Sketch
    owner: Person
    adviser: Adviser
    answering: str = ""  # the key of the question that was on the owner's screen
    is_new_job: bool = False  # this same message stated the job


@dataclass(frozen=True)
class Meaning:
    patch: Patch = field(default_factory=Patch)
    remark: str = ""
    outgrows_the_role: bool = False  # it could be done if the job were a described one
    is_a_guess: bool = False  # the owner is to be asked whether the things to note were heard aright
    is_unmet: bool = False  # the words asked for something that the job file will not do


def quoted(text: str) -> str:
    return f"“{text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE].rstrip() + '…'}”"
