from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from agents.jobs.conditions import Condition
from agents.jobs.job_file import Budget
from agents.llm.scripted import Scripted
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS
from hiring.drafts.sketch import LINES, Patch, Sketch
from hiring.drafts.starting import blank
from hiring.understanding.adviser import Adviser
from hiring.understanding.meaning import Situation
from hiring.understanding.message import understand
from office.errors import RefusedError

FIELDS = SKILLS["invoices"].fields

words = st.text(min_size=1, max_size=30).map(lambda text: f"a{text}z")
tools = st.lists(st.sampled_from(list(TOOLS)), unique=True, max_size=4).map(tuple)
lines = {
    "name": words,
    "job": words,
    "priorities": st.lists(st.sampled_from([f.name for f in FIELDS]), min_size=1, max_size=5, unique=True),
    "instructions": st.lists(words, max_size=4),
    "list_name": words,
    "reads": words,
    "schedule": st.sampled_from(["daily", "weekly"]),
    "reports_to": st.lists(words, max_size=2),
    "budget": st.builds(Budget, dollars=st.decimals(0, 1000, places=2), turns=st.integers(1, 100)),
    "model": st.uuids(),
    "signer": st.uuids(),
}
sketches = st.fixed_dictionaries({**lines, "tools": tools}).map(
    lambda said: Sketch(fields=FIELDS, skill="invoices", **said)
)
patches = st.fixed_dictionaries({}, optional={**lines, "propose": tools, "confirm": tools, "withdraw": tools})


def written(sketch, line):
    return sketch.model_dump_json(include={line}).encode()


@seed(1)
@settings(database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(sketches, patches)
def test_a_patch_changes_what_it_mentions_and_leaves_the_rest_byte_for_byte(before, said):
    patch = Patch(**said)
    after = Sketch.model_validate_json(patch.applied_to(before).model_dump_json())
    for line in LINES:
        if line in said:
            assert getattr(after, line) == getattr(patch, line)
        elif line != "tools" or not (patch.confirm or patch.withdraw):
            assert written(after, line) == written(before, line)
    assert set(after.tools) == {*before.tools, *patch.confirm} - set(patch.withdraw)


def among(fields):
    return st.lists(st.sampled_from([field.name for field in fields]), unique=True, max_size=3)


@seed(3)
@settings(database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(sketches, among(FIELDS), among(FIELDS), among(FIELDS), words)
def test_a_patch_to_some_fields_leaves_all_else_byte_for_byte(before, renamed, dropped, required, label):
    before = before.changed(only=[Condition(field=name, test="is_given") for name in required])
    put = [field.model_copy(update={"label": label}) for field in FIELDS if field.name in renamed]
    after = Patch(put=put, drop=dropped).applied_to(before)

    assert [field.name for field in after.fields] == [f.name for f in FIELDS if f.name not in dropped]
    for field in after.fields:
        assert field in (put if field.name in renamed else FIELDS)
    assert [condition.field for condition in after.only] == [name for name in required if name not in dropped]
    if still := tuple(name for name in before.priorities if name not in dropped):
        assert after.priorities == still
    for line in set(LINES) - {"fields", "only", "priorities"}:
        assert written(after, line) == written(before, line)


PHRASES = [
    *("yes", "allow", "grant", "never", "don't", "email me", "pay them", "delete rows", "publish it", "and"),
    *(
        "list my invoices",
        "answer complaints",
        "log timesheets",
        "only over",
        "drop",
        "minus",
        "also",
        "(",
        "the VAT",
        "the total",
        "matters most",
        "call it",
        "$5",
        "budget",
        "rule",
        "forget",
    ),
    *(
        "more than",
        "second",
        "sign",
        "not",
        "use",
        "?",
        ",",
        ";",
        ".",
        "\n",
        "- ",
        ":",
        '"',
        "actually",
        "İß",
    ),
]


def test_no_message_grants_a_tool_unless_it_answers_a_question_that_named_it(ready, owner):
    drafts = [ready.sketch.changed(proposed=("send_mail",)), blank(owner)]

    @seed(2)
    @settings(database=None, deadline=None, max_examples=300, suppress_health_check=[HealthCheck.too_slow])
    @given(st.sampled_from(drafts), st.lists(st.sampled_from(PHRASES), max_size=8).map(" ".join))
    def check(before, message):
        after = before
        for meaning in understand(message, Situation(before, owner, Adviser(Scripted))):
            after = meaning.patch.applied_to(after)
        assert set(after.tools) <= set(before.tools)

    check()


def test_a_patch_that_would_spoil_the_job_file_is_refused():
    sketch = Sketch(
        name="Ivy",
        job="Read.",
        priorities=("vat",),
        fields=FIELDS,
        list_name="Purchases",
        skill="invoices",
        model=uuid4(),
        signer=uuid4(),
    )
    for patch in (Patch(priorities=("colour",)), Patch(priorities=()), Patch(job="x" * 501)):
        with pytest.raises(RefusedError, match="does not fit"):
            patch.applied_to(sketch)
