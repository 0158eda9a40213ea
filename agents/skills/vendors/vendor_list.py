"""The owner's vendors, with each name that they go by and as much of their tax number as the list gives."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.functional import cached_property
from rapidfuzz import fuzz, process

from agents.documents.document import UnreadableError
from agents.documents.masking import masked_text
from agents.fields import LONGEST_VALUE, Values
from agents.skills.pages.words import fold
from agents.skills.skill import Need, Reference
from agents.skills.vendors.fields import is_good
from agents.tables import Column, Row, rows_in
from office.wording import count

NEAR = 85  # out of 100
_NOT_A_NAME = ("id", "no", "number", "code", "type", "contact", "email", "phone", "address", "tax", "status",
               "first", "last")  # fmt: skip
_WHO = ("vendor", "supplier", "payee", "contractor")
COLUMNS = (
    Column(
        "vendor",
        (*(f"{who}{end}" for end in ("", " name") for who in _WHO), "display name", "company", "name"),
        unless=(*_NOT_A_NAME, "list", "since"),
    ),
    Column("legal", ("legal name", "company name", "company", "name"), False, _NOT_A_NAME),
    Column("trading", ("dba", "doing business as", "business name", "trading name", "trade name"), False),
    Column(
        "number",
        ("tax id", "tin", "ein", "fein", "taxpayer id", "taxpayer identification", "tax number",
         "tax no", "tax identification", "federal id", "employer identification"),
        required=False,
        unless=("type", "match", "verified", "sales"),
    ),
    Column("ssn", ("ssn", "social security"), required=False),
)  # fmt: skip

_LEGAL_FORMS = {
    "inc": "inc", "incorporated": "inc", "corp": "inc", "corporation": "inc", "llc": "llc", "pllc": "llc",
    "llp": "llp", "lp": "lp", "ltd": "ltd", "limited": "ltd", "pc": "pc",
}  # fmt: skip
_SPARE = frozenset({"the", "and", "co", "company", "mr", "mrs", "ms", "dr"})
_SHORT = {"bros": "brothers", "svcs": "services", "mfg": "manufacturing", "intl": "international"}
_TRADING_AS = re.compile(r"\W+d[./]?b[./]?a\b\W*|\W+doing business as\W+", re.IGNORECASE)


@dataclass(frozen=True)
class Vendor:
    name: str
    names: tuple[str, ...]
    number: str  # nine digits, the last four, or none

    def has(self, number: str) -> bool:
        return bool(self.number) and number.endswith(self.number)

    def is_called(self, name: str) -> bool:
        """Acme is Acme Inc, but Acme LLC is another business."""
        return any(
            key_of(own) == key_of(name) and len({_legal_form(own), _legal_form(name)} - {""}) < 2
            for own in self.names
        )


@dataclass(frozen=True)
class VendorList:
    vendors: tuple[Vendor, ...]

    @cached_property
    def by_key(self) -> dict[str, list[Vendor]]:
        found = defaultdict(list)
        for vendor in self.vendors:
            for key in {*map(key_of, vendor.names)}:
                found[key].append(vendor)
        return dict(found)

    def called(self, names: Sequence[str]) -> list[Vendor]:
        return [each for name in names for each in self.by_key.get(key_of(name), ()) if each.is_called(name)]

    def nearest(self, names: Sequence[str]) -> Vendor | None:
        keys = list(self.by_key)
        near = (
            process.extractOne(key_of(name), keys, scorer=fuzz.ratio, score_cutoff=NEAR) for name in names
        )
        return next((self.by_key[found[0]][0] for found in near if found), None)

    def without_a_good_form(self, rows: Iterable[Values]) -> list[Vendor]:
        good = {each for row in rows if is_good(row) for each in self.meant_by(row)}
        return [vendor for vendor in self.vendors if vendor not in good]

    def meant_by(self, row: Values) -> list[Vendor]:
        """A form stops counting if the list has since been given another number for its vendor."""
        last_four = (row.get("tax_number") or "")[-4:]
        called = self.called([row.get("vendor") or ""])
        return [vendor for vendor in called if not vendor.number or vendor.number.endswith(last_four)]


@lru_cache(maxsize=4)
def vendor_list(reference: Reference) -> VendorList:
    return listed_in(rows_in(reference, COLUMNS))


def listed_in(rows: Iterable[Row]) -> VendorList:
    vendors = []
    for row in rows:
        if names := [masked_text(name) for name in map(row.text, ("vendor", "legal", "trading")) if name]:
            vendors.append(Vendor(names[0][:LONGEST_VALUE], names_in(*names), _number(row)))
    return VendorList(tuple(dict.fromkeys(vendors)))


def names_in(*written: str) -> tuple[str, ...]:
    return tuple(name for text in written for name in (text, *_TRADING_AS.split(text)) if key_of(name))


def key_of(name: str) -> str:
    """The same for "Ortiz, Dana M." as for "Dana Ortiz", and for a name whose spaces a scan has lost."""
    last, comma, first = name.partition(",")
    is_turned = comma and len(last.split()) < 3 and "," not in first and not re.search(r"&|\band\b", first)
    words = fold(re.sub(r"['’]", "", f"{first} {last}" if is_turned else name)).split()
    if len(words) == 3 and len(words[1]) == 1 < len(words[0]) and not _legal_form(name):
        del words[1]
    return "".join(_SHORT.get(w, w) for w in words if w not in _SPARE and w not in _LEGAL_FORMS)


def _legal_form(name: str) -> str:
    return next((_LEGAL_FORMS[word] for word in fold(name).split() if word in _LEGAL_FORMS), "")


def _number(row: Row) -> str:
    text = row.text("number") or row.text("ssn")
    digits = re.sub(r"\D", "", re.sub(r"[.,]00?$", "", text))
    if re.search(r"\dE\+?\d", text, re.IGNORECASE) or len(digits) not in (0, 4, 7, 8, 9):
        # The cell is not quoted, since it may be most of a real number.
        raise UnreadableError(
            f"{row.place} has a tax number that is not nine digits. "
            "Give all nine or the last four, or leave it empty."
        )
    return digits.zfill(9) if len(digits) > 4 else digits  # a spreadsheet drops noughts from the front


def _describe(reference: Reference) -> str:
    vendors = vendor_list(reference).vendors
    found = f"It lists {count(len(vendors), 'vendor')}."
    if without := sum(not vendor.number for vendor in vendors):
        found += f" It has no tax number for {without:,}, so only the name can be compared."
    return found


VENDORS = Need(
    name="vendors",
    label="Vendor list",
    hint="A spreadsheet with a column of vendors’ names and, if you have them, one of their tax numbers.",
    describe=_describe,
)
