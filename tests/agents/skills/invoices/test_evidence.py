"""Signs that settle a field, and the doubt that stays when they are absent."""

import pytest

from agents.skills.invoices.kinds import LEFT_OUT
from tests.agents.skills.invoices.pages import ANSWER, HEAD, INVOICE, TOTALS, read

NO_LETTERHEAD = "INVOICE\n" + INVOICE.partition("555 019\n")[2]
PARTIES = "Marlow Timber Ltd\nSawmill Lane, Preston PR2 5BW\n\n"


def sure(page):
    reading = read(page)
    assert reading.unsure == ()
    return reading.values


@pytest.mark.parametrize(
    "foot",
    [
        "Oakshop York is operated by Marlow Timber Ltd, 9 Mill Road, York YO1 7HH",
        "Oakshop is a brand of Marlow Timber Ltd, registered in England",
        "Landlord and supplier: Marlow Timber Ltd, VAT GB 123 4567 89",
        "Please make payment to Marlow Timber Ltd",
        "Cheques payable to Marlow\nTimber Ltd",
    ],
)
def test_the_small_print_names_the_supplier(foot):
    assert sure(f"{NO_LETTERHEAD}\n{foot}") == ANSWER


@pytest.mark.parametrize(
    "foot",
    [
        "Ashby Stroud is regulated by the SRA. 9 Mill Road, York YO1 7HH",
        "Ashby Stroud          Sort code 11-22-33, account 12345678\n9 Mill Road, York YO1 7HH",
        "Ashby Stroud\n9 Mill Road\nYork\nYO1 7HH\nVAT GB 123 4567 89\nIBAN GB33 BUKB 2020 1555 5555 55",
    ],
)
def test_a_supplier_needs_no_legal_form(foot):
    assert sure(f"Private & Confidential\n{NO_LETTERHEAD}\n{foot}")["supplier"] == "Ashby Stroud"


@pytest.mark.parametrize(
    "foot",
    [
        "Ashby Stroud\n9 Mill Road, York YO1 7HH",
        "9 Mill Road\nPort Ellen, MS 65228\nIBAN GB33 BUKB 2020 1555 5555 55",
    ],
)
def test_a_bare_name_or_a_town_is_not_a_sure_supplier(foot):
    assert "supplier" in read(f"{NO_LETTERHEAD}\n{foot}").unsure


@pytest.mark.parametrize("words", ["Document", "Rg.-Nr.", "Folio no"])
def test_other_names_for_the_number(words):
    assert sure(INVOICE.replace("Invoice No", words.ljust(10))) == ANSWER


@pytest.mark.parametrize(
    "head",
    [
        "CREDIT NOTE\nNumber    SC4417\nInv ref   SI8812",
        "Credit note from Marlow Timber Ltd\nCredit note       SC4417",
    ],
)
def test_a_credit_has_its_own_number(head):
    assert sure(f"{PARTIES}{head}\nDate      04/08/2026\n{TOTALS}")["number"] == "SC4417"


@pytest.mark.parametrize(
    "head",
    [
        "Receipt no. 4417\nPurchased         4 Aug 2026\nOutward travel    20 Aug 2026",
        "Factuur F0912\nVerzonden op 4 augustus 2026 aan Greaves Joinery Ltd",
    ],
)
def test_the_date_of_a_purchase_or_of_sending(head):
    assert sure(f"{PARTIES}{head}\n{TOTALS}")["date"] == "2026-08-04"


@pytest.mark.parametrize("words", ["Offener Betrag Vormonat", "Outstanding from June", "Balance b/f"])
def test_an_earlier_debt_explains_a_larger_amount_due(words):
    assert sure(f"{INVOICE}{words}    £32.00\nAmount due    £800.00") == ANSWER


def test_an_unknown_line_does_not_explain_it():
    assert "gross" in read(f"{INVOICE}Sundries    £32.00\nAmount due    £800.00").unsure


def test_what_you_paid_is_the_total():
    assert sure(f"{HEAD}\nVAT    £0.00\nYou paid    £640.00")["gross"] == "640.00"


def test_a_row_of_totals_out_of_line_with_its_headings():
    table = (
        f"Item{'Net':>50}      VAT     Gross\n"
        f"Rent{'600.00':>50}   120.00    720.00\n"
        f"Service charge{'40.00':>40}     0.00     40.00\n"
        "Invoice totals    640.00    120.00    760.00"
    )
    page = HEAD.partition("Description")[0] + table
    assert sure(page) == ANSWER | {"vat": "120.00", "gross": "760.00"}


