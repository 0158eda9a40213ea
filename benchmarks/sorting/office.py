"""Six agents' job files, as an owner might have described them."""

from uuid import uuid4

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.skills.catalogue import SKILLS


def _job(name: str, job: str, reads: str, list_name: str, *labels: str, skill: str = "described") -> JobFile:
    own = tuple(Field(name=f"field_{n}", label=label, type=FieldType.TEXT) for n, label in enumerate(labels))
    fields = own or SKILLS[skill].fields
    return JobFile(
        name=name,
        job=job,
        reads=reads,
        list_name=list_name,
        fields=fields,
        priorities=(fields[0].name,),
        skill=skill,
        tools=("read_documents", "add_rows"),
        model=uuid4(),
        signer=uuid4(),
    )


JOBS = [
    _job(
        "Ivy",
        "List supplier invoices for the VAT return.",
        "supplier invoices and receipts",
        "Purchases",
        skill="invoices",
    ),
    _job(
        "Otto",
        "Put customers' orders in the register.",
        "customer orders",
        "Orders",
        "Customer",
        "Item",
        "Quantity",
        "Price",
        "Deliver to",
    ),
    _job(
        "Bea",
        "Book appointments at times that are free.",
        "appointment requests and bookings",
        "Bookings",
        "Customer",
        "Date",
        "Time",
    ),
    _job(
        "Dot",
        "Log what suppliers deliver, and flag anything short.",
        "delivery notes",
        "Goods in",
        "Supplier",
        "Item",
        "Ordered",
        "Delivered",
    ),
    _job(
        "Nell",
        "Copy each new employee's details into the payroll list.",
        "new starter forms",
        "Starters",
        "Full name",
        "National Insurance number",
        "Date of birth",
        "Start date",
        "Job title",
    ),
    _job(
        "Hugo",
        "Log complaints, so that none is forgotten.",
        "complaints from customers",
        "Complaints",
        "Customer",
        "What went wrong",
        "What they want",
    ),
]
