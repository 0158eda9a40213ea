"""What cannot be read with confidence is flagged, on pages whose labels the reader does not know."""

import pytest

from tests.agents.skills.described.reading import read
from tests.agents.skills.invoices.pages import email

PERMIT = "permits | Holder:name | Issue date:date | "
HEAD = "PERMIT\nHolder: Ann Lee\nIssue date: 2 May 2026\n"


def shrugs(prompt):
    """A weak model, which finds nothing and yet guesses at a question that has no answer."""
    return {"answer": "2 March 2026" if "insurance renewal" in prompt.question else "not stated"}


@pytest.mark.parametrize(
    ("field", "more", "unsure"),
    [
        ("Bay number:text", "", ()),
        ("Bay number:text", "Invoice no: 55120", ()),
        ("Bay number:text", "Please use K-204 on weekdays.", ("bay_number",)),
        ("Bay number:text", "Bay number:\nPlease quote K-204 when you ring.", ()),
        ("Zone:text", "", ()),
        ("Zone:text", "Quarter: Old Docks", ("zone",)),
    ],
)
def test_a_blank_is_flagged_if_the_page_has_a_spare_value_for_it(field, more, unsure):
    reading = read(HEAD + more, PERMIT + field, shrugs)
    assert (list(reading.values.values()), reading.unsure) == (["Ann Lee", "2026-05-02", None], unsure)


@pytest.mark.parametrize(
    ("job", "body", "is_flagged"),
    [
        ("Member:name", "Please cancel, and thank Joe Bloom for me.", False),
        ("Member:name", "Please cancel for my father, Joe Bloom.", True),
        ("Member:name | Proposer:name", "I gladly put Joe Bloom forward.", True),
    ],
)
def test_a_writer_is_not_assumed_to_be_the_person_that_it_is_about(job, body, is_flagged):
    reading = read(email("Hello", f"{body}\n\nRegards,\nAnn Lee"), f"member emails | {job}", shrugs)
    assert (reading.values["member"], "member" in reading.unsure) == ("Ann Lee", is_flagged)


def test_one_signature_does_not_settle_two_fields():
    page = email("Hello", "All is well here.\n\nRegards,\nAnn Lee")
    assert read(page, "emails | Member:name | Donor:name").unsure == ("member", "donor")


@pytest.mark.parametrize(
    ("under", "value", "unsure"), [("Ann Lee", "Ann Lee", ()), ("Rex", "Cabin", ("guest",))]
)
def test_two_rows_may_be_headings_over_values(under, value, unsure):
    reading = read(f"BOARDING CARD\n\nGuest       Cabin\n{under:12}Upper", "boarding cards | Guest:name")
    assert (reading.values, reading.unsure) == ({"guest": value}, unsure)


def test_silence_about_an_outcome_is_not_a_sure_no():
    page = "TEST REPORT\nSerial no: 88120\nIt met the standard throughout."
    assert read(page, "test reports | Serial number:text | Passed:yes_no", shrugs).unsure == ("passed",)


def test_jumbled_lines_are_all_flagged():
    page = email("Prices", "Pen 8, 15 ewes, made £1,350 and pen 9, 10 rams, made £850.")
    lines = read(page, "sale emails | *Lot:text | *Head:number").lines
    assert {line.unsure for line in lines} == {("lot", "head")}


def test_two_names_that_run_together_in_a_table_are_flagged():
    page = "PLEDGES\n\nDonor            Amount\nAnn Lee          30.00\nJoe Bloom"
    assert read(page, "pledges | *Donor:name | *Amount:money").lines[0].unsure == ("donor",)


def test_a_label_that_only_the_job_knows_may_be_followed_by_a_dash():
    reading = read(f"{HEAD}Parking band - B", f"{PERMIT}Parking band:choice:A,B,C")
    assert (reading.values["parking_band"], reading.unsure) == ("B", ())
