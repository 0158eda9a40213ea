import tomllib
from collections import Counter
from pathlib import Path

from agents.llm.scripted import Scripted
from agents.skills.orders import SKILL
from tests.agents.skills.orders.shop import brief, mail, told

POST = tomllib.loads(Path(__file__).with_name("post.toml").read_text(encoding="utf-8"))


def outcome(reading, answer):
    lines = ["?" if line.startswith("?") else line for line in told(reading).split("; ") if line]
    got = ["person"] if reading.left_out and reading.unsure else lines
    if got == answer:
        return "right"
    is_caught = got == ["person"] or ("?" in got and len(got) >= len(answer) and set(got) <= {"?", *answer})
    return "asked needlessly" if is_caught else "wrong"


def test_a_varied_post_has_nothing_wrong_without_a_flag():
    outcomes = Counter()
    for shop, emails in POST["mail"].items():
        for subject, body, answer in emails:
            reading = SKILL.read(mail(body, subject), brief(POST["prices"][shop]), Scripted())
            outcomes[outcome(reading, answer)] += 1
    assert outcomes["right"] >= 31
    assert outcomes["wrong"] == 0
