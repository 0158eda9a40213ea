"""Checks one W-9 against the vendor list. No model is asked, so a whole tax number never leaves here."""

from agents.documents.document import Document, UnreadableError
from agents.documents.formats import media_types
from agents.documents.masking import w9_pages
from agents.fields import NO, YES, Values
from agents.llm.prompt import Model
from agents.skills.skill import Brief, Line, Reading
from agents.skills.vendors.fields import BY_SIGNATURE, Finding
from agents.skills.vendors.vendor_list import (
    COLUMNS,
    VENDORS,
    Vendor,
    VendorList,
    listed_in,
    names_in,
    vendor_list,
)
from agents.skills.vendors.w9 import W9, w9_on
from agents.tables import find_tables
from agents.values.identifiers import parse_tax_number

DIGITS = 9

Doubts = dict[str, tuple[str, ...]]  # each as a sentence, with the fields that it touches


def check_form(document: Document, brief: Brief, model: Model) -> Reading:
    vendors, pages = vendor_list(brief.references[VENDORS.name]), w9_pages(document)
    if _is_a_list_of_vendors(document, vendors):
        return _missing(document, brief)
    if len(pages) > 1:
        return _for_a_person("It holds several W-9s. Give each as a file of its own.")
    if not pages:
        if document.scanned and "taxpayer" in document.text.casefold():
            return _for_a_person("It may be a W-9, but the scan is too faint to read.")
        return Reading(values={}, left_out="It is not a W-9.")
    form = w9_on(document, pages[0])
    if not (form.name or form.business or form.numbers):
        return _for_a_person("It is a W-9, but nothing could be read in its boxes. It may be blank.")
    return _checked(form, vendors, document)


def _checked(form: W9, vendors: VendorList, document: Document) -> Reading:
    doubts: Doubts = {}
    names = names_in(form.name, form.business)
    whole = [number for number in form.numbers if len(number) == DIGITS]
    vendor = _vendor(names, whole, vendors, doubts)
    number = next((n for n in whole if vendor and vendor.has(n)), whole[0] if whole else "")
    signed = _signed(form, document, doubts)

    if vendor is None:
        finding = Finding.NOT_LISTED
    elif number and vendor.number and not vendor.has(number):
        finding = Finding.TAX_NUMBER_DIFFERS
    elif not (form.name and any(map(vendor.is_called, names))):
        finding = Finding.NAME_DIFFERS
    else:
        finding = BY_SIGNATURE[signed] if number else Finding.NO_TAX_NUMBER

    if not number and (form.numbers or may_hide_ink(document)):
        doubts["Nine digits could not be read. Download the form to see its tax number."] = ("tax_number",)
    elif len(whole) > 1 and not (vendor and vendor.has(number)):
        doubts["It gives two tax numbers."] = ("tax_number",)
    if document.scanned and not (vendor and vendor.has(number) and any(map(vendor.is_called, names))):
        doubts["It is a scan, so a letter or a digit may have been misread."] = ("name", "tax_number")
    values: Values = {
        "vendor": vendor.name if vendor else None,
        "name": form.name or None,
        "business": form.business or None,
        "tax_number": parse_tax_number(number) if number else None,
        "signed": signed,
        "date": form.day.isoformat() if form.day else None,
        "finding": finding.value,
    }
    unsure = [name for touched in doubts.values() for name in touched]
    if set(unsure) - {"signed"} or (unsure and finding in BY_SIGNATURE.values()):
        unsure.append("finding")
    return Reading(values=values, unsure=tuple(dict.fromkeys(unsure)), warning=" ".join(doubts))


def may_hide_ink(document: Document) -> bool:
    """Only words are read, and any other kind of file can hold a drawing or a picture of handwriting."""
    return document.media_type != media_types.TEXT


def _vendor(names: tuple[str, ...], numbers: list[str], vendors: VendorList, doubts: Doubts) -> Vendor | None:
    if called := list(dict.fromkeys(vendors.called(names))):
        agreeing = [vendor for vendor in called if any(map(vendor.has, numbers))] or called
        if len({vendor.name for vendor in agreeing}) > 1:
            doubts[f"It could be from {agreeing[0].name} or {agreeing[1].name}."] = ("vendor",)
        return agreeing[0]
    if numbered := next((vendor for vendor in vendors.vendors if vendor.number in numbers), None):
        return numbered
    if near := vendors.nearest(names):
        doubts[f"The nearest name on the vendor list is {near.name}."] = ("vendor",)
    return near


def _signed(form: W9, document: Document, doubts: Doubts) -> str | None:
    if form.signature and not document.scanned:
        return YES
    if form.signature is None:
        doubts["No line for a signature was found. Look for one."] = ("signed",)
        return None
    if may_hide_ink(document):
        doubts["It cannot tell whether there is a handwritten signature. Look at Part II."] = ("signed",)
        return None if document.scanned or form.day else NO
    return NO


def _is_a_list_of_vendors(document: Document, vendors: VendorList) -> bool:
    tables = [] if document.mail else find_tables(document, COLUMNS)
    names = {row.text("vendor") for table in tables for row in table.rows}
    known = sum(bool(vendors.called([name])) for name in names)
    return known > len(names) / 2 and known >= min(2, len(vendors.vendors))


def _missing(document: Document, brief: Brief) -> Reading:
    try:
        given = listed_in(row for table in find_tables(document, COLUMNS) for row in table.rows)
    except UnreadableError as error:
        return _for_a_person(str(error))
    if not (missing := given.without_a_good_form(brief.listed)):
        return Reading(values={}, left_out="Every vendor on this list has a good W-9.")
    lines = (Line(values={"vendor": vendor.name, "finding": Finding.MISSING.value}) for vendor in missing)
    return Reading(values={}, lines=tuple(lines))


def _for_a_person(why: str) -> Reading:
    return Reading(values={}, left_out=why, unsure=("finding",))
