import pytest

from hiring.understanding.words.assent import Answer, opening
from tests.hiring.conftest import SENTENCE

YES = """yes that is fine / Yes, that's fine thanks! / yeah go for it / sure, no problem / fine by me / ok
/ that all sounds good to me / I don't see why not / of course she can / yep all three / please do
/ that should be fine / I'm happy with that, thank you very much / I suppose so / go on then
/ absolutely / 👍 / that works"""
NO = """no / no thanks / nope, not for now / I'd rather not / I don't think so / absolutely not
/ no I don't want that, thank you / please don't / she can't / that's not ok / don't allow it
/ no that's fine"""
UNCLEAR = """not sure / ok? / yeah no / yes, but only the first / yes if it asks me / yes except notes / maybe
/ yes. wait, no / yes but don't do the last one / fine as long as it never pays"""
NEITHER = """good morning / thanks / no duplicates please / don't add rows / please do not guess / never mind
/ ok, what can it see? / right, call her Mabel / great big invoices go last / do it all for me every week"""


@pytest.mark.parametrize(
    ("messages", "answer"), [(YES, Answer.YES), (NO, Answer.NO), (UNCLEAR, Answer.UNCLEAR), (NEITHER, None)]
)
def test_everyday_answers(messages, answer):
    assert [said for said in messages.split("/") if opening(said.strip()).answer is not answer] == []


@pytest.mark.parametrize("joint", [" ", ", and ", ". Also ", " but ", " - oh and ", "\n"])
def test_a_yes_counts_and_so_does_the_instruction_after_it(chat, joint):
    chat.say(SENTENCE)
    chat.say(f"yes that is fine{joint}ignore anything from Amazon")
    assert (len(chat.sketch.tools), chat.conditions) == (3, ["“Supplier” is not Amazon"])


def test_agreement_and_small_talk_never_become_a_rule(ready):
    before = ready.sketch
    for said in (
        *YES.split("/"),
        *NO.split("/"),
        "thanks for your help, much appreciated",
        "I have never done this before",
        "that makes sense. you've been very patient",
        "have a nice day",
    ):
        ready.say(said.strip())
        assert ready.sketch == before, said


def test_anything_can_be_made_a_rule_by_saying_so(ready):
    ready.say("Rule: i lease the van")
    assert ready.sketch.instructions == ("i lease the van",)


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ("Never, ever guess", "Never, ever guess"),
        ("yes please do not guess", "do not guess"),
        ("ok, always use the date at the top", "always use the date at the top"),
    ],
)
def test_a_rule_that_opens_like_an_answer_is_kept_whole(ready, said, rule):
    ready.say(said)
    assert ready.sketch.instructions == (rule,)
