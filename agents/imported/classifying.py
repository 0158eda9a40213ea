"""An owner's signed word on what an outside tool does."""

from typing import Any

from django.db import transaction

from agents.imported.outside import Answers, Outside
from agents.jobs import versions
from agents.jobs.terms import Recipients
from agents.models import Agent, Classification
from ledger.entries import record
from office.access import OWNERS, require
from office.errors import RefusedError
from office.people.signatures import Signature, digest
from probation.locking import locked
from probation.rules.gate import Kind


def users_of(tool: Outside[Any]) -> list[Agent]:
    """The agents whose job names it, at work or in the newest revision."""
    agents = Agent.objects.filter(employee__dismissed=False, versions__text__contains=tool.name).distinct()
    return [
        agent
        for agent in agents.select_related("employee", "working")
        if tool.name in (*agent.current.job.tools, *agent.latest.job.tools)
    ]


def would_stop(tool: Outside[Any], answers: Answers, recipients: Recipients = ()) -> list[Agent]:
    """Those at work on the footing that it does less."""
    after = tool.terms.model_copy(update={"kind": answers.kind, "recipients": recipients})
    examined = ((agent, agent.working and tool.terms_in(agent.working.job)) for agent in users_of(tool))
    return [agent for agent, terms in examined if terms and not terms.cover(after)]


def shown(tool: Outside[Any], answers: Answers, recipients: Recipients = ()) -> str:
    replaces = tool.classification and tool.classification.pk
    return digest([tool.name, tool.identity, replaces, answers.model_dump(), *sorted(recipients)])


@transaction.atomic
def classify(tool: Outside[Any], answers: Answers, signature: Signature, recipients: Recipients = ()) -> None:
    """Each agent that names the tool gets a revision, since a tool's kind is inside the fingerprint.

    Until that passes, it goes on asking as it did. If that would now be too seldom, it stops instead.
    """
    by = signature.person
    require(by, OWNERS)
    signature.must_cover(shown(tool, answers, recipients))
    if recipients and not (
        answers.kind is Kind.MESSAGE and set(recipients) <= tool.possible_recipients.keys()
    ):
        raise RefusedError("Recipients must be among the details of a tool that only sends messages.")
    signed = Classification.objects.create(
        tool=tool.name,
        identity=tool.identity,
        answers=answers.model_dump(),
        recipients=sorted(set(recipients)),
        signed_by=by,
    )
    record(
        "tool.classified",
        actor=by.id,
        facts={
            "identity": tool.identity,
            "kind": answers.kind,
            "answers": signed.answers,
            "digest": signature.digest,
            "role": by.role,
        },
        details={"tool": tool.name, "label": tool.label, "recipients": signed.recipients},
    )
    for agent in sorted(users_of(tool), key=lambda agent: agent.pk):
        with locked(agent.pk):
            versions.bring_up_to_date(agent, by=by)
