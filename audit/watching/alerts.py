"""Telling the owners that the office has stopped. Unlike other alerts, nobody can turn it off."""

from datetime import timedelta

from django.urls import reverse

from audit.models import Check
from office import business, site
from office.mail import notices, server, smtp
from office.models import Person, Role
from office.tasks import enqueue

TRY_AGAIN_AFTER = timedelta(minutes=15)


def alert(check_id: int) -> None:
    if business.is_stopped():
        check = Check.objects.get(pk=check_id)
        check.alert = _send(check)
        check.save(update_fields=["alert"])


def _send(check: Check) -> str:
    if server.current() is None:
        return "No email was sent, because no mail server is set up."
    owners = list(Person.objects.filter(role=Role.OWNER, is_active=True).values_list("email", flat=True))
    where = site.address() + reverse("checks")
    paragraphs = [
        "Staffroom checked its own records and found something wrong, so it has stopped every agent.",
        *(f"{finding.headline}. {finding.text}" for finding in check.findings),
        f"No agent will work until an owner signs to resume. To see what to do next, open {where}",
    ]
    try:
        notices.send(owners, "Your agents have stopped", paragraphs)
    except (smtp.NotSentError, smtp.CutOffError) as failure:
        enqueue("audit.alert", delay=TRY_AGAIN_AFTER, check_id=check.pk)
        return f"The email to the owners did not go through, and will be tried again. {failure}".strip()
    return "The owners were told by email."
