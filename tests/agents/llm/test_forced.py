from typing import Literal

import pytest
from pydantic import create_model

from agents.llm.local.forced import OpenError, forced_answer

READ = create_model("Read", tool=(Literal["read"], ...))
WRITE = create_model("Write", tool=(Literal["write"], ...), words=(str, ...))
MAYBE = create_model("Maybe", tool=(Literal["read"], ...), twice=(Literal[True], False))


def schema(step):
    return create_model("Next", step=(step, ...)).model_json_schema()


def test_a_lone_step_with_nothing_to_fill_in_is_forced():
    assert forced_answer(schema(READ)) == {"step": {"tool": "read"}}


@pytest.mark.parametrize("step", [WRITE, MAYBE, READ | WRITE, Literal["read", "write"], bool])
def test_any_choice_is_left_to_the_model(step):
    with pytest.raises(OpenError):
        forced_answer(schema(step))
