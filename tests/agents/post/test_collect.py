"""New mail, from a real IMAP server."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from agents.models import Arrival, Mailbox, Work
from agents.post import collecting, sorting
from agents.sources import mailboxes
from agents.teamwork import arranging
from ledger.models import Entry
from office import secrets
from office.errors import RefusedError
from office.models import Task
from probation import employment
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY
from tests.agents.post.scene import ANSWERS, DOT, WATCHES, bill, delivery, letter, tick

NOON = datetime(2026, 10, 1, 11, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def arrives(account, mailbox, clock):
    def deliver(*samples, then=timedelta(minutes=4)):
        for sample in samples:
            account.deliver(sample.data, at=timezone.now() + timedelta(seconds=1))
        clock.shift(then)
        tick()

    return deliver


@pytest.fixture
def ivy(job, owner):
    return cast.clear(cast.hire(job.changed(**WATCHES), by=owner))


@pytest.fixture
def dot(hire_dot):
    return hire_dot(**DOT, **WATCHES, **ANSWERS, fields=(*FIELDS, REPLY))


def test_new_mail_becomes_work_once_and_is_left_unread(ivy, account, arrives):
    account.deliver(bill("OLD-1").data, at=NOON - timedelta(minutes=1))
    arrives(bill("NEW-1"))
    account.commands()
    arrives()

    work = Work.objects.get()
    assert (work.title, work.given_by) == ("Invoice NEW-1", None)
    assert cast.waiting(work).sentence == "Add 1 row to “Purchase list”"
    assert not any("BODY" in command for command in account.commands())
    assert not any(b"\\Seen" in flags for flags in account.flags().values())


def test_a_daily_agent_gets_the_days_mail_together_at_seven(ivy, dot, owner, arrives):
    arranging.set_schedule(ivy, "daily", by=owner)
    arrives(bill("A-1"), delivery())
    arrives(bill("A-2"), then=timedelta(hours=18, minutes=50))
    assert (ivy.work.count(), dot.work.count()) == (0, 1)

    arrives(then=timedelta(minutes=10))
    assert ivy.work.get().title == "Invoice A-1 and 1 other email"


def test_missed_rounds_are_made_up_once(ivy, owner, account, mailbox, clock):
    arranging.set_schedule(ivy, "daily", by=owner)
    account.deliver(bill().data, at=NOON + timedelta(hours=1))
    clock.shift(timedelta(days=20))
    collecting.keep_time()
    collecting.keep_time()
    assert Task.objects.filter(name="agents.collect").count() == 1

    cast.settle()
    collecting.collect()  # a task may run twice
    cast.settle()
    assert ivy.work.count() == 1


def test_mail_that_is_nobodys_job_is_listed_and_troubles_no_one(ivy, owner, arrives, script, browse):
    script.otherwise = lambda prompt: {"it_is": "a chat"}
    arrives(letter("Lunch", "Friday?"), letter("Spring sale", "Hurry!", List_Id="<news.example>"))

    assert len(script.prompts) == 1
    assert not Work.objects.exists()
    assert "No requests are waiting" in browse(owner).get("/inbox/").text
    assert "Spring sale" in browse(owner).get("/work/post/").text


def test_mail_cannot_name_its_way_to_an_agent_that_may_not_read_mail(ivy, hire_dot, owner, arrives, script):
    dot = hire_dot(**DOT)
    arrives(delivery())
    with pytest.raises(RefusedError, match="does not let it read mail"):
        sorting.assign(Arrival.objects.get(), dot, by=owner)
    assert not dot.work.exists()


def test_an_agent_gets_no_mail_from_before_its_own_schedule(ivy, hire_dot, account, clock, arrives):
    clock.shift(timedelta(hours=2))
    dot = hire_dot(**DOT, **WATCHES)
    account.deliver(delivery().data, at=NOON + timedelta(hours=1))
    arrives()
    assert Arrival.objects.exists()
    assert not dot.work.exists()


def test_no_mailbox_is_opened_for_a_paused_agent(ivy, owner, account, arrives):
    employment.pause(ivy.pk, by=owner)
    account.commands()
    arrives(bill())
    assert account.commands() == []

    employment.resume(ivy.pk, by=owner)
    arrives()
    assert ivy.work.count() == 1


def test_trouble_is_shown_and_backs_off_and_loses_nothing(ivy, owner, account, mailbox, arrives, browse):
    Mailbox.objects.update(encrypted_secret=secrets.encrypt("outdated"))
    arrives(bill())
    arrives()
    assert Mailbox.objects.get().failures == 1
    arrives()
    assert Mailbox.objects.get().failures == 2
    assert Entry.objects.filter(kind="mailbox.failed").count() == 1
    assert "New mail is not coming from" in browse(owner).get("/inbox/").text

    mailboxes.replace_password(mailbox, account.password, by=owner)
    tick()
    assert ivy.work.count() == 1
    assert "New mail is not coming from" not in browse(owner).get("/work/").text


def test_an_agent_that_replies_gets_each_email_alone(dot, arrives):
    arrives(delivery(1), delivery(2))
    assert [work.items.count() for work in dot.work.all()] == [1, 1]


def test_no_machine_sets_off_a_reply(dot, account, arrives):
    arrives(
        delivery(1, Auto_Submitted="auto-replied"),
        delivery(2, sender="MAILER-DAEMON@oakyard.example"),
        delivery(3, sender=account.address, Auto_Submitted="auto-generated"),
        delivery(4, Precedence="bulk"),
        letter("Automatic reply: Delivery note", "3 of 5 hinges ordered, delivered"),
        delivery(5, sender="no-reply@oakyard.example"),
        delivery(6, sender=account.address),
    )
    assert not Work.objects.exists()
    asked = Arrival.objects.filter(state="unclear").values_list("name", flat=True)
    assert set(asked) == {"Delivery note 5", "Delivery note 6"}


def test_a_machine_that_does_not_say_so_is_soon_put_to_a_person(dot, arrives):
    arrives(*map(delivery, range(sorting.MOST_IN_A_DAY + 1)))
    assert dot.work.count() == sorting.MOST_IN_A_DAY
    assert Arrival.objects.filter(state="unclear").count() == 1


def test_a_bill_from_a_machine_is_still_listed(ivy, arrives):
    arrives(bill(sender="no-reply@oakyard.example", Auto_Submitted="auto-generated"))
    assert ivy.work.count() == 1


def test_mail_kept_for_an_agent_that_leaves_is_sorted_again(ivy, dot, owner, arrives, script):
    arranging.set_schedule(ivy, "weekly", by=owner)
    arrives(bill())
    employment.dismiss(ivy.pk, reason="No more.", by=owner)
    tick()
    assert Arrival.objects.get().agent is None
