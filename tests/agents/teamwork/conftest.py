from tests.agents.post.conftest import account, dovecot, mailbox  # noqa: F401
