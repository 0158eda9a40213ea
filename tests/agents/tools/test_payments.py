from decimal import Decimal

import pytest
from pydantic import ValidationError

from agents.cabinet import payments
from agents.models import BankFile, PaymentOrder
from agents.tools import bank_details
from agents.tools.payments import Payment
from ledger.models import Entry
from office.errors import RefusedError
from probation import stopping
from probation.corrections import correct
from probation.models import State
from tests.agents.tools.scene import invoice

PAY = {"tool": "order_payment", "document": "document 1"}
LOWER = {"tool": "change_payment", "order": "OT-1001 for £120.00", "amount": "100.00"}
NOTE = "Pay only £100 of OT-1001."
OTHER_BANK = "Sort code 11-22-33, account 99887766"
GOOD = {
    "payee": "Oak",
    "sort_code": "20 45 77",
    "account_number": "0123 4567",
    "amount": "5",
    "reference": "a1",
}


@pytest.fixture
def order(clem):
    clem.does(PAY, on=[invoice()])
    clem.script.steps = []
    return PaymentOrder.objects.get()


def test_code_copies_every_detail_from_the_invoice(order):
    assert order.label == "£120.00 to Oakyard Timber Ltd (20-45-77 01234567), reference OT-1001"
    assert order.made_by.reason == "spends"
    assert "This is a new payee" in order.made_by.caution
    assert Entry.objects.get(kind="payment.ordered").facts == {"request": str(order.made_by_id)}


def test_changed_bank_details_are_pointed_out(clem, order, owner, browse):
    assert clem.tries(PAY, on=[invoice("OT-1002")]).caution == ""
    request = clem.tries(PAY, on=[invoice("OT-1003", OTHER_BANK)])
    assert "have changed from 20-45-77 01234567" in browse(owner).get(request.get_absolute_url()).text


def test_a_bill_that_was_part_paid_is_pointed_out(clem):
    clem.edited(clem.tries(PAY, on=[invoice()]), amount="100")
    clem.tries(PAY, on=[invoice()])
    assert clem.requests()[1].caution == "There is already an order for £100.00 with this reference."


def test_one_bill_is_ordered_once_whatever_account_it_names(clem):
    first, second = clem.tries(PAY, on=[invoice()]), clem.tries(PAY, on=[invoice(bank=OTHER_BANK)])
    clem.approved(first)
    assert clem.approved(second).result.startswith("No. There is already an order")
    clem.tries(PAY, on=[invoice()])
    assert (clem.requests()[1].state, PaymentOrder.objects.count()) == (State.BLOCKED, 1)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Sort Code:   204577\nAccount No.:  01234567", ("204577", "01234567")),
        ("A/C 0123 4567  S/C 20 45 77", ("204577", "01234567")),
        ("Sort code    Account number\n20-45-77     01234567", ("204577", "01234567")),
        (f"Account no 55555555\n{'x' * 500}\nSort code 20-45-77 Acc No 01234567", ("204577", "01234567")),
        (f"Sort code 20-45-77, account 01234567\n{'x' * 500}\n{OTHER_BANK}", None),
        ("Sort code 20-45-77, account 01234567 or account 99887766", None),
        ("Sort code 20-45-77, account 012345678", None),
        ("Your account 01234567", None),
    ],
)
def test_bank_details_are_used_only_when_there_is_no_doubt(text, found):
    assert bank_details.find(text) == found


def test_details_are_put_in_the_banks_form():
    assert Payment(**GOOD).label == "£5.00 to Oak (20-45-77 01234567), reference A1"
    assert bank_details.as_payee("=Café O’Neill, Ltd") == "Cafe O'Neill Ltd"
    assert bank_details.as_reference("#inv_2026-000000-000000-17") == "6-000000-000000-17"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("payee", text) for text in ("=1+1", "+1", "-1", "@SUM(A1)", "A;=1", "A,=1", "A\n=1", "Оak", "")),
        *(("reference", text) for text in ("=1+1", "-1", "X" * 19, "ß", "")),
        *(("amount", text) for text in ("0", "-5", "1.005", "NaN", "1e30", "1000000.01")),
        ("sort_code", "20-45-7"),
        ("sort_code", "٢٠٤٥٧٧"),
        ("account_number", "1234567"),
    ],
)
def test_what_a_bank_would_not_take_is_refused(field, value):
    with pytest.raises(ValidationError) as refusal:
        Payment(**GOOD | {field: value})
    assert refusal.value.errors()[0]["loc"] == (field,)


def test_altering_an_order_is_spending_and_keeps_the_old_one(clem, order):
    request = clem.does(LOWER, note=NOTE)
    amounts = [(o.amount, o.ended_at is None) for o in PaymentOrder.objects.order_by("number")]
    assert (request.reason, amounts) == ("spends", [(Decimal(120), False), (Decimal(100), True)])


def test_an_order_in_a_bank_file_is_neither_altered_nor_cancelled(clem, order, owner):
    stale = clem.tries(LOWER, note=NOTE)
    payments.make_bank_file([order.pk], by=owner)

    assert clem.approved(stale).result.startswith("No. That order has been changed")
    with pytest.raises(RefusedError):
        payments.cancel(order, by=owner)
    assert PaymentOrder.objects.current().get() == order


def test_an_order_goes_into_one_file_and_a_second_copy_must_be_asked_for(order, browse, reviewer):
    client = browse(reviewer)
    assert str(order.pk) in client.get("/cabinet/payments/").text
    for _ in range(2):
        client.post("/cabinet/bank-files/", {"order": order.pk})
    page = BankFile.objects.get().get_absolute_url()
    assert "Download the bank file" in client.get(page).text

    first = client.post(page)
    assert first.text.splitlines() == [
        "Payee,Sort code,Account number,Amount,Reference",
        "Oakyard Timber Ltd,204577,01234567,120.00,OT-1001",
    ]
    assert client.post(page).status_code == 302
    assert "Ravi Shah downloaded this" in client.get(page).text
    assert client.post(page, {"again": "on"}).text == first.text
    assert Entry.objects.filter(kind="bank_file.downloaded").count() == 2


@pytest.mark.parametrize("withdrawn", ["cancelled", "unsafe"])
def test_a_withdrawn_order_reaches_no_bank_file(order, owner, withdrawn):
    if withdrawn == "cancelled":
        payments.cancel(order, by=owner)
    else:
        correct(order.made_by, reason="That is not their account.", by=owner)
    with pytest.raises(RefusedError, match="no file was made"):
        payments.make_bank_file([order.pk], by=owner)
    assert not BankFile.objects.exists()


def test_no_bank_file_is_made_while_the_office_is_stopped(order, owner):
    stopping.stop(facts={}, details={})

    with pytest.raises(RefusedError, match="whole office is stopped"):
        payments.make_bank_file([order.pk], by=owner)
