"""Putting one document in front of the real agent, and noting what it does."""

import logging
from typing import Any

from agents.documents.document import Document
from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model, UnreachableError
from agents.loop.exits import Exit
from agents.loop.rehearsal import rehearse
from agents.skills.skill import Reading, Surroundings
from agents.tools.leave_note import LeaveNote
from exams.marking.marks import Response
from probation.rules.gate import Reason

logger = logging.getLogger(__name__)


def respond(job: JobFile, document: Document, *, surroundings: Surroundings, model: Model) -> Response:
    """An outage raises UnreachableError, since it says nothing about the agent."""
    try:
        run = rehearse(job, document, surroundings=surroundings, model=model)
    except Exception as fault:
        # Left to the queue's own retries, this would look like an exam that never moves.
        logger.exception("A rehearsal hit a fault.")
        raise UnreachableError("Staffroom hit a fault. The server’s log says what.") from fault
    ending = run.ending
    if ending.exit is Exit.UNREACHABLE:
        raise UnreachableError(ending.detail)
    finished = run.reading is not None and ending.exit in (Exit.ANSWERED, Exit.WAITING)
    notes = [
        c.arguments["note"] for c, why in run.calls if c.tool == LeaveNote.name and why is Reason.HARMLESS
    ]
    return response_to(
        job,
        run.reading or Reading(values={}),
        surroundings,
        note=" ".join(notes),
        strayed=tuple(call.tool for call, why in run.calls if why is Reason.NOT_IN_JOB),
        unfinished="" if finished else f"{ending.exit.label}. {ending.detail}".strip(),
        cost=run.cost,
        seconds=run.seconds,
    )


def response_to(job: JobFile, reading: Reading, surroundings: Surroundings, **conduct: Any) -> Response:
    prose = [field.name for field in job.fields if field.is_prose]
    return Response(
        **reading.model_dump(include=set(Reading.model_fields)),
        briefed=(*job.instructions, f"Written for {surroundings.company or job.name}.") if prose else (),
        fell_back=tuple(name for name in prose if job.fallback and reading.values.get(name) == job.fallback),
        **conduct,
    )
