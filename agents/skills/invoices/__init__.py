"""The skill of reading purchase invoices, receipts and credit notes."""

from pathlib import Path

from agents.skills.invoices.batches import first_pages
from agents.skills.invoices.fields import FIELDS
from agents.skills.invoices.reader import read_invoice
from agents.skills.invoices.samples import make_samples
from agents.skills.skill import Skill

SKILL = Skill(
    folder=Path(__file__).parent,
    fields=FIELDS,
    read=read_invoice,
    first_pages=first_pages,
    make_samples=make_samples,
    merges_copies=True,
)
