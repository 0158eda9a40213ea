"""The desk for real work, rebuilt from the database each time that a run carries on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Self
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from agents.documents.document import Document
from agents.extending.faults import fault_in_job
from agents.lists.findings import Finding
from agents.lists.sifting import Sieve
from agents.llm.prompt import Model
from agents.loop.desk import Desk, Paper, Records, Step
from agents.loop.exits import Exit, OutError
from agents.models import Article, Item, ModelCall, Page, PaymentOrder, Row, Run, SavedFile, Work
from agents.models.work import found
from agents.skills.catalogue import SKILLS
from agents.skills.skill import Reading
from agents.teamwork.chains import next_hands
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Lookup, Output, Setting
from agents.work import actions
from agents.work.calling import look_up, second_opinion, vetted
from agents.work.line_items import divide
from agents.work.remembering import Memory
from agents.work.surroundings import pencilled_in, surroundings_of
from office.models import Contact
from probation.explanations import became_of
from probation.gate import Proposal, propose
from probation.models import Employee, Request, State
from probation.rules.gate import Reason

READING_AND_LISTING = {"read_documents", "add_rows", "leave_note", "search_handbook"}
OWN_CALLS_IN_VIEW = 20  # a day of them has no limit of turns


class InterruptedRunError(Exception):
    """The work was stopped, or the agent was paused, dismissed or given another job part-way through."""


@dataclass(kw_only=True)
class LiveDesk(Desk):
    run: Run
    memory: Memory
    sieve: Sieve
    by_id: dict[UUID, Paper]
    in_hand: Item | None = None  # the document that is being read

    @classmethod
    def of(cls, run: Run) -> Self:
        work, around = run.work, surroundings_of(run.work.agent, run.version.job)
        memory, sieve = Memory(run.version.fingerprint, around), Sieve(run.version.job, work.period)
        papers = {}
        for item, paper in _papers(run):
            papers[paper.id] = paper
            if paper.reading and not paper.has_row:
                sieve.seen.note(item, paper.reading)
        newest_first = Request.objects.filter(work=work.pk, replaces=None).order_by("-made_at", "-key")
        asked = list(newest_first[:OWN_CALLS_IN_VIEW] if work.is_errand else newest_first)[::-1]
        return cls(
            job=run.version.job.changed(budget=work.agent.latest.job.budget),
            surroundings=around,
            papers=list(papers.values()),
            note=work.note,
            steps=[_step(request) for request in asked if not request.erased],
            turns_taken=sum(request.key.startswith(str(run.pk)) for request in asked),
            records=Records(
                rows=Row.objects.current().filter(list_name=run.version.job.list_name),
                files=SavedFile.objects.current().filter(agent=work.agent_id),
                pages=Page.objects.current().filter(agent=work.agent_id),
                orders=PaymentOrder.objects.current().filter(agent=work.agent_id),
                contacts=Contact.objects.all(),
                articles=Article.objects.current(),
                colleagues=next_hands(work, run.version.job),
            ),
            is_routine=_is_routine(run, memory),
            is_for_a_period=work.period_id is not None,
            run=run,
            memory=memory,
            sieve=sieve,
            by_id=papers,
        )

    def call(self, proposal: Proposal, model: Model) -> Step | None:
        run = self.run
        self._check_not_stopped()
        if fault_in_job(self.job):
            raise InterruptedRunError
        tool = TOOLS[proposal.tool] if proposal.tool in self.job.tools else None
        opinion = second_opinion(run.work, tool) if tool else None
        if opinion and opinion.is_coming:
            return None  # the end of the check moves this work on
        proposal, objection = vetted(proposal, tool, Setting(run.version, run.work), opinion)
        request = propose(
            run.work.agent_id,
            proposal,
            fingerprint=run.version.fingerprint,
            work=run.work_id,
            key=f"{run.pk} {self.turns_taken:03}",
            task="agents.attend",
        )
        is_harmless = request.reason == Reason.HARMLESS
        if is_harmless and isinstance(tool, Lookup):
            look_up(request, proposal.findings, partial(self.answer, tool, request, model))
        elif is_harmless:
            actions.carry_out(request)
        request.refresh_from_db()
        if request.state == State.BLOCKED:
            self.check_still_at_work()
        elif not is_harmless or request.is_unsettled:
            return None
        step = _step(request)
        if objection and step in self.steps:  # it has been told once, and has nothing else to try
            raise OutError(Exit.HOOKED, objection)
        return step

    def answer(self, tool: Lookup[Any, Any], request: Request, model: Model) -> Output:
        output: Output = tool.answer(tool.Input.model_validate(request.arguments), self, model)
        return output

    def document(self, paper: Paper) -> Document:
        self.check_still_at_work()
        return Item.objects.get(pk=paper.id).document

    def read(self, paper: Paper, model: Model) -> None:
        self.check_still_at_work()
        self.in_hand = first = self.first_line_of(paper)
        reading = self._reading_of(first, model)
        self.in_hand = None
        self.keep(first, reading)

    def first_line_of(self, paper: Paper) -> Item:
        lines = self.run.work.items.select_related("file").defer("document_json")
        return lines.get(position=paper.number - 1, line=0)

    def keep(self, first: Item, reading: Reading) -> None:
        with transaction.atomic():  # or a crash could leave a document with some of its lines
            for item, row in divide(first, reading, self.job):
                if item.pk not in self.by_id:
                    self.by_id[item.pk] = _paper(item, None, has_row=False)
                    self.papers.append(self.by_id[item.pk])
                if self.by_id[item.pk].is_unread:
                    self._sift(item, row)

    def _reading_of(self, item: Item, model: Model) -> Reading:
        assert item.file  # noqa: S101 (only an item with a problem has none, and that is never read)
        if SKILLS[self.job.skill].keeps_a_diary:
            self.look_at_the_diary()
            return self.ask_the_skill(item.document, model)
        if not (reading := self.memory.recall(item.file.sha256)):
            reading = self.ask_the_skill(item.document, model)
            self.memory.keep(item.file.sha256, reading)
        return reading

    def look_at_the_diary(self) -> None:
        around = surroundings_of(self.run.work.agent, self.job)
        self.surroundings = around.model_copy(update={"listed": around.listed + pencilled_in(self.job)})

    def _sift(self, item: Item, row: Reading) -> None:
        self.by_id[item.pk].as_read = {} if row.left_out else row.values
        for item_id, finding in self.sieve.sift(item, row).items():
            columns, paper = found(finding, self.job), self.by_id[item_id]
            read = {"read_as": self.run.version.fingerprint, "as_read": paper.as_read}
            Item.objects.filter(pk=item_id).update(**columns, **read)
            paper.reading = _shared(columns["reading_json"])

    def check_still_at_work(self) -> None:
        self._check_not_stopped()
        employee = Employee.objects.get(pk=self.run.work.agent_id)
        if employee.paused or not employee.is_cleared_as(self.run.version.fingerprint):
            raise InterruptedRunError

    def _check_not_stopped(self) -> None:
        if not Work.objects.filter(pk=self.run.work_id, state=Work.State.WORKING).exists():
            raise InterruptedRunError


def _papers(run: Run) -> Iterator[tuple[Item, Paper]]:
    items = run.work.items.annotate(has_row=Exists(Row.objects.filter(source=OuterRef("pk"))))
    for item in items.select_related("file").defer("document_json").iterator(chunk_size=200):
        # A person can give values to a file that could not be read.
        is_fresh = item.reading_json and (item.problem or item.read_as == run.version.fingerprint)
        reading = _shared(item.reading_json) if is_fresh else None
        yield item, _paper(item, reading, has_row=item.has_row)


def _paper(item: Item, reading: Finding | None, *, has_row: bool) -> Paper:
    sent = (item.name, item.sender, item.subject)
    return Paper(item.pk, item.problem, reading, item.position + 1, *sent, has_row, item.as_read)


@lru_cache(maxsize=64)
def _shared(reading_json: str) -> Finding:
    """Most mail yields the same few findings, so one copy of each serves for all."""
    return Finding.model_validate_json(reading_json)


def _is_routine(run: Run, memory: Memory) -> bool:
    """It has read every document before, and is asked for nothing but a list."""
    work = run.work
    only_lists = work.period or set(run.version.job.tools) <= READING_AND_LISTING
    if work.note or not only_lists or ModelCall.objects.filter(run__work=work).exists():
        return False
    return not work.items.filter(problem="").exclude(file__sha256__in=memory.kept.values("document")).exists()


def final_version(request: Request) -> Request:
    """The request itself, or the last edit that replaced it."""
    while request.state == State.EDITED:
        request = request.replacement
    return request


def _step(request: Request) -> Step:
    final = final_version(request)
    told = became_of(final) if final == request else f"{became_of(request)} {became_of(final)}"
    dealt_with = final.state in (State.DONE, State.REFUSED) or final.reason == Reason.ALREADY_REFUSED
    # What a person approved, and only the last look stopped, is worth asking for again.
    came_to_nothing = final.state == State.FAILED or (final.reason == Reason.INVALID and not final.decided_at)
    return Step(request.tool, request.arguments, told, dealt_with, came_to_nothing)
