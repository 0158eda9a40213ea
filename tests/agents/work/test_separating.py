import io
import zipfile

import pytest

from agents.samples.mailbox import SampleFile
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY, note
from tests.agents.post.scene import ANSWERS, delivery

EMAILS = [delivery(n, sender=f"{n}@oakyard.example") for n in range(3)]


def zipped():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, email in enumerate(EMAILS):
            archive.writestr(f"{number}.eml", email.data)
    return [SampleFile("mail.zip", packed.getvalue())]


def senders(agent):
    return sorted([item.sender[:1] for item in work.items.all()] for work in agent.work.all())


@pytest.mark.parametrize("given", [EMAILS, zipped()])
def test_an_agent_that_replies_gets_each_email_alone(hire_dot, owner, given):
    dot = hire_dot(**ANSWERS, fields=(*FIELDS, REPLY))
    cast.give(dot, given, note="Be brief.", by=owner)
    assert senders(dot) == [["0"], ["1"], ["2"]]
    assert {work.note for work in dot.work.all()} == {"Be brief."}


def test_other_files_stay_together(hire_dot, owner):
    dot = hire_dot(**ANSWERS, fields=(*FIELDS, REPLY))
    cast.give(dot, [note("1 of 2 nails"), EMAILS[0], note("1 of 3 bolts")], by=owner)
    assert senders(dot) == [["", ""], ["0"]]


def test_any_other_agent_gets_them_together(hire_dot, owner):
    dot = hire_dot()
    cast.give(dot, zipped(), by=owner)
    assert senders(dot) == [["0", "1", "2"]]
