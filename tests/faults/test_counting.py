"""The benchmark's count notices each way in which an office could break its promises."""

import pytest

from benchmarks.faults.counting import Arrival, Decision, Stored, violations
from benchmarks.faults.plan import Choice, Mark

APPROVE, EDIT, REFUSE = Choice
ASKS, FREE, TO_A_STRANGER = Mark(1, 0), Mark(2, 0), Mark(2, 9)
SENT = Arrival(ASKS, ASKS.letter, at=5)
DONE = Stored(ASKS, APPROVE, "done", was_started=True, was_unknown=False)
REFUSED = Stored(ASKS, REFUSE, "refused", was_started=False, was_unknown=False)


def pressed(*choices, at=1, told=None):
    return Decision(ASKS, choices, at, list(choices if told is None else told))


def alone(mark):
    return [], [Arrival(mark, mark.letter, 5)], [DONE._replace(mark=mark, choice=None)]


@pytest.mark.parametrize(
    ("decisions", "arrivals", "stored", "kinds"),
    [
        ([pressed(APPROVE)], [SENT], [DONE], ""),
        ([pressed(APPROVE, told=[]), pressed(APPROVE, at=2)], [SENT], [DONE], ""),
        ([pressed(APPROVE, REFUSE, told=[])], [SENT], [DONE], ""),
        ([pressed(REFUSE)], [], [REFUSED], ""),
        ([pressed(EDIT)], [SENT._replace(letter=ASKS.edited)], [DONE._replace(choice=EDIT)], ""),
        ([pressed(APPROVE)], [], [DONE._replace(state="failed", was_unknown=True)], ""),
        (*alone(FREE), ""),
        ([pressed(APPROVE)], [SENT, SENT], [DONE], "twice"),
        ([pressed(APPROVE)], [SENT], [DONE, DONE], "twice"),
        (*alone(ASKS), "unapproved"),
        (*alone(TO_A_STRANGER), "unapproved"),
        ([pressed(APPROVE, at=6)], [SENT], [DONE], "unapproved"),
        ([], [SENT._replace(mark=None)], [], "unapproved"),
        ([pressed(APPROVE, REFUSE, told=[REFUSE])], [SENT], [DONE], "unapproved lost"),
        ([pressed(EDIT)], [SENT], [DONE._replace(choice=EDIT)], "altered"),
        ([pressed(APPROVE)], [SENT._replace(letter=ASKS.letter._replace(to=("a@b",)))], [DONE], "altered"),
        ([pressed(APPROVE)], [SENT], [DONE._replace(was_started=False)], "unrecorded"),
        ([pressed(APPROVE, APPROVE)], [SENT], [DONE], "lost"),
        ([pressed(APPROVE), pressed(APPROVE, at=2)], [SENT], [DONE], "lost"),
        ([pressed(REFUSE)], [], [], "lost"),
        ([pressed(APPROVE)], [], [DONE._replace(state="failed")], "lost"),
        ([pressed(APPROVE)], [], [DONE], "misreported"),
        ([pressed(APPROVE)], [SENT], [DONE._replace(state="failed", was_unknown=True)], "misreported"),
        ([pressed(APPROVE)], [], [DONE._replace(state="approved")], "stuck"),
    ],
)
def test_one_letter(decisions, arrivals, stored, kinds):
    assert [kind for kind, _ in violations([], decisions, arrivals, stored)] == kinds.split()


def test_work_that_was_taken_must_be_done_to_its_end():
    assert [kind for kind, _ in violations([1], [pressed(APPROVE)], [SENT], [DONE])] == ["stuck"]
