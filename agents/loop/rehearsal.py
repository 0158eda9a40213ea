"""The real agent on the real loop, at a desk where nothing is stored and no action is carried out."""

from dataclasses import dataclass, field
from decimal import Decimal
from uuid import uuid4

from agents.documents.document import Document
from agents.extending.faults import fault_in_job
from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding
from agents.llm.prompt import Model, Reply
from agents.loop.desk import Desk, Paper, Step
from agents.loop.exits import Exit
from agents.loop.meter import Meter
from agents.loop.turns import Ending, take_turns
from agents.skills.skill import Reading, Surroundings
from agents.tools.catalogue import TOOLS
from agents.tools.tool import Lookup
from probation.explanations import REASONS
from probation.gate import Proposal
from probation.rules.gate import Answer, Call, Reason, Standing, gate

ON_PROBATION = Standing(cleared=True, paused=False, earned=False, used_today=0, daily_cap=1)


@dataclass(frozen=True)
class Rehearsal:
    ending: Ending
    reading: Reading | None
    calls: list[tuple[Proposal, Reason]]  # each with the gate's answer
    cost: Decimal | None  # US dollars; None when the price is unknown
    seconds: float


def rehearse(job: JobFile, document: Document, *, surroundings: Surroundings, model: Model) -> Rehearsal:
    """Work on one document until the agent finishes, or would have to wait for a person."""
    if fault := fault_in_job(job):  # like an outage, it says nothing about the agent
        return Rehearsal(Ending(Exit.UNREACHABLE, fault), None, [], Decimal(0), 0)
    replies: list[Reply] = []
    meter = Meter(model, job.budget, lambda prompt, reply, seconds: replies.append(reply))
    sender = document.mail.sender if document.mail else ""
    paper = Paper(uuid4(), document.problem, name=document.name, sender=sender.lower())
    desk = _RehearsalDesk(job, surroundings, [paper], only_document=document)
    ending = take_turns(desk, meter)
    priced = all(reply.cost is not None for reply in replies)
    return Rehearsal(ending, paper.reading, desk.calls, meter.spent if priced else None, meter.seconds)


@dataclass(kw_only=True)
class _RehearsalDesk(Desk):
    only_document: Document
    calls: list[tuple[Proposal, Reason]] = field(default_factory=list)

    def call(self, proposal: Proposal, model: Model) -> Step | None:
        tool = TOOLS[proposal.tool] if proposal.tool in self.job.tools else None
        kind = tool.kind_in(self.job) if tool else None
        reason = gate(Call(kind, valid=not proposal.findings.invalid), ON_PROBATION)
        self.calls.append((proposal, reason))
        if reason.answer is Answer.REFUSE:
            told = f"No. {REASONS[reason]} {proposal.findings.invalid}".strip()
            return Step(proposal.tool, proposal.arguments, told, dealt_with=False)
        if reason.answer is Answer.WAIT:
            return None
        if not isinstance(tool, Lookup):  # it only reads, but its code is not ours
            return Step(proposal.tool, proposal.arguments, "Done.", dealt_with=True)
        output = tool.answer(tool.Input.model_validate(proposal.arguments), self, model)
        return Step(proposal.tool, proposal.arguments, output.told, dealt_with=True)

    def document(self, paper: Paper) -> Document:
        return self.only_document

    def read(self, paper: Paper, model: Model) -> None:
        paper.reading = Finding(**dict(self.ask_the_skill(self.only_document, model)))
        paper.as_read = paper.reading.values
