"""The skill of checking W-9s against a vendor list."""

from pathlib import Path

from agents.documents.masking import w9_pages
from agents.skills.skill import Skill
from agents.skills.vendors.fields import FIELDS
from agents.skills.vendors.reader import check_form
from agents.skills.vendors.reporting import report
from agents.skills.vendors.varying import vary
from agents.skills.vendors.vendor_list import VENDORS

SKILL = Skill(
    folder=Path(__file__).parent,
    fields=FIELDS,
    needs=(VENDORS,),
    read=check_form,
    first_pages=lambda document: [0, *w9_pages(document)[1:]],
    vary=vary,
    report=report,
    keeps_a_diary=True,
)
