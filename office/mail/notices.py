"""A short email from Staffroom itself to the office's own people."""

from collections.abc import Sequence

from office.mail import letters, server, smtp


def send(to: Sequence[str], subject: str, paragraphs: Sequence[str]) -> None:
    """Raises what `smtp.send` raises."""
    if (mail_server := server.current()) is None:
        raise smtp.NotSentError("No mail server is set up.")
    body = "\n\n".join(paragraphs)
    letter = letters.compose(
        sender=mail_server.sender, to=to, cc=(), subject=subject, body=body, attachments=()
    )
    smtp.send(mail_server, letter, to)
