"""By every route, work waits for a pass, and starts by itself once there is one."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from agents.jobs.job_file import HandOff
from agents.models import Run
from agents.teamwork import arranging
from probation.models import Request
from tests import cast
from tests.agents.deliveries import approved
from tests.agents.post.scene import DOT, WATCHES, bill, hand_in, tick


def by_page(ivy, owner, get):
    cast.give(ivy, [bill()], by=owner)


def by_office(ivy, owner, get):
    hand_in(bill(), by=owner)


def by_mail(ivy, owner, get):
    get("hire_dot")(**DOT, **WATCHES)  # who has passed, so the mailbox is read
    get("mailbox")
    get("account").deliver(bill().data, at=timezone.now())
    with time_machine.travel(timezone.now() + timedelta(minutes=4)):
        tick()


def by_schedule(ivy, owner, get):
    arranging.set_schedule(ivy, "daily", by=owner)
    by_mail(ivy, owner, get)


def by_hand_off(ivy, owner, get):
    dot = get("hire_dot")(**DOT)
    arranging.name_colleagues(dot, [HandOff(colleague=ivy.pk, when="not_its_work")], by=owner)
    approved(cast.give(cast.clear(dot), [bill()], by=owner), by=owner)


def by_check(ivy, owner, get):
    ada = cast.clear(cast.hire(get("job").changed(name="Ada"), by=owner))
    arranging.set_checker(ada, ivy, by=owner)
    cast.give(ada, [bill()], by=owner)


@pytest.mark.parametrize("route", [by_page, by_office, by_mail, by_schedule, by_hand_off, by_check])
def test_work_waits_for_a_pass(route, job, owner, browse, request):
    ivy = cast.hire(job.changed(**WATCHES), by=owner)
    route(ivy, owner, request.getfixturevalue)
    runs, calls = Run.objects.filter(work__agent=ivy), Request.objects.filter(employee=ivy.pk)

    with time_machine.travel(timezone.now() + timedelta(days=2)):
        tick()
        assert (runs.count(), calls.count()) == (0, 0)
        assert "Ivy has not passed a signed exam yet" in browse(owner).get("/work/").text

        cast.clear(ivy)
        tick()
    assert runs.count() == 1
    assert calls.filter(tool="read_documents", state="done").exists()
