import pytest

from agents.fields import Field, FieldType
from agents.lists.stated import Stated
from agents.models import Row
from tests.agents import quarter


@pytest.mark.parametrize("name", ["supplier", "2025", 'the "café"'])
@pytest.mark.parametrize("value", ["Zoë & Co", "null", "12", None])
def test_a_query_reads_what_python_does(ivy, owner, name, value):
    quarter.approve(quarter.do(ivy, [quarter.bill("A-101")], by=owner), by=owner)
    Row.objects.update(values={"other": "x", name: value})

    stated = Stated(Field(name=name, label="Name", type=FieldType.NAME))
    assert Row.objects.values_list(stated, flat=True).get() == value
