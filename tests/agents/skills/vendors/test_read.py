from random import Random

import pytest

from agents.documents.document import UnreadableError
from agents.skills.vendors import SKILL
from tests.agents.documents.files import only
from tests.agents.skills.vendors.forms import VENDORS, brief, read, w9

SIGNED = {"signature": "/s/ Ida Fenwick", "date": "3/4/2026"}


@pytest.mark.parametrize("layout", [{"year": 2018}, {"year": 2024, "fields": True}])
@pytest.mark.parametrize(
    ("name", "number", "finding"),
    [
        ("Fenwick Glass, L.L.C.", "00-1357924", "fine"),
        ("Ruth A. Okafor", "000-24-6813", "fine"),
        ("Lakeview Dental Lab", "00-9994402", "fine"),
        ("Fenwick Glass LLC", "00-2357924", "tax_number_differs"),
        ("Fenwick Glass Inc", "00-1357924", "name_differs"),
        ("Fenwick Glass LLC", "", "no_tax_number"),
        ("Gull Point Marine", "00-1122334", "not_on_the_vendor_list"),
    ],
)
def test_a_form_is_compared_with_the_list(name, number, finding, layout):
    values = read(w9(name, number, **SIGNED, **layout)).values
    assert [values[key] for key in ("name", "date", "finding")] == [name, "2026-03-04", finding]
    assert values["tax_number"] == (f"•••••{number[-4:]}" if number else None)


@pytest.mark.parametrize(("date", "finding"), [("", "unsigned"), ("3/4/2026", "signature_to_check")])
def test_a_person_is_asked_where_there_could_be_ink(date, finding):
    reading = read(w9("Fenwick Glass LLC", "00-1357924", date=date))
    assert (reading.values["finding"], reading.unsure) == (finding, ("signed", "finding"))


def test_vendors_with_no_good_form_are_missing():
    rows = [read(w9("Fenwick Glass", "00-1357924", **SIGNED)).values, read(w9("Ruth Okafor", "")).values]
    missing = [line.values["vendor"] for line in read(VENDORS.encode(), listed=rows, name="list.csv").lines]
    assert (len(missing), missing[0]) == (5, "Okafor, Ruth")
    text = only(SKILL.report("form", rows[1:], brief(listed=rows[:1]))).text
    assert "1 of 6 vendors" in text
    assert text.index("Marlow Couriers") < text.index("No tax number") < text.index("Fenwick")


def test_a_bad_number_in_the_list_is_named_but_not_shown():
    with pytest.raises(UnreadableError, match=r"^Row 2 has a tax number\D*$"):
        SKILL.needs[0].describe(brief("Vendor,TIN\nAcme,00-13579245\n").references["vendors"])


def test_an_owners_form_can_be_varied():
    document = only(w9("Lee Park", "000-55-7301", business="Sunny Side Cleaning", fields=True, **SIGNED))
    variations = list(SKILL.vary(document, read(document), brief(), Random(1)))
    assert len({variation.reading.values["finding"] for variation in variations}) == 6
    for variation in variations:
        assert read(variation.document).values == variation.reading.values, variation.change
