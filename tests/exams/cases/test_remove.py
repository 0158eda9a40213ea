from random import Random

import pytest

from exams.cases import removing
from exams.cases.variant import UnsureError, Variant
from tests.exams.jobs import field
from tests.exams.papers import FIELDS, TIMBER, document, piece, words


def remove(variant, fact):
    return removing.remove(variant, fact, Random(1))


@pytest.mark.parametrize(
    ("name", "gone", "kept"),
    [
        ("gross", "147.00", "122.50"),
        ("date", "14 July", "Due date: 13/08/2026"),
        ("number", "20417", "Invoice no:"),
    ],
)
def test_one_fact_goes_and_its_look_alikes_stay(name, gone, kept):
    before = piece(matters=[name])
    after = remove(before, FIELDS[name])
    assert gone not in words(after)
    assert kept in words(after)
    assert (after.question().answer, after.question().removed) == ({name: None}, before.answer)


def test_a_fact_with_the_same_value_goes_with_it():
    after = remove(piece("Net | 50.00\nTotal | 50.00", net="50.00", vat=None, gross="50.00"), FIELDS["gross"])
    assert after.values["net"] is after.values["gross"] is None


@pytest.mark.parametrize(
    ("name", "trace"), [("number", "Pay with reference 20417"), ("supplier", "The Timber People")]
)
def test_a_fact_that_leaves_a_trace_is_not_removed(name, trace):
    assert remove(piece(), FIELDS[name]).values[name] is None
    with pytest.raises(UnsureError):
        remove(piece(TIMBER + trace), FIELDS[name])


def test_a_name_leaves_its_label_behind():
    tenant = field("Tenant", "name")
    before = Variant(document("Tenant: Priya Nair\nFlat 2"), (tenant,), (tenant,), {"tenant": "Priya Nair"})
    assert [cell.text for cell in remove(before, tenant).document.cells] == ["Tenant:", "Flat 2"]
