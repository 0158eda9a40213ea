from datetime import date
from decimal import Decimal
from random import Random

import pytest

from agents.values.dates import find_dates
from exams.cases.changing import change
from exams.cases.variant import UnsureError, Variant
from tests.exams.papers import FIELDS, TIMBER, piece, words


def changed(original, name, seed=1):
    return change(original, FIELDS[name], Random(seed))


def test_amounts_are_multiplied_and_rates_and_quantities_are_not():
    after = changed(piece(), "gross")
    net, vat, gross = (Decimal(after.values[name]) for name in ("net", "vat", "gross"))
    assert net + vat == gross != 147
    assert f"Oak board 2.00 {net / 2:,} 20.00 {net:,}" in words(after)
    assert f"VAT at 20.00% {vat:,} Total £{gross:,}" in words(after)


def test_a_rate_that_equals_the_tax_is_told_apart_by_its_column():
    table = "Item | VAT % | Amount\nHinge | 20.00 | 100.00\nVAT | | 20.00\nTotal | | 120.00"
    after = changed(piece(table, net="100.00", vat="20.00", gross="120.00"), "gross")
    assert f"Hinge 20.00 {after.values['net']} VAT {after.values['vat']}" in words(after).replace(",", "")


def test_a_credit_stays_a_credit_in_its_own_number_style():
    table = "Netto | -1.000,00 €\nSumme | -1.190,00 €"
    after = changed(piece(table, net="-1000.00", vat=None, gross="-1190.00"), "gross")
    times = int(Decimal(after.values["net"]) / -1000)
    assert times > 1
    assert f"Netto -{times}.000,00 €" in words(after)


@pytest.mark.parametrize("seed", range(10))
def test_dates_move_together_and_land_where_they_read_one_way(seed):
    after = changed(piece(), "date", seed)
    issued, due = (found.value for found in find_dates(after.document.text))
    assert issued == date.fromisoformat(after.values["date"]) < date(2026, 7, 14)
    assert issued.day > 12
    assert (due - issued).days == 30


def test_the_owners_answer_says_which_way_a_doubtful_date_reads():
    original = piece("Date: 03/04/2026", matters=["date"], date="2026-03-04")
    after = changed(original, "date")
    assert words(after) == f"Date: {date.fromisoformat(after.values['date']):%m/%d/%Y}"
    assert (original.question().may_ask, after.question().may_ask) == (("date",), ())


def test_a_name_changes_in_addresses_too():
    after = changed(piece(), "supplier")
    word = after.values["supplier"].removesuffix(" Timber Ltd")
    assert "oakhurst" not in words(after).casefold()
    assert f"{word} Timber Ltd INVOICE accounts@{word.lower()}timber.example" in words(after)


def test_a_name_keeps_the_words_that_label_fields():
    after = changed(
        piece(TIMBER.replace("Oakhurst Timber", "Total Timber"), supplier="Total Timber Ltd"), "supplier"
    )
    assert "Total £147.00" in words(after)
    assert after.values["supplier"] != "Total Timber Ltd"


def test_a_number_changes_wherever_it_stands_alone():
    after = changed(piece(TIMBER + "Quote OT-20417 when paying | Order OT-204170"), "number")
    assert words(after).count(after.values["number"]) == 2
    assert "Order OT-204170" in words(after)


def test_a_currency_changes_only_where_there_is_just_one():
    assert "£" not in words(changed(piece(), "currency"))
    with pytest.raises(UnsureError):
        changed(piece(TIMBER + "Or pay €170.00"), "currency")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("gross", {"gross": "150.00"}),
        ("gross", {"vat": "24.49"}),
        ("date", {"date": "2026-07-15"}),
        ("supplier", {"supplier": "Elmhurst Timber Ltd"}),
        ("number", {"number": "30"}),
        ("kind", {}),
    ],
)
def test_what_code_cannot_be_sure_of_is_never_varied(name, values):
    with pytest.raises(UnsureError):
        changed(piece(**values), name)


def test_nothing_is_varied_when_the_answer_may_come_from_an_embedded_invoice():
    on_page = piece(supplier="Elmhurst Ltd")
    document = on_page.document.model_copy(update={"e_invoice": "<Invoice/>"})
    with pytest.raises(UnsureError):
        changed(Variant(document, on_page.fields, on_page.what_matters, on_page.values), "date")
