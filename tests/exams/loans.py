"""A job whose documents use none of its owner's words."""

from agents.samples.mailbox import SampleFile
from tests.exams.jobs import described, field

FIELDS = field("Wanted home", "date"), field("Borrower", "name")


def loans_job(job):
    return described(job, FIELDS, "wanted_home", "borrower", reads="loan slips")


def slip(borrower, day, label="Surrender by", heading="Loan slip"):
    text = f"{heading}\nBorrower: {borrower}\nTaken: 14 May 2026\n{label}: {day} May 2026"
    return SampleFile(f"slip-{day}.txt", text.encode())
