"""When each agent looks for new mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import takewhile
from uuid import UUID

from django.db.models import QuerySet

from agents.jobs.job_file import JobFile, Schedule
from agents.models import Agent
from office import business

HOUR = time(7)  # so that the work is ready when people come in
POLL = timedelta(minutes=3)

WHEN: dict[Schedule, str] = {
    "as_work_arrives": "Only when it is given work",
    "as_mail_arrives": "As new mail arrives",
    "daily": "Each morning at 7, on new mail",
    "weekly": "Each Monday at 7, on new mail",
    "monthly": "On the 1st of each month at 7, on new mail",
}


def next_round(schedule: Schedule, after: datetime, zone: tzinfo) -> datetime:
    if schedule == "as_mail_arrives":
        return after + POLL
    day = after.astimezone(zone).date()
    while True:
        at = datetime.combine(day, HOUR, zone).astimezone(UTC)
        if at > after and {"weekly": day.weekday() == 0, "monthly": day.day == 1}.get(schedule, True):
            return at
        day += timedelta(days=1)


@dataclass(frozen=True)
class Shift:
    """One agent's place on the rota."""

    agent: Agent
    schedule: Schedule
    since: datetime  # mail from before this is not its to take
    next_at: datetime

    @property
    def when(self) -> str:
        return WHEN[self.schedule]


def review(agent_id: UUID) -> None:
    """Call it whenever the agent's latest version, or the one at work, changes."""
    agent = Agent.objects.get(pk=agent_id)
    # A schedule holds at once, but leave to read mail holds only once it has passed.
    on_rota = _watches(agent.latest.job) and not agent.kept_from_mail
    Agent.objects.filter(pk=agent_id).update(on_rota=on_rota)


def watchers() -> QuerySet[Agent]:
    """Every agent that is to look for mail, whether or not it is cleared to yet."""
    agents = Agent.objects.filter(on_rota=True, employee__dismissed=False)
    return agents.select_related("employee", "working").prefetch_related("versions")


def shifts(agents: Sequence[Agent] | None = None) -> list[Shift]:
    """Of these watchers, or of them all."""
    zone, found = None, []
    for agent in watchers() if agents is None else agents:
        newest_first = reversed(list(agent.versions.all()))
        if unbroken := list(takewhile(lambda version: _watches(version.job), newest_first)):
            zone = zone or business.current().zone
            schedule, since = unbroken[0].job.schedule, unbroken[-1].written_at
            last = max(since, agent.looked_at or since)
            found.append(Shift(agent, schedule, since, next_round(schedule, last, zone)))
    return found


def _watches(job: JobFile) -> bool:
    return job.schedule != "as_work_arrives" and "mailboxes" in job.sources
