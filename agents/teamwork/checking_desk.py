"""The desk of an agent that is checking a colleague. It has the documents, and can only read them."""

from dataclasses import dataclass
from typing import Self

from django.db import transaction

from agents.lists.findings import Finding
from agents.llm.prompt import Model
from agents.loop.desk import Paper
from agents.models import Run, SecondReading, Work
from agents.teamwork.checks import opinion_of, rows_to_check
from agents.teamwork.comparing import in_common, lined_up
from agents.tools.read_documents import ReadDocuments
from agents.work.live_desk import LiveDesk
from ledger.entries import record


@dataclass(kw_only=True)
class CheckingDesk(LiveDesk):
    @classmethod
    def of(cls, run: Run) -> Self:
        desk = super().of(run)
        assert run.work.source  # noqa: S101 (a check is always of something)
        unchecked = rows_to_check(run.work.source).filter(second_reading=None).values("position")
        documents = run.work.source.items.filter(line=0, position__in=unchecked)
        desk.papers = [Paper(pk, number=at + 1) for pk, at in documents.values_list("pk", "position")]
        desk.job, desk.is_routine = desk.job.changed(tools=(ReadDocuments.name,)), True
        return desk

    def read(self, paper: Paper, model: Model) -> None:
        # Never from memory: two agents with the same job file would share the first one's reading.
        reading = self.ask_the_skill(self.document(paper), model)
        checked = Work.objects.get(items=paper.id)
        read = checked.items.filter(position=paper.number - 1).exclude(
            as_read={}
        )  # no line that a person added
        lines = list(read.values_list("pk", flat=True))
        seconds = lined_up(in_common(checked.agent.current.job, self.job), len(lines), reading)
        paper.reading = Finding(**dict(reading))
        with transaction.atomic():
            SecondReading.objects.bulk_create(
                (
                    SecondReading(item_id=line, values=values, objection=objection)
                    for line, (values, objection) in zip(lines, seconds, strict=True)
                ),
                ignore_conflicts=True,
            )
            if paper is self.papers[-1] and (opinion := opinion_of(checked)):
                record(
                    "work.checked",
                    agent=self.run.work.agent_id,
                    subject=checked.pk,
                    facts={"colleague": checked.agent_id, "agrees": opinion.agrees},
                    details={"title": checked.title},
                )
