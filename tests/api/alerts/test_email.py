from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from api.alerts import leases
from api.alerts.models import Pace, Subscriber, Watch
from api.alerts.telling import choosing
from office.people.roles import change_role
from probation import stopping
from tests import cast
from tests.api.alerts.chores import alerts, alerts_after, mail_to, subjects


def test_judges_get_a_count_and_a_link_and_nothing_private(scene, sink, accountant, clock, settings):
    settings.SITE_URL = "https://office.example"
    scene.ask(text="Pay Marguerite £4,210")
    alerts_after(clock, minutes=1)

    assert sorted(sink.recipients) == [[scene.owner.email], [scene.signer.email]]
    [message] = mail_to(scene.owner, sink)
    assert message["Subject"] == "Staffroom: A request is waiting"
    assert message.get_content().splitlines() == [
        "A request is waiting.",
        "https://office.example/inbox/",
        "",
        "To choose which of these you get, open https://office.example/alerts/",
    ]


def test_fifty_requests_in_five_minutes_are_two_messages(scene, sink, owner, clock):
    for _ in range(10):
        for _ in range(5):
            scene.ask()
        alerts()
        scene.wait(seconds=30)
    alerts_after(clock, minutes=15)
    alerts_after(clock, days=1)

    assert subjects(owner, sink) == ["15 requests are waiting", "50 requests are waiting"]
    assert "50 requests are waiting (35 new)." in mail_to(owner, sink)[1].get_content()


def test_what_was_dealt_with_is_not_announced(scene, sink, clock):
    request = scene.ask()
    alerts()
    scene.refuse(request)
    alerts_after(clock, hours=1)
    assert sink.messages == []


def test_an_upgraded_office_does_not_announce_its_history(scene, sink, owner, clock):
    scene.ask()
    Watch.objects.all().delete()
    alerts_after(clock, hours=1)
    assert sink.messages == []

    scene.ask()
    alerts_after(clock, minutes=1)
    assert "2 requests are waiting (1 new)." in mail_to(owner, sink)[0].get_content()


def test_whoever_joins_or_leaves_is_not_told(scene, sink, owner, reviewer, clock):
    scene.ask()
    alerts()
    cast.invite("reviewer", "Noor Malik", by=owner)
    change_role(reviewer, None, by=owner)
    alerts_after(clock, minutes=1)
    assert sink.recipients == [[owner.email]]


def test_each_person_chooses_what_and_how_often(scene, sink, owner, reviewer, accountant, clock):
    choosing.choose_emails(topics=["ready"], pace=Pace.HOURLY, by=reviewer)
    choosing.choose_emails(topics=["waiting"], pace=Pace.DAILY, by=owner)
    with pytest.raises(PermissionDenied):
        choosing.choose_emails(topics=["waiting"], pace=Pace.DAILY, by=accountant)

    for hours, expected in ((1, 1), (23, 1), (1, 2)):
        scene.ask()
        alerts_after(clock, hours=hours)
        assert sink.recipients == [[owner.email]] * expected


def test_a_stop_waits_for_nothing_and_is_not_sent_to_owners_twice(scene, sink, owner, reviewer, clock):
    scene.ask()
    alerts_after(clock, minutes=1)
    stopping.stop(facts={}, details={})
    alerts()
    assert subjects(reviewer, sink) == ["A request is waiting", "The office has stopped every agent"]
    assert subjects(owner, sink) == ["A request is waiting"]


def test_a_refused_email_is_shown_and_written_afresh_later(scene, sink, owner, clock, browse):
    sink.verdict = "451 Later"
    scene.ask()
    alerts_after(clock, minutes=1)
    alerts()
    assert sink.named.count(owner.email) == 1
    assert "refused the message (code 451)" in browse(owner).get("/alerts/").text

    sink.verdict = "250 OK"
    scene.ask()
    alerts_after(clock, minutes=1)
    assert subjects(owner, sink) == ["2 requests are waiting"]


def test_one_that_may_have_arrived_is_not_sent_again(scene, sink, owner, clock):
    sink.verdict = None
    scene.ask()
    alerts_after(clock, minutes=1)
    alerts_after(clock, hours=2)
    assert len(mail_to(owner, sink)) == 1


def test_several_workers_send_it_once(scene, sink, caplog):
    def work(_):
        alerts()
        connection.close()

    scene.ask()
    sink.delay = 0.1
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
        scene.wait(minutes=1)
        list(workers.map(work, range(4)))
    assert sorted(sink.recipients) == [[scene.owner.email], [scene.signer.email]]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_it_is_sent_once_a_dead_workers_lease_runs_out(scene, sink, owner, clock):
    scene.ask()
    Subscriber.objects.update(held_until=timezone.now() + leases.LEASE)
    alerts_after(clock, minutes=2)
    assert not mail_to(owner, sink)
    clock.shift(timedelta(minutes=1))
    alerts()
    assert len(mail_to(owner, sink)) == 1


def test_a_quiet_office_is_only_read_however_much_is_waiting(scene, sink, clock):
    def queries():
        alerts_after(clock, hours=1)
        scene.wait(hours=1)
        with CaptureQueriesContext(connection) as captured:
            alerts()
        return [query["sql"].split()[0] for query in captured]

    scene.ask()
    few = queries()
    for _ in range(10):
        scene.ask()
    assert queries() == few == ["SELECT"] * len(few)
