"""Run in a process of its own, on the data folder that an earlier release left."""

from datetime import UTC, datetime

import time_machine

from staffroom.cli import open_office


def every_page(owner):
    from django.test import Client
    from django.urls import reverse

    from agents.models import Agent, Item, Row, Run, Work
    from exams.models import Attempt, Exam
    from hiring.models import Draft
    from probation.models import Freedom, Request

    pages = {"agent": Agent, "job_file": Agent, "exam": Agent, "work_detail": Work, "item": Item, "row": Row}
    pages |= {"run": Run, "attempt": Attempt, "draft": Draft, "request": Request, "freedom": Freedom}
    urls = [reverse(name, args=[each.pk]) for name, model in pages.items() for each in model.objects.all()]
    urls += [reverse("exam_paper", args=[exam.pk]) for exam in Exam.objects.exclude(signed_at=None)]
    client = Client(headers={"Host": "localhost"})
    client.force_login(owner)
    for url in [*urls, *map(reverse, ("home", "inbox", "work", "lists", "ledger"))]:
        assert client.get(url, follow=True).status_code == 200, url


def is_indexed():
    from agents.models import Item, Row

    assert not Row.objects.filter(party_key="").exists()
    for row in Row.objects.current():
        keys = {"list_key": row.version.list_key, "party_key": row.party_key, "dated": row.dated}
        assert Item.objects.filter(rows=row, **keys).exists()


def carry_on(owner):
    from agents.jobs.versions import revise
    from agents.models import Agent, Item, Row
    from exams import attempts, signing
    from office.people.signatures import Signature
    from probation.decisions import approve
    from probation.models import Request
    from tests import cast

    ivy, otto, nell = Agent.objects.all()
    assert not Item.objects.exclude(read_as="").filter(as_read={}, heap="").exists()

    waiting = Request.objects.filter(employee=otto.pk, state="waiting").earliest("made_at")
    approve(waiting, waiting.digest, by=owner)
    cast.settle()
    assert Row.objects.filter(added_by=waiting).exists()

    assert revise(ivy, ivy.latest.job.changed(name="Iris"), by=owner) == ivy.working, "its pass lapsed"
    work = cast.give(ivy, cast.invoices(1), by=owner)
    assert Request.objects.get(work=work.pk, tool="add_rows").reason == "earned"

    revise(otto, otto.latest.job.changed(instructions=("Never guess.",)), by=owner)
    attempts.start_attempt(otto, by=owner)
    draft = nell.exams.get()
    signing.sign(draft, Signature(owner, signing.read_back(draft).digest))
    cast.settle()
    assert [attempt.state for attempt in otto.exams.get().attempts.all()] == ["passed", "passed"]
    assert nell.work.get().state == "asking"


if __name__ == "__main__":
    with time_machine.travel(datetime(2027, 1, 3, tzinfo=UTC)):  # before its waiting request expires
        open_office()
        from office.models import Person

        is_indexed()
        every_page(Person.objects.get(role="owner"))
        carry_on(Person.objects.get(role="owner"))
