import pytest

from agents.fields import Field
from agents.jobs.conditions import Condition

FIELDS = {
    name: Field(name=name, label=name.title(), type=kind)
    for name, kind in (("total", "money"), ("count", "number"), ("ends", "date"), ("who", "name"))
}
ROW = {"total": "90.00", "count": "90", "ends": "2027-05-31", "who": "ACME Ltd."}


@pytest.mark.parametrize(
    ("terms", "holds", "sentence"),
    [
        ({"field": "total", "test": "above", "value": "500.00"}, False, "“Total” is more than 500.00"),
        ({"field": "total", "test": "at_least", "value": "90.00"}, True, "“Total” is at least 90.00"),
        ({"field": "total", "test": "is", "other": "count"}, True, "“Total” is “Count”"),
        ({"field": "ends", "test": "below", "value": "2027-06-01"}, True, "“Ends” is before 1 Jun 2027"),
        ({"field": "who", "test": "is_not", "value": "Acme Limited"}, False, "“Who” is not Acme Limited"),
        ({"field": "who", "test": "mentions", "value": "acme"}, True, "“Who” mentions acme"),
        ({"field": "who", "test": "is_missing"}, False, "“Who” is missing"),
    ],
)
def test_what_a_condition_means(terms, holds, sentence):
    condition = Condition(**terms)
    condition.check(FIELDS)

    assert (condition.holds(FIELDS, ROW), condition.sentence(FIELDS)) == (holds, sentence)


def test_a_missing_value_settles_nothing():
    assert Condition(field="total", test="above", value="1.00").holds(FIELDS, {"total": None}) is None


@pytest.mark.parametrize(
    "terms",
    [
        {"field": "colour", "test": "is_given"},
        {"field": "who", "test": "above", "value": "A"},
        {"field": "total", "test": "above"},
        {"field": "total", "test": "above", "other": "ends"},
        {"field": "ends", "test": "above", "value": "1 June 2027"},
    ],
)
def test_a_condition_that_code_could_not_apply_is_refused(terms):
    with pytest.raises(ValueError, match=r"cannot be compared|must be about"):
        Condition(**terms).check(FIELDS)
