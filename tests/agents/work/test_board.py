from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.work import board
from tests import cast
from tests.agents.deliveries import approved, note
from tests.agents.post.scene import READS_MAIL
from tests.agents.tools.scene import invoice


def counts(agent=None):
    return {lane.key: lane.count for lane in board.lanes(agent, {}) if lane.count}


def test_each_piece_of_work_is_in_one_lane(new_hire, hire_dot, owner, browse):
    dot = hire_dot(**READS_MAIL, schedule="weekly")
    cast.give(new_hire, [invoice()], by=owner)
    approved(cast.give(dot, [note("1 of 2 nails")], by=owner), by=owner)
    cast.give(dot, [note("1 of 3 bolts")], by=owner)

    assert counts() == {"needs-you": 1, "waiting": 1, "planned": 1, "done": 1}
    assert counts(new_hire) == {"waiting": 1}
    page = browse(owner).get(f"/work/?agent={dot.pk}").text
    assert "Each Monday at 7" in page
    assert "invoice.txt" not in page
    assert "note.txt" not in browse(owner).get("/work/?lane=waiting&agent=nonsense").text


def test_more_work_and_agents_take_no_more_queries(job, owner, browse):
    client, taken = browse(owner), []
    for names in (["Ada"], ["Otto", "Nell", "Hugo"]):
        for name in names:
            agent = cast.hire(job.changed(name=name, schedule="daily", **READS_MAIL), by=owner)
            cast.give(agent, [invoice()], by=owner)
        with CaptureQueriesContext(connection) as queries:
            assert names[-1] in client.get("/work/").text
        taken.append(len(queries))
    assert taken[0] == taken[1]


def test_an_empty_board_offers_hiring_only_to_an_owner(owner, reviewer, browse):
    assert "Hire an agent" in browse(owner).get("/work/").text
    assert "Hire an agent" not in browse(reviewer).get("/work/").text
