"""Ivy lists invoices and Dot logs deliveries. Either may be set to watch the mailbox."""

from email.message import EmailMessage

from agents.models import Arrival
from agents.post import collecting
from agents.samples.mailbox import SampleFile
from agents.work import giving
from tests import cast
from tests.agents.tools.scene import TOM, invoice

READS_MAIL = {"sources": ("uploads", "mailboxes")}
WATCHES = {**READS_MAIL, "schedule": "as_mail_arrives"}
DOT = {"job": "Log each delivery.", "reads": "delivery notes", "list_name": "Goods in"}
ANSWERS = {"tools": ("read_documents", "add_rows", "send_mail"), "fallback": "Thank you."}
DELIVERY = "Delivery note\nSupplier: Oakyard\nItem, delivered of ordered\n3 of 5 hinges"


def letter(subject, body, sender=TOM, **headers):
    message = EmailMessage()
    for name, value in {"From": sender, "Subject": subject, **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    return SampleFile("message.eml", message.as_bytes())


def bill(number="OT-1001", **more):
    return letter(f"Invoice {number}", invoice(number).data.decode(), **more)


def delivery(number=1, **more):
    return letter(f"Delivery note {number}", DELIVERY, **more)


def hand_in(*samples, by):
    giving.give_to_office([cast.upload(sample) for sample in samples], by=by)
    cast.settle()
    return list(Arrival.objects.all())


def tick():
    collecting.keep_time()
    cast.settle()
