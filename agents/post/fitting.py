"""How well a letter fits a job, by code alone."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Self

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.post.signs import signs_in
from agents.skills.catalogue import SKILLS
from agents.skills.pages.asides import is_aside

FAINT, FAIR, CLEAR = 2, 4, 6  # scores
TITLE_LINES = 4
LONGEST_TITLE = 5  # words
MOST_LINES = 80
MOST_DOCUMENTS = 10
MOST_LETTERS = 20_000
SIGN = 3  # so one keeps a letter from being set aside, and two can settle it

_WORD = re.compile(r"[^\W\d_]+|\d+")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|ies|es|s|e|y)$")  # not "ed": a delivery note says "ordered"
_BETWEEN_KINDS = re.compile(r"[,;/]|\b(?:and|or)\b")
_AFTER_THE_NOUN = re.compile(r"\s(?:from|for|that|which|sent|by|in|to|about|with|asking)\s.*")
# Words that any job or any letter might use.
_PLAIN = """a about add against all also an and any are as at back be business by can check company customer
date day do document each email every file find for form from get give go has have how i if in into is it its
job keep list mail make me message my name new no not note number of on one or our out owner own put read
reply request row s say send sheet so take tell that the their them then there these they this through to
total up us use we what when where which who whose with work write you your"""


def stems(text: str) -> list[str]:
    return [_ENDING.sub("", word) for word in _WORD.findall(text.casefold())]


_PLAIN_STEMS = frozenset(stems(_PLAIN))


@dataclass(frozen=True)
class Letter:
    """A document, or an email with its attachments, as stems with a space on each side."""

    titles: str  # its subject, its files' names and their headings
    labels: str  # the cells that are not running prose
    text: str
    signs: dict[str, int]  # how many it shows, by the nouns for each kind of letter

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        titles, text = [], []
        for document in documents[:MOST_DOCUMENTS]:
            lines = plain_lines(document)
            text += [cell for line in lines for cell in line]
            if document.mail:
                titles.append(document.mail.subject)
            else:
                top = (cell for line in lines[:TITLE_LINES] for cell in line)
                titles += [PurePath(document.name).stem, *filter(_is_heading, top)]
        signs = signs_in(" ".join([*titles, *text])[:MOST_LETTERS])
        return cls(_run(titles), _run(filter(_could_label, text)), _run([*titles, *text]), signs)


def score(job: JobFile, letter: Letter) -> int:
    """What it calls itself counts most, then the job's labels, then its own words and signs."""
    kinds, labels, words = _marks(job)
    named = 4 if any(kind in letter.titles for kind in kinds) else 2 * any(k in letter.text for k in kinds)
    labelled = sum(any(name in letter.labels for name in names) for names in labels)
    headed = any(word in letter.titles for word in words) and named < 4
    worded = min(sum(word in letter.text for word in words), 2)
    signs = [shown for nouns, shown in letter.signs.items() if any(kind in _run([nouns]) for kind in kinds)]
    return named + min(labelled, 4) + worded + headed + SIGN * min(max(signs, default=0), 2)


def is_named(job: JobFile, description: str) -> bool:
    """Whether a few words, such as "a late delivery note", name a kind of document that the job reads."""
    kinds, _, words = _marks(job)
    return any(kind in _run([description]) for kind in kinds or words)


def plain_lines(document: Document) -> list[list[str]]:
    """The cells of its first lines, less any that speak to whoever reads it."""
    lines = document.lines[:MOST_LINES]
    return [[cell.text for cell in line if not is_aside(cell.text, ())] for line in lines]


def _kinds_read(job: JobFile) -> list[str]:
    """What the owner calls its documents, and then what its starter role does."""
    own = (kind.strip() for kind in _BETWEEN_KINDS.split(job.reads))
    return list(dict.fromkeys([*filter(None, own), *_role_documents(job.skill)]))


@cache
def _role_documents(skill: str) -> list[str]:
    role = SKILLS[skill].folder / "assets/role.toml"
    return list(tomllib.loads(role.read_text("utf-8")).get("documents", ())) if role.exists() else []


@lru_cache(maxsize=128)
def _marks(job: JobFile) -> tuple[set[str], list[set[str]], set[str]]:
    skill = SKILLS[job.skill]
    kinds = [_AFTER_THE_NOUN.sub("", kind) for kind in _kinds_read(job)]
    # "Supplier invoices" are headed "Invoice", and "holiday requests" need not say "request".
    nouns = [telling[-1] for kind in kinds if (telling := _telling(kind))]
    about = [job.job, job.list_name, *kinds, skill.description if skill.fields else ""]
    labels = [
        {_run([label]) for label in (field.label, *field.also_called) if _telling(label)}
        for field in job.fields
        if not field.is_prose
    ]
    words = {f" {stem} " for stem in _telling(" ".join(about))}
    return {_run([kind]) for kind in kinds if _telling(kind)} | {f" {n} " for n in nouns}, labels, words


def _telling(text: str) -> list[str]:
    return [stem for stem in stems(text) if stem not in _PLAIN_STEMS and len(stem) > 1]


def _is_heading(text: str) -> bool:
    return len(text.split()) <= LONGEST_TITLE


def _could_label(text: str) -> bool:
    return _is_heading(text) or ":" in text or any(map(str.isdigit, text))


def _run(pieces: Iterable[str]) -> str:
    return "|".join(f" {' '.join(stems(piece))} " for piece in pieces)
