"""Fills a W-9 in afresh for an exam. Each answer follows from what was written, not from reading it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from random import Random

from agents.documents.document import Cell, Document
from agents.documents.masking import spelt, tax_numbers, with_digits
from agents.fields import NO, YES, Values
from agents.skills.skill import Brief, Reading, Variation
from agents.skills.vendors.fields import BY_SIGNATURE, Finding
from agents.skills.vendors.reader import DIGITS, may_hide_ink
from agents.skills.vendors.vendor_list import VENDORS, Vendor, vendor_list
from agents.values.dates import find_dates, respell
from agents.values.identifiers import parse_tax_number

ROUNDS = 6
STRANGERS = ("Quillfeather Kites LLC", "Ysolde Varga", "Tumbleweed Optics Inc", "Obadiah Nkemelu")
_LABELS = re.compile(r"(?:signature(?: of)?|U\.? ?S\.? person|sign\b|here\b|date\b|[\s:▶►])*", re.IGNORECASE)


def vary(document: Document, reading: Reading, brief: Brief, dice: Random) -> Iterator[Variation]:
    if reading.left_out or reading.lines:
        return
    vendors, start = vendor_list(brief.references[VENDORS.name]), Variation(document, reading, "")
    alone = [vendor for vendor in vendors.vendors if set(vendors.called(vendor.names)) == {vendor}]
    strangers = [name for name in STRANGERS if not vendors.nearest([name])]
    for _ in range(ROUNDS if alone and strangers else 0):
        vendor, stranger = dice.choice(alone), dice.choice(strangers)
        made_up = str(dice.randrange(10**8, 10**9))
        right = made_up[: DIGITS - len(vendor.number)] + vendor.number
        # Where the list has all nine digits, the last four alone will not show this one to be wrong.
        at = DIGITS - (len(vendor.number) or 1)
        wrong = f"{right[:at]}{(int(right[at]) + 1) % 10}{right[at + 1 :]}"
        good = _refilled(start, vendor, vendor.name, right, None, "with its own tax number")
        changes = [
            good,
            good and _unsigned(good),
            _refilled(start, None, stranger, made_up, Finding.NOT_LISTED, "who is not on the vendor list"),
            _refilled(start, vendor, vendor.name, "", Finding.NO_TAX_NUMBER, "with no tax number"),
            _redated(start, dice),
        ]
        if vendor.number:
            how = "with one digit of the tax number wrong"
            changes.append(_refilled(start, vendor, vendor.name, wrong, Finding.TAX_NUMBER_DIFFERS, how))
        if len(vendor.number) == DIGITS and sum(other.number == right for other in vendors.vendors) == 1:
            how = f"with the tax number of {vendor.name}"
            changes.append(_refilled(start, vendor, stranger, right, Finding.NAME_DIFFERS, how))
        dice.shuffle(changes)
        yield from filter(None, changes)


def _refilled(
    form: Variation, vendor: Vendor | None, name: str, number: str, finding: Finding | None, how: str
) -> Variation | None:
    """Both the name and the number are replaced, so that nothing rests on the form's earlier finding."""
    old, document = form.reading.values, form.document
    last_four, old_name, business = (old.get(key) or "" for key in ("tax_number", "name", "business"))
    places = [n for n in tax_numbers(document) if len(n) == DIGITS and spelt(n)[-4:] == last_four[-4:]]
    if not (places and old_name and old_name in document.text and business in document.text):
        return None
    digits = {place: number[at : at + 1] for each in places for at, place in enumerate(each)}
    names = re.compile("|".join(map(re.escape, sorted(filter(None, (old_name, business)), key=len)[::-1])))
    document = with_digits(document, digits).rewritten(
        lambda text: names.sub(lambda found: name * (found[0] == old_name), text)
    )
    values: Values = {
        "vendor": vendor.name if vendor else None,
        "name": name,
        "business": name if business == old_name else None,
        "tax_number": parse_tax_number(number) if number else None,
        "finding": (finding or BY_SIGNATURE[old.get("signed")]).value,
    }
    unsure = form.reading.unsure
    if document.scanned or (may_hide_ink(document) and not number):
        unsure = (*unsure, "name", "tax_number", "finding")
    reading = Reading(values=old | values, unsure=unsure)
    return Variation(document, reading, f"It is now from {name}, {how}.", () if number else ("tax_number",))


def _unsigned(form: Variation) -> Variation | None:
    document = form.document
    label = next((cell for cell in document.cells if cell.text.casefold().startswith("signature")), None)
    if not label or document.scanned or form.reading.values.get("signed") != YES:
        return None

    def wiped(cell: Cell) -> Cell:
        is_beside = cell.page == label.page and -0.5 < (cell.middle - label.top) / label.height < 2.5
        kept = _LABELS.match(cell.text)
        return cell.model_copy(update={"text": kept[0]}) if is_beside and kept else cell

    values = form.reading.values | {"signed": NO, "date": None, "finding": Finding.UNSIGNED.value}
    return replace(
        form,
        document=document.model_copy(update={"cells": tuple(map(wiped, document.cells))}).rewritten(str),
        reading=Reading(values=values, unsure=("signed", "finding") * may_hide_ink(document)),
        change=f"{form.change} The signature and its date were taken out.",
    )


def _redated(form: Variation, dice: Random) -> Variation | None:
    earlier, moved = timedelta(days=dice.randint(20, 300)), []

    def rewrite(text: str) -> str:
        for found in find_dates(text, day_leads=False):
            if found.value.isoformat() == form.reading.values.get("date"):
                moved.append(found.value - earlier)
                return text[: found.start] + respell(found, moved[0]) + text[found.end :]
        return text

    document = form.document.rewritten(rewrite)
    if not moved:
        return None
    reading = form.reading.model_copy(update={"values": form.reading.values | {"date": moved[0].isoformat()}})
    return Variation(document, reading, f"It is now dated {earlier.days} days earlier.")
