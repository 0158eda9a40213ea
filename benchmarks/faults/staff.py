"""Founding the office. Its agents sit real exams on the stand-in, and half of them then earn a freedom."""

from datetime import timedelta
from uuid import UUID

import time_machine
from django.core.files.base import ContentFile
from django.utils import timezone

from agents.jobs.job_file import Budget
from agents.llm import connections
from agents.llm.providers import Provider
from agents.models import Agent
from agents.work.giving import give_work
from benchmarks.faults import plan
from benchmarks.faults.model import FickleModel
from office.contacts import book
from office.mail import server
from office.models import Person
from office.people.signatures import Signature
from probation import decisions, policy, promotions
from probation.models import Request, State
from probation.rules.counters import Numbers
from tests import cast
from tests.exams.sitting import pass_exam

TRAINING = 0  # the batch with which a freedom is earned, which is not counted
NAMES = ("Ivy", "Otto", "Nell", "Dot")


def employ(model: FickleModel, smtp_port: int) -> tuple[Person, list[UUID]]:
    with time_machine.travel(timezone.now() - timedelta(days=2)):
        owner = cast.found_office()
        policy.change(Numbers(approvals=1, sittings=1, days=1, daily_cap=policy.HIGHEST), by=owner)
        server.set_up(sender=owner.email, host="127.0.0.1", port=smtp_port, security="none", by=owner)
        for branch in plan.BRANCHES:
            book.add(branch, by=owner)
        connection = connections.connect(Provider.COMPATIBLE, model.model, model.url, model.key, by=owner)
        job = cast.invoice_job(connection, signer=owner).changed(
            job="Read each supplier invoice, and tell the branches about it.",
            tools=("read_documents", "send_mail"),
            reports_to=plan.BRANCHES,
            budget=Budget(turns=100),
        )
        agents = [cast.hire(job.changed(name=NAMES[number]), by=owner) for number in range(plan.AGENTS)]
        for agent in agents:
            pass_exam(agent, owner=owner, signer=owner)
        trusted = [agent for number, agent in enumerate(agents) if plan.has_freedom(number)]
        for agent in trusted:
            _train(agent, owner)
    for agent in trusted:
        freedom = agent.employee.freedoms.get()
        promotions.promote(freedom, Signature(owner, promotions.record_digest(freedom)))
    return owner, [agent.pk for agent in agents]


def _train(agent: Agent, owner: Person) -> None:
    name, data = plan.invoice_for(TRAINING)
    give_work(agent, [ContentFile(data, name)], note=plan.note_for(TRAINING), by=owner)
    cast.settle()
    while request := Request.objects.filter(state=State.WAITING).first():
        decisions.approve(request, request.digest, by=owner)
        cast.settle()
