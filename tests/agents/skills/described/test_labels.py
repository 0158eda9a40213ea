import pytest

from tests.agents.skills.described.reading import guesses, read
from tests.agents.skills.invoices.pages import email


def only_value(page, job, **told):
    reading = read(page, job, guesses, **told)
    assert (reading.unsure, reading.left_out) == ((), "")
    [value] = reading.values.values()
    return value


@pytest.mark.parametrize(
    ("job", "page", "expected"),
    [
        ("training records | Person:name", "Candidate: Aisha Karim\nAssessor: Bill Rudd", "Aisha Karim"),
        ("licences | Expiry date:date", "Tested: 14/02/2026\nNext due: 13/02/2029", "2029-02-13"),
        ("slips | Date of absence:date", "Date absent: 13/10/2026\nDate: 14/10/2026", "2026-10-13"),
        ("accident reports | Date:date", "Reported: 23/03/2026\nOccurred: 19/03/2026", "2026-03-19"),
        ("policies | Expiry date:date", "Period of cover: 24 June 2026 to 23 June 2027", "2027-06-23"),
        ("bookings | Booking reference:text", "Booking reference: RTBLMW", "RTBLMW"),
        ("forms | Newsletter:yes_no", "[X] I agree to the rules\n[ ] Send me the newsletter", "no"),
        ("forms | Newsletter:yes_no", "[ ] I agree to the rules\n[X] Send me the newsletter", "yes"),
        ("accidents | Went to hospital:yes_no", "Accident\n\nHe was driven to A&E.", "yes"),
        ("forms | Newsletter:yes_no", "Would you like our newsletter?\nNo", "no"),
        ("feedback | Rating:number", "Score (1 to 5)     2", "2"),
        ("forms | Name:name", "Full name     Hannah Price\nTown          Chorley", "Hannah Price"),
        ("bookings | Total:money", "The cost is £95 a night, £190 in all.", "190.00"),
        ("letters | Patient:name", "Park Surgery\n\nRe: Aisha Karim, DOB 08/12/1994", "Aisha Karim"),
        ("awards | Funder:name", "The Hartley Foundation\n\nDear Mr Shaw,", "The Hartley Foundation"),
        (
            "delivery notes | Date:date",
            "Despatch date: 15/09/2026\n\nReceived by: D Frost     Date: 16/09/2026",
            "2026-09-15",
        ),
    ],
)
def test_a_value_is_found_under_words_other_than_the_owners(job, page, expected):
    assert only_value(page, job) == expected


@pytest.mark.parametrize(
    ("job", "page"),
    [
        ("reports | Tester:name", "Report\nClient: Bay Dental\nTested by:\nMeter Calibrated Yearly"),
        ("requests | Employee:name", "Request\nName of employee\nDepartment           Spray shop"),
        ("tickets | Net:number", "Gross   31.82 t\nTare    12.36 t\nNet     t\n\nMax legal weight 32.00 t"),
        (
            "tickets | Ticket number:text",
            "Ticket number   Customer          Your ref   Vehicle\n"
            "                Barlow Builders   PLOT 4     DX20 BBL\n\nCode: S04",
        ),
    ],
)
def test_a_label_that_is_left_blank_gives_a_blank(job, page):
    assert only_value(page, job) is None


@pytest.mark.parametrize(
    ("job", "page"),
    [
        ("gas records | Next due:date", "Gas record\n\nI saw the boiler on 3 February 2026."),
        ("courses | Expiry date:date", "Course passed.\nYour subscription ends on 31 December 2026."),
        ("claims | Customer:name", "Claim\n\nI bought a Marford table and it has cracked."),
        ("invoices | Order number:text", "Invoice\n\nRaffles Place, Singapore, 048619"),
    ],
)
def test_a_fact_that_is_not_there_stays_blank_and_the_empty_row_is_flagged(job, page):
    reading = read(page, job, guesses)
    assert (list(reading.values.values()), reading.unsure) == ([None], tuple(reading.values))


def test_a_date_is_flagged_where_a_sentence_leaves_room_for_another():
    page = "Minutes of the meeting held on\n\nThe minutes of 21 April 2026 were agreed."
    assert read(page, "minutes | Date:date", guesses).unsure == ("date",)


def test_an_instruction_rules_a_label_out():
    page, told = "Quote\nIssued: 14/08/2026\nVisit: 17/08/2026", ("Never use the issued date.",)
    assert only_value(page, "quotes | Date:date", instructions=told) == "2026-08-17"


@pytest.mark.parametrize(("always", "value"), [(True, None), (False, "carpenter")])
def test_a_choice_that_the_model_makes_of_any_text_is_not_trusted(always, value):
    def script(prompt):
        if "fits best" not in prompt.question:
            return guesses(prompt)
        return {"answer": "carpenter" if always or "stair" in prompt.question else "roofer"}

    reading = read(email("Help", "A stair creaks."), "emails | Trade:choice:roofer,carpenter", script)
    assert (reading.values["trade"], bool(reading.unsure)) == (value, always)


def test_quoted_mail_is_passed_over_and_a_range_shares_its_month():
    body = "Could I have 21st to 23rd December 2026 off?\n\n> We close from 24 December 2026 until 4 January."
    reading = read(email("Leave", body), "holiday requests | First day:date | Last day:date")
    assert reading.values == {"first_day": "2026-12-21", "last_day": "2026-12-23"}


def test_a_signature_gives_the_writer_and_their_phone():
    body = "Do you cater for weddings? Our venue is on 01632 960111.\n\nHannah Price\n07700 900314"
    reading = read(email("Food", body), "enquiries | Name:name | Phone:text")
    assert reading.values == {"name": "Hannah Price", "phone": "07700 900314"}
