import pytest

from agents.fields import Formula
from hiring.understanding.adviser import MOST_QUESTIONS


@pytest.mark.parametrize(
    ("message", "noted"),
    [
        (
            "From the vaccination cards I need the dog's name, breed and when the jab expires",
            {"Dog's name": "name", "Breed": "text", "Expiry date": "date"},
        ),
        (
            "log liability certificates w/ who is insured, type of cover and the policy number",
            {"Insured": "name", "Type of cover": "text", "Policy number": "text"},
        ),
        (
            "log van check sheets: reg, milage, result (pass or fail), whether it's signed",
            {"Reg": "text", "Mileage": "number", "Result": "choice", "Signed": "yes_no"},
        ),
        (
            "When award letters arrive I need the funder, how much and the date our report is due",
            {"Funder": "name", "Amount": "money", "Report due date": "date"},
        ),
        (
            "keg slips -> who signed them, how many kegs came back, what's wrong, paid or not",
            {
                "Signed by": "name",
                "How many kegs came back": "number",
                "What's wrong": "passage",
                "Paid": "yes_no",
            },
        ),
        (
            "Pull the break clause out of our leases, word for word, along with the tenant",
            {"Break clause": "passage", "Tenant": "name"},
        ),
        (
            "Job tickets. Name; price quoted; date of birth; phone",
            {"Name": "name", "Price quoted": "money", "Date of birth": "date", "Phone": "text"},
        ),
        (
            "pledge cards: from date, what they paid, monthly or one-off",
            {"From date": "date", "Amount paid": "money", "Monthly or one-off": "choice"},
        ),
        (
            "Read the leases and note:\n- tenant\n- monthly rent\n- start and end dates",
            {"Tenant": "name", "Monthly rent": "money", "Start date": "date", "End date": "date"},
        ),
        (
            "Read the site dockets. I want the delivery window, the order value and next service due.",
            {"Delivery window": "text", "Order value": "money", "Next service due": "date"},
        ),
        (
            "The saleroom sends us a settlement after each sale; lot number, gift aid?, commission",
            {"Lot number": "text", "Gift aid": "yes_no", "Commission": "money"},
        ),
        (
            "For every lift (LOLER) report note the date, start, finish and LOLER reference",
            {"Date": "date", "Start time": "time", "Finish time": "time", "LOLER reference": "text"},
        ),
    ],
)
def test_exactly_what_the_owner_names_is_noted_with_no_question(chat, message, noted):
    chat.say(message)
    assert chat.noted == noted
    assert chat.question.key.startswith("tools")


@pytest.mark.parametrize(
    ("message", "noted"),
    [
        (
            "Read the off-hire notes. I want the off-hire date, the drop-off time and the no-show fee.",
            {"Off-hire date": "date", "Drop-off time": "time", "No-show fee": "money"},
        ),
        (
            "log key slips: no. of keys, A/C number, P.O. number and down payment",
            {"No of keys": "number", "Account number": "text", "PO number": "text", "Down payment": "money"},
        ),
    ],
)
def test_a_name_may_hold_small_words_and_stops(chat, message, noted):
    chat.say(message)
    assert chat.noted == noted


def test_nothing_in_a_list_is_dropped_without_a_word(chat):
    assert "“can size”" in chat.reply_to("log paint dockets: can size, field, docket number, total")
    assert list(chat.noted) == ["Field", "Docket number", "Total"]


def test_a_bare_list_is_taken_whatever_its_words(chat):
    chat.say("the college sends attendance letters. apprentice, % attendance, sessions missed")
    assert list(chat.noted) == ["Apprentice", "% attendance", "Sessions missed"]


def test_things_are_proposed_when_none_are_named_and_a_list_replaces_them(chat):
    chat.say("log the hours on timesheets")
    assert [item.text for item in chat.question.items] == ["Employee", "Week ending", "Total hours"]
    chat.say("name, site and hours")
    assert list(chat.noted) == ["Name", "Site", "Hours"]


def test_a_list_with_no_commas_is_divided_and_then_asked_about(chat):
    chat.say(
        "go through the petty cash vouchers and write down the name the date how much and what it was for"
    )
    assert (list(chat.noted), chat.question.key) == (["Name", "Date", "Amount", "What it was for"], "fields")


@pytest.mark.parametrize(
    ("message", "labels"),
    [
        ("job number, customer, hours", "Job number, Customer, Hours"),
        ("postcode and phone number", "Customer, Date, Hours, Hourly rate, Postcode, Phone number"),
        ("swap the date for the job number", "Customer, Hours, Hourly rate, Job number"),
        ("it's client not customer", "Client, Date, Hours, Hourly rate"),
        ("I don't need the rate any more", "Customer, Date, Hours"),
    ],
)
def test_a_settled_list_is_changed_as_asked(described, message, labels):
    described.say(message)
    assert ", ".join(described.noted) == labels


def test_the_models_ideas_are_checked(chat, script):
    script.otherwise = lambda prompt: {"boxes": ["Test date", "<b>zzq</b>", "Test date", "Engineer"]}
    chat.say("log the kiln test sheets")
    assert (chat.noted, chat.question.key) == ({"Test date": "date", "Engineer": "name"}, "fields")


def test_the_model_is_asked_the_type_only_of_an_unknown_word(described, script):
    script.prompts.clear()
    script.otherwise = lambda prompt: {"holds": "number"}
    described.say("also the acidity and the due date")
    assert (described.noted["Acidity"], described.noted["Due date"]) == ("number", "date")
    assert len(script.prompts) == 1
    described.say("also the hue, gloss, grain, finish, weave, nap and sheen")
    assert len(script.prompts) == 1 + MOST_QUESTIONS


@pytest.mark.parametrize(
    ("message", "name", "change"),
    [
        ("rename customer to Client", "customer", {"label": "Client"}),
        ("the date is called Visit on ours", "date", {"also_called": ("Visit",)}),
        ("it's called Labour Hours on ours", "hours", {"also_called": ("Labour Hours",)}),
        ("that's a number", "hourly_rate", {"type": "number"}),
        ("hours is one for each line", "hours", {"per_line": True}),
        ("customer is trade or retail", "customer", {"type": "choice", "choices": ("trade", "retail")}),
    ],
)
def test_a_correction_changes_that_field_alone(described, message, name, change):
    before = described.sketch.finished()
    described.say(message)
    fields = [field.model_copy(update=change) if field.name == name else field for field in before.fields]
    assert described.sketch.finished() == before.changed(fields=fields, job=described.sketch.job)


def test_a_sum_is_worked_out_by_code_and_goes_with_its_parts(described):
    described.say("work out labour as hours times hourly rate. Only where labour is over £100")
    labour = described.sketch.fields[-1]
    assert (labour.type, labour.formula) == ("money", Formula(how="product", of=("hours", "hourly_rate")))
    assert described.conditions == ["“Labour” is more than 100.00"]
    described.say("drop the hourly rate")
    assert (list(described.noted), described.conditions) == (["Customer", "Date", "Hours"], [])


def test_the_last_thing_cannot_be_dropped(described):
    assert "at least one thing" in described.reply_to("drop the customer, date, hours and hourly rate")
    assert len(described.noted) == 4
