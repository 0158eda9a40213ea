"""W-9s laid out as the IRS's are, in the revisions of 2018 and 2024, and a list to check them against."""

from agents.llm.scripted import Scripted
from agents.skills.skill import Brief, Reference
from agents.skills.vendors import SKILL
from tests.agents.documents.files import only, pdf, stream

VENDORS = """Vendor,EIN/SSN
Fenwick Glass LLC,00-1357924
"Okafor, Ruth",000-24-6813
Pine & Slate Roofing Inc.,00-9182736
Sunny Side Cleaning,000-55-7301
Lakeview Dental Lab,XXX-XX-4402
Marlow Couriers,
"""
SSN_BOXES = (418, 432, 446, 475, 490, 518, 533, 547, 562)
EIN_BOXES = (418, 432, 461, 475, 490, 504, 518, 533, 547)

LINE_1 = {
    2018: ["1  Name (as shown on your income tax return). Name is required on this line; do not leave this "
           "line blank."],
    2024: ["1  Name of entity/individual. An entry is required. (For a sole proprietor or disregarded "
           "entity, enter the owner's name on line 1, and enter the business/disregarded",
           "entity's name on line 2.)"],
}  # fmt: skip
PRINTED = (
    (36, 50, "Form W-9"),
    (230, 50, "Request for Taxpayer"),
    (200, 62, "Identification Number and Certification"),
    (60, 140, "2  Business name/disregarded entity name, if different from above."),
    (60, 165, "3  Check the appropriate box for federal tax classification. Check only one of the"),
    (460, 165, "4  Exemptions (codes apply only to"),
    (88, 187, "Individual/sole proprietor"),
    (195, 187, "C corporation"),
    (340, 187, "Partnership"),
    (60, 285, "5  Address (number, street, and apt. or suite no.). See instructions."),
    (392, 285, "Requester's name and address (optional)"),
    (60, 309, "6  City, state, and ZIP code"),
    (62, 322, "Springfield, IL 62704-1234"),
    (60, 333, "7  List account number(s) here (optional)"),
    (40, 357, "Part I"),
    (86, 357, "Taxpayer Identification Number (TIN)"),
    (36, 371, "Enter your TIN in the appropriate box. The TIN provided must match the name given on"),
    (36, 381, "backup withholding. For individuals, this is generally your social security number (SSN)."),
    (36, 391, "resident alien, sole proprietor, or disregarded entity, see the instructions for Part I"),
    (421, 368, "Social security number"),
    (461, 388, "-"),
    (504, 388, "-"),
    (418, 406, "or"),
    (421, 416, "Employer identification number"),
    (36, 426, "Note: If the account is in more than one name, see the instructions for line 1."),
    (447, 436, "-"),
    (40, 453, "Part II"),
    (86, 453, "Certification"),
    (36, 466, "Under penalties of perjury, I certify that:"),
    (36, 478, "1. The number shown on this form is my correct taxpayer identification number; and"),
    (36, 572, "other than interest and dividends, you are not required to sign the certification,"),
    (36, 586, "Sign"),
    (36, 597, "Here"),
    (76, 587, "Signature of"),
    (76, 596, "U.S. person"),
    (386, 596, "Date"),
    (36, 620, "General Instructions"),
    (316, 616, "New line 3b has been added to this form. A flow-through entity is"),
    (36, 635, "Section references are to the Internal Revenue Code unless otherwise"),
)  # fmt: skip


def w9(name, number, *, business="", signature="", date="", year=2024, fields=False, drawn=""):
    """A number with two hyphens goes in the boxes for an SSN. With `fields`, the answers are form fields."""
    boxes, line = (SSN_BOXES, 388) if number.count("-") == 2 else (EIN_BOXES, 436)
    answers = [(62, 127, name), (62, 153, business), (140, 595, signature), (415, 595, date)]
    answers += [(x, line, digit) for x, digit in zip(boxes, number.replace("-", ""), strict=False)]
    printed = [*PRINTED, *((60 + 12 * n, 104 + 9 * n, words) for n, words in enumerate(LINE_1[year]))]
    page = "".join(_set(*each, size=7) for each in printed) + drawn
    page += "BT /F 7 Tf 0 1 -1 0 50 530 Tm (See Specific Instructions on page 3.) Tj ET "
    page += "".join(f"{x - 4} {796 - line} 14 18 re S " for x in boxes)
    if not fields:
        return pdf(page + "".join(_set(*each, size=10) for each in answers))
    font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = []
    for x, y, words in answers:
        objects += [
            f"<< /Type /Annot /Subtype /Widget /FT /Tx /F 4 /Rect [{x} {797 - y} {x + 240} {811 - y}] "
            f"/V ({words}) /AP << /N {len(objects) + 6} 0 R >> >>".encode(),
            stream(_set(0, 797, words, size=10).encode(), f"/Subtype /Form /BBox [0 0 240 14] {font}"),
        ]
    widgets = " ".join(f"{n + 5} 0 R" for n in range(0, len(objects), 2))
    return pdf(page, page=f"/Annots [{widgets}]", extra=objects)


def _set(x, y, words, size):
    escaped = words.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size} Tf {x} {800 - y} Td ({escaped}) Tj ET "


def brief(vendors=VENDORS, listed=()):
    data = vendors.encode() if isinstance(vendors, str) else vendors
    return Brief(references={"vendors": Reference(name="vendors.csv", data=data)}, listed=tuple(listed))


def read(form, vendors=VENDORS, listed=(), name="form"):
    document = only(form, name) if isinstance(form, bytes) else form
    return SKILL.read(document, brief(vendors, listed), Scripted(_never))


def _never(prompt):
    raise AssertionError("A model was asked about a W-9.")
