import pytest

from tests.agents.sources.dovecot import account, dovecot  # noqa: F401
from tests.smtp_sink import sink  # noqa: F401


@pytest.fixture
def mailbox(account, owner):  # noqa: F811
    return account.connect(by=owner)
