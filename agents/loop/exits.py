"""The named ways out of the loop."""

from enum import StrEnum


class Exit(StrEnum):
    ANSWERED = "answered"
    WAITING = "waiting"
    OUT_OF_TURNS = "out_of_turns"
    OUT_OF_BUDGET = "out_of_budget"
    STOPPED_SHORT = "stopped_short"
    UNREACHABLE = "unreachable"
    OUT_OF_TIME = "out_of_time"
    HOOKED = "hooked"
    GAVE_UP = "gave_up"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def explanation(self) -> str:
        return _WORDS[self][1]


class OutError(Exception):
    """Leaves the loop from wherever a limit is met."""

    def __init__(self, exit: Exit, detail: str = "") -> None:
        super().__init__(detail)
        self.exit, self.detail = exit, detail


_WORDS = {
    Exit.ANSWERED: ("Answered", "It did all that the work needed."),
    Exit.WAITING: ("Waiting for a person", "It can go no further until someone has looked."),
    Exit.OUT_OF_TURNS: ("Out of turns", "It took as many steps as its job file allows, without finishing."),
    Exit.OUT_OF_BUDGET: (
        "Out of budget",
        "Asking the model again could have cost more than a budget allows.",
    ),
    Exit.STOPPED_SHORT: (
        "The model stopped short",
        "The model gave no whole, usable answer, so none was used.",
    ),
    Exit.UNREACHABLE: ("The model was unreachable", "The model did not answer. Nothing has been lost."),
    Exit.OUT_OF_TIME: ("Out of time", "It worked for as long as its job file allows, without finishing."),
    Exit.HOOKED: (
        "Stopped by a hook",
        "It could not finish without a step that a hook would not let it take.",
    ),
    Exit.GAVE_UP: ("It gave up", "It runs elsewhere, and handed the work back unfinished."),
}
