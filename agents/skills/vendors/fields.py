"""What a vendor checker hands back."""

from enum import StrEnum

from agents.fields import NO, YES, Field, FieldType, Values


class Finding(StrEnum):
    """A form with several faults gets the last of them."""

    FINE = "fine"
    SIGNATURE_TO_CHECK = "signature_to_check"
    UNSIGNED = "unsigned"
    NO_TAX_NUMBER = "no_tax_number"
    NAME_DIFFERS = "name_differs"
    TAX_NUMBER_DIFFERS = "tax_number_differs"
    NOT_LISTED = "not_on_the_vendor_list"
    MISSING = "missing"


BY_SIGNATURE = {YES: Finding.FINE, NO: Finding.UNSIGNED, None: Finding.SIGNATURE_TO_CHECK}

FINDING = Field(
    name="finding", label="Finding", type=FieldType.CHOICE, choices=tuple(map(str, Finding)), per_line=True
)
FIELDS = (
    Field(name="vendor", label="Vendor", type=FieldType.NAME, per_line=True),
    Field(name="name", label="Name on the form", type=FieldType.NAME),
    Field(name="business", label="Business name", type=FieldType.NAME),
    Field(name="tax_number", label="Tax number", type=FieldType.TAX_NUMBER),
    Field(name="signed", label="Signed", type=FieldType.YES_NO),
    Field(name="date", label="Date", type=FieldType.DATE),
    FINDING,
)


def is_good(row: Values) -> bool:
    """Someone who has seen the signature may have put right either the finding or the answer to Signed."""
    if row.get("finding") == Finding.FINE:
        return row.get("signed") != NO
    return row.get("finding") in BY_SIGNATURE.values() and row.get("signed") == YES
