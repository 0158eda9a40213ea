"""Which box answers which label, where a page could be read across or down."""

import pytest

from tests.agents.skills.described.reading import guesses, read
from tests.agents.skills.described.test_labels import only_value
from tests.agents.skills.described.test_learning import example, labels

CHARGES = """Import notice

Charge              Amount
Customs duty        £33.60
Disbursement fee    £12.00
"""
FLEET = """Hire note

Fleet no    Equipment      Condition
MD1507      Mini digger    Cracked
{}
"""


@pytest.mark.parametrize(
    ("job", "page", "expected"),
    [
        ("import notices | Duty:money", CHARGES, "33.60"),
        ("hire notes | Fleet no:text", FLEET.format("MD1507      Bucket         Good"), "MD1507"),
        (
            "job records | Sold to:name",
            "Job record\n\nExcess        Date taken\n£304.44       25 May 2026\n\n"
            "Sold to       Customs duty\nOwen Pryce    £18.20",
            "Owen Pryce",
        ),
        (
            "job records | Keyholder:name",
            "Job record\n\n1    Permit no.    1747432\n2    Keyholder     Ian Marr\n3    Levy          £56",
            "Ian Marr",
        ),
        ("hire notes | Off-hire date:date", "Off hired    13/11/2026\nCollected    16/11/2026", "2026-11-13"),
    ],
)
def test_a_value_goes_with_its_own_label(job, page, expected):
    assert only_value(page, job) == expected


@pytest.mark.parametrize("field", ["Fleet no:text", "Equipment:text"])
def test_one_value_is_not_taken_from_a_column_of_several(field):
    reading = read(FLEET.format("BK0312      Bucket         Good"), f"hire notes | {field}", guesses)
    assert "more than once" in reading.warning


def test_the_heading_over_several_amounts_is_not_learnt_for_one():
    assert labels("import notices | Tariff paid:money", example(CHARGES, {"tariff_paid": "33.60"})) == [
        "Customs duty"
    ]


def test_a_label_beside_an_address_can_be_learnt():
    page = "Job record\n\nThe Dairy      Pallets    51\nMain Street    Batch      AB442/49\n"
    page += "Leeds          Our ref    96475"
    assert labels("job records | Lookup code:text", example(page, {"lookup_code": "AB442/49"})) == ["Batch"]


@pytest.mark.parametrize(
    ("day", "value", "unsure"),
    [
        ("Friday 5 March", "2027-03-05", ()),
        ("Thursday the 5th of March", "2026-03-05", ()),
        ("5 March", "2026-03-05", ("party_date",)),
        ("5 July", "2026-07-05", ()),
        ("5 January", "2027-01-05", ()),
    ],
)
def test_a_day_with_no_year(day, value, unsure):
    reading = read(f"Written: 10 August 2026\nParty date: {day}", "orders | Party date:date", guesses)
    assert (reading.values["party_date"], reading.unsure) == (value, unsure)


@pytest.mark.parametrize(
    "words",
    [
        "As you know, the parcel came under waybill number KT-\n30563 and was not opened.",
        "As you know, the parcel we had\ntravelled under waybill number\nKT-30563 and was not opened.",
    ],
)
def test_a_sentence_carries_on_over_its_line_breaks(words):
    page = f"Job record\n\n{words} We logged it as job 77120."
    assert only_value(page, "job records | Waybill number:text") == "KT-30563"
