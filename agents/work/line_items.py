"""A document with several lines gives several rows. Each has an item of its own, to be ruled on alone."""

from collections.abc import Iterator

from agents.fields import Field, Values
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding
from agents.lists.wanted import under_conditions
from agents.models import Item
from agents.skills.skill import Reading

GONE = "This line was not found when the document was read again."


def divide(first: Item, reading: Reading, job: JobFile) -> Iterator[tuple[Item, Reading]]:
    """Each row with its item. The items of an earlier reading are used again, since requests name them."""
    rows = _with_prose_once(job, [reading] if reading.left_out else reading.rows)
    items = [first, *(first.other_lines.select_related("file") if first.reading_json else ())]
    items += Item.objects.bulk_create(_line_of(first, line) for line in range(len(items), len(rows)))
    rows += [Reading(values=dict.fromkeys(reading.values), left_out=GONE)] * (len(items) - len(rows))
    return zip(items, rows, strict=True)


def add_blank_line(beside: Item, values: Values) -> Item:
    """For a line that the reader missed. It has no row until a person's ruling gives it one."""
    lines = Item.objects.filter(work=beside.work_id, position=beside.position)
    item = _line_of(beside.first_line or beside, lines.count())
    item.read_as, item.reading_json = beside.read_as, Finding(values=values, left_out=GONE).model_dump_json()
    item.save(force_insert=True)
    return item


def _line_of(first: Item, line: int) -> Item:
    shared = ("work_id", "position", "name", "file", "origin_id", "sender", "subject")
    return Item(first_line=first, line=line, **{name: getattr(first, name) for name in shared})


def _with_prose_once(job: JobFile, rows: list[Reading]) -> list[Reading]:
    """What was written is about the whole document, so only the first row to be listed carries it."""
    written = [field for field in job.fields if field.is_prose and not field.per_line]
    if not written:
        return rows
    wanted = (n for n, row in enumerate(rows) if not under_conditions(job, Finding(**dict(row))).left_out)
    carrier = next(wanted, 0)
    return [row if number == carrier else _without(written, row) for number, row in enumerate(rows)]


def _without(fields: list[Field], row: Reading) -> Reading:
    names = {field.name for field in fields}
    unsure = tuple(name for name in row.unsure if name not in names)
    changes = {"values": row.values | dict.fromkeys(names), "unsure": unsure, "points": ()}
    return row.model_copy(update=changes | ({} if unsure else {"warning": ""}))
