"""Which replies a piece of work still owes. Each email gets one, as it was written, or none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from agents.fields import Field, FieldType, Values
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap
from agents.lists.identity import first_of
from agents.loop.desk import Desk, Paper
from agents.tools.add_rows import AddRows
from agents.tools.tool import Setting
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
    emails: dict[tuple[str, str], dict[int, list[Paper]]] = defaultdict(lambda: defaultdict(list))
    for paper in desk.papers:
        emails[paper.sender, paper.subject][paper.number].append(paper)
    for (sender, about), documents in emails.items():
        if is_address(sender) and (body := _words(desk.job, field, list(documents.values()))):
            subject = " ".join("".join(filter(str.isprintable, about)).split())[:LONGEST_SUBJECT]
            is_marked = subject.casefold().startswith("re:")
            yield Reply(sender, subject if is_marked else f"Re: {subject or 'your email'}", body)


def is_overtaken(body: str, setting: Setting) -> bool:
    """Whether these words were written about a document whose rows have since been corrected."""
    job, items = setting.version.job, setting.work.items.defer("document_json")
    if not (field := reply_field(job)) or body == job.fallback:
        return False
    answered = {item.position for item in items if item.as_read.get(field.name) == body}
    lines = ((item.reading, item.as_read) for item in items if item.position in answered)
    return any(
        row and row.heap is not Heap.DUPLICATE and not _is_as_read(row, as_read) for row, as_read in lines
    )


def _words(job: JobFile, field: Field, documents: list[list[Paper]]) -> str | None:
    """A reply speaks of its rows, so it goes only once they are listed, and only if they are unchanged."""
    its_work = [lines for lines in documents if any(paper.is_its_work for paper in lines)]
    read = [(paper, paper.reading) for lines in its_work for paper in lines if paper.reading]
    standing = [(paper, row) for paper, row in read if paper.is_its_work]
    unlisted = (paper for paper, row in standing if not (row.left_out or paper.has_row))
    if not standing or (AddRows.name in job.tools and any(unlisted)):
        return None
    for paper, row in standing:
        if (words := row.values.get(field.name)) and words != paper.as_read.get(field.name):
            return words  # a person's own
    # An email and its attachment may each have a reply, and neither would speak of all the rows.
    written = [*dict.fromkeys(filter(None, (row.values.get(field.name) for _, row in standing)))]
    if len(written) > 1 or not all(_is_as_read(row, paper.as_read) for paper, row in read):
        return job.fallback or None
    return next(iter(written), None)


def _is_as_read(row: Finding, as_read: Values) -> bool:
    return row.heap in (None, Heap.NOT_WANTED) and row.stated == as_read
