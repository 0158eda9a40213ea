from agents.jobs.job_file import JobFile
from agents.samples.mailbox import SampleFile
from agents.skills.orders import SKILL
from agents.work.references import give_reference
from tests import cast


def test_an_email_becomes_priced_rows_and_a_reply_that_says_no(job, owner):
    role = {"skill": "orders", "fields": SKILL.fields, "priorities": ("total",)}
    agent = cast.hire(JobFile(**dict(job) | role), by=owner)
    give_reference(agent, SKILL.needs[0], SKILL.sample_for(SKILL.needs[0]), by=owner)
    work = cast.give(cast.clear(agent), [SampleFile(*SKILL.samples("work")[0])], by=owner)
    rows = [item.reading.values for item in work.items.order_by("line")]
    assert [(row["item"], row["total"]) for row in rows] == [
        ("Cheese board", "117.00"),
        ("Beeswax polish", "15.90"),
        ("rocking chairs", None),
    ]
    assert "The total is £132.90. We do not stock rocking chairs." in rows[0]["reply"]
