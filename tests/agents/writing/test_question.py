import pytest

from agents.jobs.voice import Voice
from agents.writing.material import Material
from agents.writing.question import prompt_for


@pytest.mark.parametrize("sign", ["£", "$", ""])
@pytest.mark.parametrize("signed", ["Hartley & Finch", ""])
def test_the_examples_have_no_currency_that_the_facts_lack(sign, signed):
    prompt = prompt_for(Material((f"The total is {sign}12.00.",), signed=signed), Voice())

    assert set(str(prompt.examples)) & set("£$€") == set(sign)
