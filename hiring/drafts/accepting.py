"""The end of the conversation: a draft becomes an agent, or a new version of one."""

from django.db import transaction

from agents.jobs import versions
from agents.jobs.job_file import OUTSIDE_FINGERPRINT, JobFile
from agents.models import Agent
from hiring.drafts.questions import next_question
from hiring.drafts.sketch import LINES, Sketch
from hiring.drafts.starting import editing
from hiring.drafts.turns import rewrite
from hiring.models import Draft, Turn
from office.access import OWNERS, require
from office.errors import RefusedError
from office.models import Person
from probation.locking import locked

# These make sense only together, so they are never taken from two versions whose fields differ.
_REST_ON_FIELDS = {"skill", "reads", "fields", "priorities", "only", "voice", "fallback"}


def is_ready(draft: Draft) -> bool:
    return next_question(draft.sketch) is None and not draft.turns.filter(state=Turn.State.WAITING).exists()


def needs_a_pass(job: JobFile, agent: Agent) -> bool:
    working = agent.working
    covered = set(LINES) - OUTSIDE_FINGERPRINT
    return working is None or any(getattr(job, line) != getattr(working.job, line) for line in covered)


@transaction.atomic
def accept(draft: Draft, *, step: int, by: Person) -> Agent:
    """Hire or revise exactly what the owner was shown at `step`. Asked twice, it gives the same agent."""
    require(by, OWNERS)
    draft = by.drafts.select_for_update().get(pk=draft.pk)
    if draft.accepted_as:
        return draft.accepted_as
    if draft.step != step or not is_ready(draft):
        raise RefusedError("The job file has changed since you opened this page. Check it again.")
    job = draft.sketch.finished()
    if draft.base is None:
        draft.accepted_as = versions.hire(job, by=by)
    else:
        draft.accepted_as = draft.base.agent
        with locked(draft.base.agent_id):
            if draft.is_stale:
                raise RefusedError("Nothing was saved, because there is a newer version of this job file.")
            versions.revise(draft.base.agent, job, by=by)
    draft.save(update_fields=["accepted_as"])
    # The ledger has the job file. The chat may hold pasted notes that nobody meant to keep.
    draft.turns.all().delete()
    return draft.accepted_as


def catch_up(draft: Draft, *, by: Person) -> None:
    """Carry the lines that this revision changed over to the newest version, and take the rest from there."""
    with editing(draft, by=by) as draft:
        if draft.base is None or not draft.is_stale:
            return
        sketch, was, latest = draft.sketch, draft.base.job, draft.base.agent.latest
        mine = {line: getattr(sketch, line) for line in LINES if getattr(sketch, line) != getattr(was, line)}
        if sketch.fields != latest.job.fields and mine.keys() & _REST_ON_FIELDS:
            mine |= {line: getattr(sketch, line) for line in _REST_ON_FIELDS}
        # A tool that has since been taken away must not come back unasked.
        kept = [name for name in latest.job.tools if name in sketch.tools or name not in was.tools]
        mine["tools"] = (*kept, *(name for name in sketch.tools if name not in (*was.tools, *kept)))
        draft.base = latest
        draft.save(update_fields=["base"])
        rewrite(
            draft,
            Sketch.of(latest.job)
            .changed(**mine, proposed=sketch.proposed, wishes=sketch.wishes)
            .model_dump_json(),
        )
        draft.turns.update(step=None)  # undoing an earlier turn would bring the old version's lines back
