"""A month in a made-up office, lived through by really running the rules with the clock set back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import time_machine
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from agents.jobs.versions import hire
from agents.llm.connections import connect_sample
from agents.models import Agent, Work
from agents.samples.mailbox import SampleFile, sample_invoices, sample_mailbox
from agents.tools.add_rows import NewRows
from agents.work import actions
from agents.work.giving import give_work
from exams import drafts, pieces, signing
from exams.models import Exam
from hiring.roles import ROLES
from ledger.sealing import seal
from office import business, tasks
from office.errors import RefusedError
from office.models import Person, Role
from office.people import invitations
from office.people.signatures import Signature
from probation import corrections, decisions, promotions
from probation.models import Request

COMPANY = "Hartley & Finch Joinery Ltd"
ZONE = ZoneInfo("Europe/London")
INVOICE_READER = ROLES["invoices"]


def fill() -> None:
    if Person.objects.exists():
        raise RefusedError("This data folder already holds an office. Set STAFFROOM_HOME to a new folder.")
    now = timezone.now()
    with transaction.atomic(), time_machine.travel(now) as clock:
        _Month(clock, now, iter(sample_invoices(now.date() - timedelta(days=30), 40, seed=3))).live()
    seal()


@dataclass
class _Month:
    clock: time_machine.Traveller
    now: datetime
    invoices: Iterator[SampleFile]

    def live(self) -> None:
        self.go_back(days=30)
        self.open_office()
        ivy = self.hire()
        self.sign(self.set_exam(ivy))

        for days in (29, 28, 26, 24, 22, 21, 19, 17, 16, 15):
            self.go_back(days)
            self.approve(self.give(ivy))
            if days == 26:
                self.edit(self.give(ivy))
            if days == 21:
                refused = self.give(ivy)
                decisions.refuse(
                    refused, refused.digest, reason="That was for my own kitchen.", by=self.owner
                )
                tasks.run_due()

        self.go_back(days=12)
        freedom = ivy.employee.freedoms.get()
        promotions.promote(freedom, Signature(self.reviewer, promotions.record_digest(freedom)))
        otto = self.hire(
            name="Otto",
            job="List the bills for the Mill Lane site, so that they can be charged on to the client.",
            list_name="Mill Lane costs",
            tools=(*INVOICE_READER.tools, "order_payment"),
        )
        self.sign(self.set_exam(otto))

        for days in (11, 9, 8, 6, 4, 3, 1):
            self.go_back(days)
            self.give(ivy)
            request = self.approve(self.give(otto))
            if days == 9:
                reason = "That bill was for another site. The client would have been overcharged."
                corrections.correct(request, reason=reason, by=self.reviewer)

        self.clock.move_to(self.now - timedelta(minutes=40))
        self.give_files(otto, sample_mailbox(self.now.date()), title="This quarter’s post")
        self.give(otto)
        nell = self.hire(name="Nell", job="List the receipts that the fitters hand in.", list_name="Expenses")
        self.set_exam(nell)
        self.give_files(nell, [next(self.invoices)])

    def go_back(self, days: int) -> None:
        day = self.now.astimezone(ZONE).date() - timedelta(days=days)
        self.clock.move_to(datetime.combine(day, time(9, 7 * days % 60), ZONE).timestamp())

    def open_office(self) -> None:
        self.owner = invitations.found_office(
            invitations.find(invitations.invite_founder()),
            name="Olive Hartley",
            email="olive@hartleyfinch.example",
            password=None,
            company=COMPANY,
            time_zone=ZONE.key,
        )
        business.mark_as_sample(by=self.owner)
        self.reviewer = self.invite(Role.REVIEWER, "Ravi Shah", "ravi@hartleyfinch.example")
        self.invite(Role.ACCOUNTANT, "Asha Lind", "asha@lindbooks.example")
        self.model = connect_sample(self.owner)

    def invite(self, role: Role, name: str, email: str) -> Person:
        invitation = invitations.find(invitations.invite(role, by=self.owner))
        return invitations.accept(invitation, name=name, email=email, password=None)

    def hire(self, **changes: object) -> Agent:
        job = INVOICE_READER.job_file(model=self.model.pk, signer=self.reviewer.pk)
        return hire(job.changed(**changes), by=self.owner)

    def set_exam(self, agent: Agent) -> Exam:
        exam = drafts.put_in_order(agent, agent.latest.job.priorities, by=self.owner)
        pieces.add_samples(exam, by=self.owner)
        tasks.run_due()
        for piece in exam.pieces.all():
            pieces.mark_piece(piece, by=self.owner)
        return exam

    def sign(self, exam: Exam) -> None:
        signing.sign(exam, Signature(self.reviewer, signing.read_back(exam).digest))
        tasks.run_due()

    def give(self, agent: Agent) -> Request:
        work = self.give_files(agent, [next(self.invoices)])
        return Request.objects.filter(work=work.pk, freedom__isnull=False).get()

    def give_files(self, agent: Agent, samples: Sequence[SampleFile], title: str = "") -> Work:
        uploads = [ContentFile(sample.data, sample.name) for sample in samples]
        work = give_work(agent, uploads, title=title, by=self.owner)
        tasks.run_due()
        self.clock.shift(timedelta(minutes=6))
        return work

    def approve(self, request: Request) -> Request:
        decisions.approve(request, request.digest, by=self.owner)
        tasks.run_due()
        return request

    def edit(self, request: Request) -> None:
        """The owner prefers a supplier's short name."""
        arguments = request.arguments
        values = arguments["rows"][0]["values"]
        values["supplier"] = " ".join(values["supplier"].split()[:-1])
        edited = NewRows.model_validate(arguments)
        actions.edit(Request.objects.get(pk=request.pk), request.digest, edited, by=self.owner)
        tasks.run_due()
