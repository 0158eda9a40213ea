import shutil

import pytest

from tests.agents.sources.dovecot import account, dovecot  # noqa: F401
from tests.agents.tools.scene import clem  # noqa: F401
from tests.smtp_sink import sink  # noqa: F401


@pytest.fixture
def db(committed_db, settings):
    """SQLite cannot rewrite its file inside a transaction. Other tests leave stored files behind."""
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
