"""Turning sorted arrivals into work."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from agents.models import Agent, Arrival, Mailbox, Work
from agents.post.rota import shifts
from agents.work.separating import answers_mail
from agents.work.titles import title_for
from ledger.entries import record
from office.models import StoredFile
from office.tasks import enqueue


def deliver_what_is_due() -> None:
    """Mail for an agent on a timetable is kept until its next round. All else goes at once."""
    on_a_timetable = {shift.agent.pk for shift in shifts() if shift.schedule != "as_mail_arrives"}
    held = Arrival.objects.filter(state=Arrival.State.SORTED)
    due: dict[tuple[Agent, bool], list[Arrival]] = defaultdict(list)
    for arrival in held.select_related("agent__employee", "agent__working"):
        agent, is_mail = arrival.agent, arrival.mailbox_id is not None
        assert agent  # noqa: S101 (that is what being sorted means)
        if agent.employee.dismissed or (is_mail and agent.kept_from_mail):
            held.filter(pk=arrival.pk).update(state=Arrival.State.NEW, agent=None)
            enqueue("agents.sort")
        elif not (is_mail and agent.pk in on_a_timetable) or (
            agent.looked_at and arrival.at <= agent.looked_at
        ):
            due[agent, is_mail].append(arrival)
    for (agent, _), arrivals in due.items():
        for bundle in [[each] for each in arrivals] if answers_mail(agent.current.job) else [arrivals]:
            deliver(agent, bundle)


@transaction.atomic
def deliver(agent: Agent, arrivals: Sequence[Arrival]) -> None:
    """The work still waits, like any other, until its agent is cleared."""
    still_held = Arrival.objects.filter(pk__in=[each.pk for each in arrivals], state=Arrival.State.SORTED)
    if not (arrivals := list(still_held.filter(agent=agent).select_for_update())):
        return  # a person got there first
    mailboxes = list(Mailbox.objects.filter(pk__in=[each.mailbox_id for each in arrivals if each.mailbox_id]))
    work = Work.objects.create(
        agent=agent,
        title=title_for([each.name for each in arrivals], "email" if mailboxes else "file"),
        route=Work.Route.MAIL if mailboxes else Work.Route.OFFICE,
        given_by_id=arrivals[0].given_by_id,
    )
    work.uploads.set(StoredFile.objects.filter(pk__in=[each.file_id for each in arrivals if each.file_id]))
    work.mailboxes.set(mailboxes)
    still_held.filter(agent=agent).update(state=Arrival.State.DELIVERED, work=work)
    facts = {"files": len(arrivals), "route": work.route}
    record("work.arrived", agent=agent.pk, subject=work.pk, facts=facts, details={"title": work.title})
    enqueue("agents.open", work_id=str(work.pk))
