"""Email about a person's own sign-in. Its links begin with the office's own address, never a request's."""

import logging

from django.db import transaction

from office import business, site
from office.mail import letters, server, smtp
from office.models import Person
from office.people import invitations
from office.tasks import enqueue

logger = logging.getLogger(__name__)


@transaction.atomic
def ask_for_link(email: str) -> None:
    """It does the same work for any address, so that not even its speed tells who has an account."""
    person = Person.objects.filter(email=email.lower()).first()
    enqueue("office.mail_link", person_id=str(person.pk) if person else "")


def mail_link(person_id: str) -> None:
    person = Person.objects.filter(pk=person_id, is_active=True).first() if person_id else None
    if person and server.current():
        link = site.address() + invitations.path(invitations.invite_back_by_mail(person))
        _send(
            person,
            "Choose a new password",
            f"To choose a new password for Staffroom at {business.current().name}, open this link. "
            f"It works once, for an hour.\n\n{link}\n\n"
            "If you did not ask for it, you need do nothing. Your password has not changed.",
        )


def tell_of_link(person_id: str, owner_id: str) -> None:
    _send(
        Person.objects.get(pk=person_id),
        "A sign-in link was made for you",
        f"{Person.objects.get(pk=owner_id)} has made a link that replaces your password for Staffroom at "
        f"{business.current().name}. They should now give it to you.\n\n"
        "Whoever uses it can sign things in your name. If you did not ask for it, change your password "
        "now, which cancels the link. It is on record in the ledger.",
    )


def _send(person: Person, subject: str, body: str) -> None:
    if mail_server := server.current():
        to = [person.email]
        letter = letters.compose(
            sender=mail_server.sender, to=to, cc=(), subject=subject, body=body, attachments=()
        )
        try:
            smtp.send(mail_server, letter, to)
        except (smtp.NotSentError, smtp.CutOffError) as failure:
            logger.warning("The email “%s” did not go through. %s", subject, failure)
