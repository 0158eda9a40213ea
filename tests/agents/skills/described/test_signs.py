"""Values whose labels the reader does not know, settled by other signs."""

import pytest

from tests.agents.skills.described.reading import guesses, lines, read
from tests.agents.skills.invoices.pages import email


def only(page, job):
    """The last field's value, and whether it is flagged, with a model that takes the first choice."""
    reading = read(page, job, guesses)
    name = list(reading.values)[-1]
    return reading.values[name], name in reading.unsure


@pytest.mark.parametrize(("left", "expected"), [("£460", ("460.00", False)), ("£450", (None, True))])
def test_a_net_amount_is_what_a_deduction_leaves(left, expected):
    body = f"Seller no: 4412\n\nThe desk made £300 and the clock £200. We keep £40, so {left} is on its way."
    assert only(email("Auction", body), "auction emails | Seller number:text | Net sum:money") == expected


@pytest.mark.parametrize(("vat", "expected"), [("£20.00", ("120.00", False)), ("£15.00", ("100.00", True))])
def test_of_two_labels_that_fit_the_one_that_adds_up_wins(vat, expected):
    page = f"VAN HIRE\n\nHire            £100.00\nVAT             {vat}\nTotal to pay    £120.00"
    assert only(page, "van hire confirmations | Price:money") == expected


@pytest.mark.parametrize(
    "words",
    [
        "Rather than the usual £90 it is £75.",
        "It is £75, not £90.",
        "Don't forget the £75.",
        "It is £75, down from £90.",
    ],
)
def test_a_value_that_the_writer_takes_back_is_no_candidate(words):
    assert only(email("Tuning", words), "tuning emails | Price:money") == ("75.00", False)


def test_a_range_may_include_its_last_day():
    page = email("Away", "I am away from 3 May 2027 up to and including 7 May 2027.")
    assert only(page, "absence emails | First day:date | Last day:date") == ("2027-05-07", False)


@pytest.mark.parametrize("words", ["I write on behalf of Joe Bloom.", "Joe Bloom has asked me to cancel."])
def test_a_letter_is_about_whoever_it_is_written_for(words):
    page = email("Hello", f"{words}\n\nRegards,\nAnn Lee")
    assert only(page, "member emails | Member:name") == ("Joe Bloom", False)


@pytest.mark.parametrize(("field", "is_settled"), [("Climber", True), ("Horse", False)])
def test_an_unknown_role_may_be_the_writers_if_the_model_agrees(field, is_settled):
    page = email("Hello", "Please thank Joe Bloom.\n\nRegards,\nAnn Lee")
    assert (only(page, f"club emails | {field}:name") == ("Ann Lee", False)) is is_settled


@pytest.mark.parametrize(("label", "is_flagged"), [("Participant", False), ("Marshal", True)])
def test_the_only_name_goes_to_the_only_field_for_one(label, is_flagged):
    page = f"SWIM ENTRY\n\nEntry no: 4412\n{label}: Ann Lee"
    assert only(page, "swim entries | Entry number:text | Swimmer:name") == ("Ann Lee", is_flagged)


def test_the_day_that_something_was_done_is_not_when_it_is_due():
    page = "LADDER RECORD\n\nSerial no: 88120\nOiled: 2 May 2026"
    assert only(page, "ladder records | Serial number:text | Next due:date") == (None, False)


@pytest.mark.parametrize(("field", "is_flagged"), [("Next due", False), ("Report due", True)])
def test_a_shared_word_and_the_model_settle_it_unless_the_word_fits_anything(field, is_flagged):
    page = "LADDER RECORD\n\nSerial no: 88120\nRegrease due: 2 May 2027"
    assert only(page, f"ladder records | Serial number:text | {field}:date") == ("2027-05-02", is_flagged)


@pytest.mark.parametrize(
    ("job", "words", "expected"),
    [
        (
            "*Lot:text | *Head:number",
            "Lot 8, 15 ewes, made £1,350 and lot 9, 10 rams, made £850.",
            [("8", "15"), ("9", "10")],
        ),
        (
            "*Product:text | *New price:money",
            "From 1 May 2027 rye bread goes from £2 to £2.20 and buns will be £0.80 instead of £0.70.",
            [("rye bread", "2.20"), ("buns", "0.80")],
        ),
        (
            "*Donor:name | *Amount:money",
            "We had £5 from Ann Lee and £8 from Joe Bloom, so £13 in all.",
            [("Ann Lee", "5.00"), ("Joe Bloom", "8.00")],
        ),
    ],
)
def test_each_clause_of_a_sentence_may_be_a_line(job, words, expected):
    assert lines(read(email("News", words), f"emails | {job}")) == expected


def test_lines_from_several_sentences_are_read_but_flagged():
    page = email("News", "Rye bread is £2.20. Buns are £0.80.")
    found = read(page, "emails | *Product:text | *Price:money").lines
    assert [line.values["product"] for line in found] == ["Rye bread", "Buns"]
    assert all(line.unsure for line in found)


def test_a_jobs_first_reference_is_suggested_though_nothing_names_it():
    page = email("Go ahead", "Please start work under our file K-20931.")
    assert only(page, "emails | Claim number:text") == ("K-20931", True)


@pytest.mark.parametrize(("second", "expected"), [("cost", ("cost", ())), ("health", (None, ("reason",)))])
def test_a_models_favourite_option_stands_if_another_question_bears_it_out(second, expected):
    def script(prompt):
        is_asked_again = prompt.question.startswith("Reason: ") and "dear" in prompt.question
        if is_asked_again or "fits best" in prompt.question:
            return {"answer": second if is_asked_again else "cost"}
        return guesses(prompt)

    reading = read(email("Leaving", "It is too dear."), "emails | Reason:choice:cost,health", script)
    assert (reading.values["reason"], reading.unsure) == expected


def test_one_row_of_values_goes_by_the_headings_over_it():
    page = "BOOKING\n\nDog    Breed      Age\nPip    Whippet    4"
    assert only(page, "bookings | Dog:text") == ("Pip", False)


def test_a_field_with_no_column_is_flagged_if_one_is_spare():
    page = "REMITTANCE\n\nYour ref    Amount paid\nGJ-1041     2,400.00\nGJ-1048     1,554.00"
    assert read(page, "remittances | *Invoice:text | *Paid:money", guesses).lines[0].unsure == ("invoice",)