def test_the_currency_in_the_totals_label_outweighs_another_on_the_page():
    totals = TOTALS.replace("£", "").replace("Total    ", "Total GBP")
    assert sure(f"{HEAD}\nWeight    Goods value\n80 kg     USD 6,420.00\n{totals}") == ANSWER


def test_our_own_postcode_does_not_settle_the_currency_of_a_foreign_invoice():
    reading = read(INVOICE.replace("£", "").replace("VAT 20%", "Mehrwertsteuer"))
    assert (reading.values["currency"], reading.unsure) == ("EUR", ("currency",))


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        ("Greaves Joinery Ltd    Estimate E-771\nThe Old Dairy          4 August 2026", "quote"),
        ("Order number    W5512\nYour VAT invoice will be emailed on despatch.", "order"),
    ],
)
def test_a_priced_look_alike_is_left_out_with_no_doubt(head, kind):
    reading = read(f"{PARTIES}{head}\n{TOTALS}")
    assert (reading.left_out, reading.unsure) == (LEFT_OUT[kind], ())


@pytest.mark.parametrize(
    "line",
    [
        "Thank you for your custom! This is your VAT invoice, dated 04/08/2026.",
        "Invoice date / Delivery date 4 August 2026",
        "Del. Date   02/08/2026\nTax point   04/08/2026",
    ],
)
def test_other_ways_to_give_the_date_of_issue(line):
    assert sure(f"{PARTIES}Invoice No   MT-3087\n{line}\n{TOTALS}") == ANSWER


@pytest.mark.parametrize(
    ("logo", "foot", "name"),
    [
        ("MARLOW", "Please return this slip to {}, PO Box 4, Preston", "Marlow Timber Ltd"),
        ("MARLOW & SONS", "{}, Sawmill Lane, Preston PR2 5BW", "Marlow & Sons (Timber) Ltd"),
        ("MARLOW", "Sold by {}", "Marlow Europe GmbH, UK Branch"),
    ],
)
def test_the_legal_name_beats_the_logo(logo, foot, name):
    assert sure(f"{logo}\n\n{NO_LETTERHEAD}\n{foot.format(name)}")["supplier"] == name


def test_a_french_sole_trader_and_the_number_of_a_note():
    page = "Anne Morel\nSIRET 500 100 200 00011\n\nNote n° T-412\nLe 04/08/2026\n\nTotal 84,00 €\nCB 84,00 €"
    values = sure(page)
    assert (values["supplier"], values["number"]) == ("Anne Morel", "T-412")


@pytest.mark.parametrize(
    "totals",
    [
        "Subtotal   £640.00\nVAT 20%   £128.00\nPermit (no VAT)   £45.00\nTotal   £813.00",
        "Total   £813.00\n\nVAT%    EXVAT     VAT\n0%      45.00     0.00\n20%     640.00    128.00",
    ],
)
def test_a_part_with_no_vat_belongs_to_the_net(totals):
    assert sure(f"{HEAD}\n{totals}") == ANSWER | {"net": "685.00", "gross": "813.00"}


@pytest.mark.parametrize(
    ("numbers", "unsure"),
    [
        ("VAT No: IE 1234567T", ("vat",)),
        ("EU OSS VAT EU372000111", ("vat",)),
        ("VAT ID   DE123456789\nCustomer VAT No   GB 123 4567 89", ("vat",)),
        ("VAT ID   DE123456789\nUK VAT No   GB 123 4567 89", ()),
        ("VAT ID   DE123456789\nVAT Reg No   123 4567 89", ()),
        ("IBAN DE89 3704 0044 0532 0130 00", ()),
    ],
)
def test_tax_in_pounds_from_a_supplier_registered_only_abroad_is_flagged(numbers, unsure):
    reading = read(f"{INVOICE}\n{numbers}")
    assert (reading.values, reading.unsure) == (ANSWER, unsure)


def test_no_vat_from_abroad_needs_no_flag():
    assert sure(f"{HEAD}\nVAT 0%   £0.00\nTotal   £640.00\n\nVAT No: IE 1234567T")["vat"] == "0.00"


def test_a_customer_abroad_has_no_uk_vat_to_mistake():
    page = INVOICE.replace("Preston PR2 5BW", "24103 Kiel").replace("Chorley PR7 1HH", "28195 Bremen")
    assert sure(f"{page}\nVAT ID   DE123456789") == ANSWER


@pytest.mark.parametrize("opening", ["Your bill from", "Your monthly invoice from"])
def test_a_heading_that_introduces_the_supplier_is_no_part_of_its_name(opening):
    page = f"{opening} Moorland Fibre Limited\n\nBill number  MF-1\nBill date  21 Sep 2026\n\nTotal  £58.20"
    assert read(page).values["supplier"] == "Moorland Fibre Limited"
