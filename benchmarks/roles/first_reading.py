"""Customers' emails, read by the order taker and the booking clerk with no office. No reply is written.

An email in post/ starts with `=== the owner's file | subject | answer`. The answer is `ask` where a person
must look, and `none` for other mail. An order's is its lines, with `no` for an item that is not stocked. A
booking's is the days and times that would do, or `offer` where nothing can be booked.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from agents.documents.opening import open_file
from agents.llm.prompt import Model
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Brief, Reading, Reference
from benchmarks.roles.cases import HERE, TODAY, Figure

POST = HERE / "post"
OUTCOMES = RIGHT, ASKED, WRONG = "right", "asked_needlessly", "wrong_without_a_flag"


def read_post(role: str, part: str, model: Model) -> Iterator[Figure]:
    skill, outcomes = SKILLS[role], Counter[str]()
    for block in (POST / f"{role}_{part}.txt").read_text("utf-8").split("=== ")[1:]:
        heading, body = block.split("\n", 1)
        file, subject, answer = heading.split(" | ")
        mail = (
            f"From: Jo Fry <jo@fry.example>\nSubject: {subject}\nDate: {TODAY:%a, %d %b %Y %T %z}\n\n{body}"
        )
        references = {skill.needs[0].name: Reference(name=file, data=(POST / file).read_bytes())}
        brief = Brief(now=TODAY.astimezone(ZoneInfo("Europe/London")), references=references)
        reading = skill.read(open_file("post.eml", mail.encode())[0].document, brief, model)
        outcomes[outcome := _outcome(reading, answer)] += 1
        if outcome != RIGHT:
            gave = reading.left_out or f"{_lines(reading) or reading.points} {reading.warning}"
            print(f"  {outcome}: {' '.join(body.split())}\n    {gave}", file=sys.stderr)
    yield from ((f"{part}_{each}", outcomes[each], f"of {outcomes.total()} emails") for each in OUTCOMES)


def _outcome(reading: Reading, answer: str) -> str:
    if any(row.unsure for row in reading.rows):
        return RIGHT if answer == "ask" else ASKED
    if reading.left_out:
        is_right = answer == "none"
    elif reading.lines:
        is_right = _lines(reading) == sorted(answer.split("; "))
    elif day := reading.values["date"]:
        is_right = any(_suits(day[5:], reading.values["time"] or "", each) for each in answer.split(", "))
    else:
        is_right = answer == "offer"
    return RIGHT if is_right else WRONG


def _lines(reading: Reading) -> list[str]:
    rows = (line.values for line in reading.lines)
    return sorted(f"{row['quantity']} {'no' if row['listed'] == 'no' else row['item']}" for row in rows)


def _suits(day: str, time: str, wanted: str) -> bool:
    """`wanted` is such as "10-14..10-16 09:00..11:30", and may leave the times out."""
    spans = (span.split("..") for span in wanted.split())
    return all(span[0] <= given <= span[-1] for given, span in zip((day, time), spans, strict=False))
