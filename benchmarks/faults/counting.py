"""Setting what reached the mail server, and what the person was told, against what the office has stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.faults.plan import Choice, Letter, Mark, marks_of


class Arrival(NamedTuple):
    mark: Mark | None
    letter: Letter
    at: float


@dataclass
class Decision:
    """One moment's presses on one request, noted before they are sent."""

    mark: Mark
    pressed: tuple[Choice, ...]
    at: float
    acknowledged: list[Choice] = field(default_factory=list)


class Stored(NamedTuple):
    """One action as the office has it, followed through any edit."""

    mark: Mark
    choice: Choice | None
    state: str
    was_started: bool  # by the ledger
    was_unknown: bool


def violations(
    batches: Iterable[int],
    decisions: Sequence[Decision],
    arrivals: Sequence[Arrival],
    stored: Sequence[Stored],
) -> Iterator[tuple[str, str]]:
    """Each one's kind, and a sentence about it. `batches` are those that the office said it had taken."""
    decided = defaultdict(list)
    for decision in decisions:
        decided[decision.mark].append(decision)
    actions = {action.mark: action for action in stored}
    sent = Counter(arrival.mark for arrival in arrivals)

    for counted, how in ((sent, "sent"), (Counter(action.mark for action in stored), "asked for")):
        yield from (
            ("twice", f"{mark} was {how} {n} times.") for mark, n in counted.items() if mark and n > 1
        )
    for arrival in arrivals:
        yield from _of_arrival(arrival, decided[arrival.mark], actions)
    for mark, each in decided.items():
        yield from _of_decisions(each, actions.get(mark))
    for action in stored:
        yield from _of_action(action, has_arrived=action.mark in sent)
    for batch in batches:
        if missing := [mark for mark in marks_of(batch) if mark not in actions]:
            yield "stuck", f"Batch {batch} got no further than {missing[0]}."


def _of_arrival(
    arrival: Arrival, decisions: Sequence[Decision], actions: Mapping[Mark, Stored]
) -> Iterator[tuple[str, str]]:
    if not (mark := arrival.mark):
        yield "unapproved", f"“{arrival.letter.subject}” is no letter of the plan."
        return
    # A press that got no answer may still have been taken. An answer settles which one was.
    earlier = [decision for decision in decisions if decision.at < arrival.at]
    choices = {choice for each in earlier for choice in each.acknowledged}
    choices = choices or {choice for each in earlier for choice in each.pressed}
    if not (choices - {Choice.REFUSE} if choices else mark.may_go_unasked):
        yield "unapproved", f"{mark} was sent with nobody’s approval."
    if arrival.letter != (mark.edited if Choice.EDIT in choices else mark.letter):
        yield "altered", f"{mark} arrived as {arrival.letter}."
    if not (mark in actions and actions[mark].was_started):
        yield "unrecorded", f"{mark} was sent with no entry for its start."


def _of_decisions(decisions: Sequence[Decision], action: Stored | None) -> Iterator[tuple[str, str]]:
    for decision in decisions:
        if decision.acknowledged and decision is not decisions[-1]:
            yield "lost", f"{decision.mark} was put to the person again."
        elif decision.acknowledged and decision.acknowledged != [action and action.choice]:
            yield "lost", f"{decision.mark} was acknowledged as {decision.acknowledged}, but is {action}."


def _of_action(action: Stored, *, has_arrived: bool) -> Iterator[tuple[str, str]]:
    if action.state not in ("done", "refused", "failed"):
        yield "stuck", f"{action.mark} ended as {action.state}."
    elif has_arrived != (action.state == "done"):
        yield (
            "misreported",
            f"{action.mark} is {action.state}, and it did{'' if has_arrived else ' not'} arrive.",
        )
    elif action.state == "failed" and not action.was_unknown:
        yield "lost", f"{action.mark} failed, though the mail server would have taken it."
