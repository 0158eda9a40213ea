"""Which replies a piece of work still owes. Each goes as it was written, or not at all."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.lists.findings import Heap
from agents.lists.identity import first_of
from agents.loop.desk import Desk, Paper
from agents.tools.add_rows import AddRows
from office.contacts.addresses import is_address

LONGEST_SUBJECT = 190


@dataclass(frozen=True)
class Reply:
    to: str
    subject: str
    body: str


def reply_field(job: JobFile) -> Field | None:
    return first_of(job.fields, FieldType.REPLY)


def replies(desk: Desk) -> Iterator[Reply]:
    if not (field := reply_field(desk.job)):
        return
    documents: dict[int, list[Paper]] = defaultdict(list)
    for paper in desk.papers:
        documents[paper.number].append(paper)
    for lines in documents.values():
        first = lines[0]
        if is_address(first.sender) and (body := _words(desk.job, field, lines)):
            subject = " ".join("".join(filter(str.isprintable, first.subject)).split())[:LONGEST_SUBJECT]
            is_marked = subject.casefold().startswith("re:")
            yield Reply(first.sender, subject if is_marked else f"Re: {subject or 'your email'}", body)


def _words(job: JobFile, field: Field, lines: list[Paper]) -> str | None:
    """A reply speaks of its rows, so it goes only once they are listed, and only if they are unchanged."""
    read = [(paper, paper.reading) for paper in lines if paper.reading]
    standing = [(paper, row) for paper, row in read if row.heap in (None, Heap.NOT_WANTED)]
    unlisted = (paper for paper, row in standing if not (row.left_out or paper.has_row))
    if not standing or (AddRows.name in job.tools and any(unlisted)):
        return None
    for paper, row in standing:
        if (words := row.values.get(field.name)) and words != paper.as_read.get(field.name):
            return words  # a person's own
    is_as_read = len(standing) == len(lines) and all(row.stated == paper.as_read for paper, row in standing)
    written = next(filter(None, (row.values.get(field.name) for _, row in standing)), None)
    return written if is_as_read else job.fallback or None
