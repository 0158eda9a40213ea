"""The office's people, its first agent, and the everyday things that they do."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any, Self
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from agents.cabinet import payments
from agents.jobs import versions
from agents.llm import connections
from agents.models import Agent, Connection, PaymentOrder, Work
from agents.work.giving import give_work
from api.mcp import tools
from api.mcp.callers import identify
from exams import drafts, pieces, signing
from exams.models import Exam
from hiring.roles import ROLES
from office import business, tasks, tokens
from office.models import Person, Role
from office.people import invitations
from office.people.signatures import Signature
from probation import decisions
from probation.models import Request, State

PASSWORD = "dovetail and mortise"
LIST = "Purchase list"
INVOICE = """{supplier} Ltd
1 Mill Lane, Leeds LS1 4AB
VAT No: GB 123 4567 82

INVOICE
Invoice number: {number}
Invoice date: {day:%d %B %Y}
Bill to: Hartley & Finch Joinery Ltd

Net           £{net}.00
VAT at 20%    £{vat}.00
Total         £{gross}.00
"""


def invoice(number: str, supplier: str = "Oakyard Timber", vat: int = 20, days_ago: int = 1) -> ContentFile:
    day = timezone.localdate() - timedelta(days=days_ago)
    text = INVOICE.format(supplier=supplier, number=number, day=day, net=5 * vat, vat=vat, gross=6 * vat)
    return ContentFile(text.encode(), f"{number}.txt")


def call_as(secret: str, tool: str, /, **arguments: Any) -> Any:
    """All that /mcp does for an agent, once the message has been parsed."""
    caller = identify({"host": "localhost", "authorization": f"Bearer {secret}"})
    return tools.listed_for(caller) if tool == "tools/list" else tools.call(caller, tool, arguments)


@dataclass(frozen=True)
class Cast:
    owner: Person
    reviewer: Person
    accountant: Person
    model: Connection

    @classmethod
    def found_office(cls) -> Self:
        owner = invitations.found_office(
            invitations.find(invitations.invite_founder()),
            name="Olive Hartley",
            email="olive@hartleyfinch.example",
            password=PASSWORD,
            company="Hartley & Finch Joinery Ltd",
            time_zone="UTC",
        )
        business.mark_as_sample(by=owner)
        others = [
            invitations.accept(
                invitations.find(invitations.invite(role, by=owner)),
                name=name,
                email=f"{role}@hartleyfinch.example",
                password=PASSWORD,
            )
            for role, name in ((Role.REVIEWER, "Ravi Shah"), (Role.ACCOUNTANT, "Asha Lind"))
        ]
        return cls(owner, *others, connections.connect_sample(owner))

    def hire(self, name: str, **changes: object) -> Agent:
        job = ROLES["invoices"].job_file(model=self.model.pk, signer=self.owner.pk)
        return versions.hire(job.changed(**{"name": name, "list_name": LIST} | changes), by=self.owner)

    def put_to_work(self, agent: Agent) -> Agent:
        """With no exam, which an audit would object to."""
        versions.put_to_work(agent.latest, attempt=uuid4(), by=None)
        return agent

    def hire_elsewhere(self, name: str, *more_tools: str) -> tuple[Agent, str]:
        """With its token's secret."""
        program = connections.declare_elsewhere("Ledger bot", "1.0", by=self.owner)
        agent = self.hire(name, model=program.pk, tools=(*ROLES["invoices"].tools, *more_tools))
        self.put_to_work(agent)
        return agent, tokens.make("Laptop", life=timedelta(days=300), by=self.owner, agent=agent.pk)[1]

    def set_exam(self, agent: Agent) -> Exam:
        exam = drafts.put_in_order(agent, agent.latest.job.priorities, by=self.owner)
        pieces.add_pieces(exam, [invoice("OT-900"), invoice("BW-77", "Brassworks", 70, 9)], by=self.owner)
        tasks.run_due()
        for piece in exam.pieces.all():
            pieces.mark_piece(piece, by=self.owner)
        return exam

    def examine(self, agent: Agent) -> Agent:
        exam = self.set_exam(agent)
        signing.sign(exam, Signature(self.owner, signing.read_back(exam).digest))
        tasks.run_due()
        return Agent.objects.get(pk=agent.pk, working__isnull=False)

    def give(self, agent: Agent, file: ContentFile) -> Work:
        work = give_work(agent, [file], by=self.owner)
        tasks.run_due()
        return work

    def be_asked(self, agent: Agent, file: ContentFile) -> Request:
        return Request.objects.get(work=self.give(agent, file).pk, state=State.WAITING)

    def approve(self, request: Request) -> Request:
        decisions.approve(request, request.digest, by=self.owner)
        tasks.run_due()
        return Request.objects.get(pk=request.pk, state=State.DONE)

    @transaction.atomic
    def order_payment(self, reference: str, request: Request) -> PaymentOrder:
        """As the tool would, had `request` been for it."""
        account = {"payee": "Brassworks", "sort_code": "20-00-00", "account_number": "55779911"}
        payments.order({**account, "amount": Decimal("84.00"), "reference": reference}, request)
        return PaymentOrder.objects.get(reference=reference)

    def approve_call(self, secret: str, tool: str, /, **arguments: Any) -> Request:
        return self.approve(Request.objects.get(pk=call_as(secret, tool, **arguments)["request"]))
