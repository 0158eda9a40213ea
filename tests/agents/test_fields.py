import pytest

from agents.fields import Field, FieldType
from agents.lists.identity import identity
from agents.lists.rows import totals
from agents.skills.catalogue import SKILLS

FIELDS = SKILLS["invoices"].fields
BY_NAME = {field.name: field for field in FIELDS}
ROW = {
    "kind": "invoice",
    "supplier": "Acme Ltd",
    "number": "A 1",
    "date": "2026-07-03",
    "currency": "GBP",
    "gross": "9.00",
}


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("gross", "£1,234.5", "1234.50"),
        ("gross", "-1 234,50", "-1234.50"),
        ("date", "3/7/2026", "2026-07-03"),
        ("currency", "€", "EUR"),
        ("kind", "Credit note", "credit_note"),
        ("supplier", "  Acme \n Ltd ", "Acme Ltd"),
        ("vat", " ", None),
    ],
)
def test_what_is_typed_becomes_canonical_and_shows_back(name, typed, value):
    field = BY_NAME[name]
    assert field.parse(typed) == value
    assert field.parse(field.show(value)) == value


def test_names_are_compared_without_case_punctuation_or_legal_form():
    name = Field(name="who", label="Who", type=FieldType.NAME)
    assert name.essence("Fox & Sons Limited") == name.essence("FOX AND SONS LTD.") != name.essence("Fox Ltd")


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ({}, {"supplier": "ACME LIMITED", "number": "a1"}, True),
        ({}, {"kind": "credit_note"}, False),
        ({}, {"number": "A2"}, False),
        ({"number": None}, {"number": None, "gross": "8.00"}, False),
    ],
)
def test_when_two_rows_are_one(first, second, is_same):
    assert (identity(FIELDS, ROW | first) == identity(FIELDS, ROW | second)) == is_same


def test_credits_subtract_and_currencies_stay_apart():
    sums = totals(
        FIELDS, [ROW, ROW | {"gross": "-2.50"}, ROW | {"currency": "EUR"}, ROW | {"currency": None}]
    )
    assert [(each["currency"], each["gross"]) for each in sums] == [
        ("EUR", "9.00"),
        ("GBP", "6.50"),
        (None, "9.00"),
    ]


@pytest.mark.parametrize(
    ("kind", "typed", "stored"),
    [
        ("number", "1,200.50", "1200.5"),
        ("number", "7,5", "7.5"),
        ("number", "100", "100"),
        ("time", "2.30pm", "14:30"),
        ("time", "12 a.m.", "00:00"),
        ("yes_no", "YES", "yes"),
        ("ni_number", "ab 12 34 56 c", "AB123456C"),
        ("vat_number", "980 7806 84", "GB980780684"),
        ("tax_number", "12-3456789", "•••••6789"),
        ("reply", " Dear Tom,\r\n\r\nYes. ", "Dear Tom,\n\nYes."),
    ],
)
def test_each_type_has_one_stored_form_which_it_can_take_back(kind, typed, stored):
    field = Field(name="it", label="It", type=kind)

    assert (field.parse(typed), field.parse(field.show(stored)), field.fault(stored)) == (stored, stored, "")


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        *(("ni_number", number) for number in ("QQ123456A", "AO123456A", "GB123456A", "AB123456E")),
        ("vat_number", "GB980780685"),
    ],
)
def test_an_identifier_of_the_right_shape_may_still_be_impossible(kind, value):
    assert Field(name="it", label="It", type=kind).fault(value)


def test_a_plain_field_is_stored_with_only_the_parts_that_it_uses():
    """Exams hold digests of this text."""
    stored = Field(name="net", label="Net", type="money").model_dump_json()

    assert stored == '{"name":"net","label":"Net","type":"money","choices":[]}'
