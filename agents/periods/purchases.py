"""All that periods and lists know about invoices: why one is left out, UK VAT, and Xero's columns."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from agents.documents.document import Document
from agents.fields import Field, Values
from agents.lists.findings import Heap
from agents.lists.spreadsheets import Cell
from agents.skills.invoices.fields import NAMES
from agents.skills.invoices.kinds import LEFT_OUT
from agents.skills.invoices.reader import find_offers
from agents.skills.invoices.sheet import Sheet
from agents.skills.skill import Reading

POUNDS = "GBP"
NOT_FILED = "Nothing is filed with HMRC. These are your records, for you or your accountant to file from."
FOREIGN_VAT = "VAT in any other currency is not counted as UK VAT."

XERO_COLUMNS = (
    "*ContactName", "EmailAddress", "POAddressLine1", "POAddressLine2", "POAddressLine3", "POAddressLine4",
    "POCity", "PORegion", "POPostalCode", "POCountry", "*InvoiceNumber", "*InvoiceDate", "*DueDate", "Total",
    "InventoryItemCode", "Description", "*Quantity", "*UnitAmount", "*AccountCode", "*TaxType", "TaxAmount",
    "TrackingName1", "TrackingOption1", "TrackingName2", "TrackingOption2", "Currency",
)  # fmt: skip
_XERO_RATES = {Decimal("0.20"): "20% (VAT on Expenses)", Decimal("0.05"): "5% (VAT on Expenses)"}
_ROUNDING = Decimal("0.03")  # a supplier may round the VAT on each line
_FAR_AHEAD = timedelta(days=366)

_HEAPS = {
    LEFT_OUT["our own sale"]: Heap.OWN_SALE,
    LEFT_OUT["notice"]: Heap.ELSEWHERE,
    LEFT_OUT["covering email"]: Heap.EVERYDAY,
    LEFT_OUT["letter"]: Heap.EVERYDAY,
}


def heap_of(fields: Sequence[Field], reading: Reading) -> Heap | None:
    if not reading.left_out:
        return None
    if reading.unsure:
        return Heap.DOUBTFUL
    return _HEAPS.get(reading.left_out, Heap.LOOK_ALIKE) if are_purchases(fields) else Heap.NOT_ITS_WORK


def are_purchases(fields: Sequence[Field]) -> bool:
    return {field.name for field in fields} >= set(NAMES)


def not_filed(fields: Sequence[Field]) -> str:
    return NOT_FILED if are_purchases(fields) else ""


def best_guess(values: Values, document: Document, company: str) -> Values:
    """What a document that was left out would say if it were an invoice, for a person to check."""
    if not values.keys() >= set(NAMES) or values["kind"] != "other" or not document.cells:
        return values
    ranked = find_offers(Sheet(document), company).values()
    return {name: value for best, *_ in ranked for name, value in best.values.items()} | {"kind": "invoice"}


def fault_in(values: Values) -> str:
    """What is wrong with a purchase that a person has typed; empty if nothing is."""
    if not values.keys() >= set(NAMES):
        return ""
    if values["kind"] not in ("invoice", "credit_note"):
        return "Say whether it is an invoice or a credit note."
    net, vat, gross = (Decimal(amount) if (amount := values[n]) else None for n in ("net", "vat", "gross"))
    if gross is None or not values["currency"]:
        return "Give its total and its currency."
    if values["kind"] == "credit_note" and any(amount and amount > 0 for amount in (net, vat, gross)):
        return "A credit note subtracts, so put a minus sign before each amount."
    if values["date"] and date.fromisoformat(values["date"]) > timezone.localdate() + _FAR_AHEAD:
        return "That date is more than a year away. Check the year."
    if net is not None and vat is not None and net + vat != gross:
        return f"Net and VAT come to {net + vat:,}, not {gross:,}. Correct them, or leave the net empty."
    return ""


def uk_vat(rows: Iterable[Values]) -> Decimal:
    return sum(
        (Decimal(row.get("vat") or 0) for row in rows if row.get("currency") == POUNDS), Decimal("0.00")
    )


def xero_bill(values: Values, document: str) -> list[Cell]:
    """One line, exclusive of tax. Foreign VAT is part of the cost. The account is the bookkeeper's choice."""
    vat = uk_vat([values])
    gross = Decimal(values["gross"]) if values["gross"] else None
    cost = None if gross is None else gross - vat
    day = f"{date.fromisoformat(values['date'] or ''):%d/%m/%Y}"
    bill: dict[str, Cell] = {
        "*ContactName": values["supplier"] or "Not stated",
        # Xero joins lines that share a number into one bill.
        "*InvoiceNumber": values["number"] or document,
        "*InvoiceDate": day,
        "*DueDate": day,
        "Total": gross,
        "Description": f"See {document}",
        "*Quantity": 1,
        "*UnitAmount": cost,
        "*TaxType": _xero_rate(cost or Decimal(0), vat),
        "TaxAmount": vat,
        "Currency": values["currency"],
    }
    return [bill.get(column) for column in XERO_COLUMNS]


def _xero_rate(cost: Decimal, vat: Decimal) -> str:
    """Empty for a mixture of rates, which the bookkeeper must split."""
    if not vat:
        return "No VAT"
    return next((name for rate, name in _XERO_RATES.items() if abs(cost * rate - vat) <= _ROUNDING), "")
