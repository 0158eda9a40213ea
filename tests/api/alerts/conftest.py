from ipaddress import ip_network

import pytest

from api.alerts.telling import choosing
from api.alerts.telling.topics import TOPICS
from api.alerts.webhooks import arranging
from ledger.sealing import seal
from tests import cast
from tests.api.alerts.chores import alerts
from tests.api.alerts.receiver import receiving
from tests.probation.conftest import clock, errand_job, scene  # noqa: F401
from tests.smtp_sink import sink  # noqa: F401


@pytest.fixture
def owner(committed_db, clock):  # noqa: F811
    """Sending is done by threads, which see only what is committed. The office has had its first look."""
    owner = cast.found_office()
    alerts()
    return owner


@pytest.fixture
def receiver(settings):
    settings.ALERT_NETWORKS = [ip_network("127.0.0.1")]
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def channel(owner, receiver):
    address = f"json://{receiver.host}/hush-hush"
    return choosing.add_channel(name="Workshop", address=address, topics=TOPICS, by=owner)


@pytest.fixture
def webhook(owner, receiver):
    seal()
    return arranging.add_webhook(
        name="Books", address=receiver.url, events=["waiting", "decisions"], by=owner
    )
