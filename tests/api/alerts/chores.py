"""Running the office's chores, and waiting for what they send."""

from datetime import timedelta

from api.alerts.telling import sending
from api.alerts.webhooks import delivering
from ledger.sealing import seal


def finish(threads):
    for thread in threads:
        thread.join()


def alerts():
    finish(sending.send_alerts())


def alerts_after(clock, **time):
    """One look now, and one later."""
    alerts()
    clock.shift(timedelta(**time))
    alerts()


def webhooks():
    seal()
    finish(delivering.send_webhooks())


def mail_to(person, sink):
    return [message for message in sink.messages if message["To"] == person.email]


def subjects(person, sink):
    return [message["Subject"].removeprefix("Staffroom: ") for message in mail_to(person, sink)]
