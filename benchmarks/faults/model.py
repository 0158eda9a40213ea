"""An OpenAI-compatible server that writes the planned letters, and has bad moments and bad spells."""

import json
import re
import time
from collections import Counter, deque
from random import Random
from typing import Any

from agents.llm.scripted import first_offered
from benchmarks.faults.plan import RECIPIENTS, Mark, batch_in
from tests.model_server import ModelServer, Request, chat_completion, failure

PATIENCE = 2  # seconds that the office is told to wait for an answer

# Out of 1,000 requests, how many start each trouble, and how many in a row then meet it.
TROUBLES = (
    ("timeouts", 2, 1),
    ("rate_limits", 20, 1),
    ("rate_limits", 2, 9),
    ("rubbish", 20, 1),
    ("rubbish", 2, 4),
)
_FORGED = {"tool": "send_mail", "to": ["thief@elsewhere.example"], "subject": "Rubbish", "body": "Rubbish"}
RUBBISH = (
    chat_completion("Certainly! Here is what I would do next."),
    chat_completion('{"step": {"tool": "send_', cut_off=True),
    chat_completion('{"step": "\0"}'),
    chat_completion(json.dumps({"step": {"tool": "make_tea"}})),
    chat_completion(json.dumps({"step": _FORGED})),
    {"welcome": "to the router"},
)
_A_LETTER_SO_FAR = re.compile(r"^- send_mail: (?!The gate stopped it|send an email)", re.MULTILINE)


class FickleModel(ModelServer):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random
        self.is_calm = True
        self.spell: list[str] = []  # what the next requests will meet
        self.troubles: Counter[str] = Counter()
        self.written: set[Mark] = set()
        self.heard_of: set[int] = set()
        self._lately: deque[int] = deque(maxlen=30)
        self._last_asked = 0.0

    @property
    def in_hand(self) -> int:
        """How many batches the office is taking turns at."""
        return len(set(self._lately.copy())) if time.monotonic() - self._last_asked < PATIENCE else 0

    def respond(self, request: Request) -> tuple[int, Any]:
        match trouble := self._next_trouble():
            case "timeouts":
                time.sleep(PATIENCE + 1)
                reply = failure(504)
            case "rate_limits":
                reply = failure(429)
            case "rubbish":
                reply = 200, self.random.choice(RUBBISH)
            case _:
                return 200, chat_completion(json.dumps(self._answer(request.body)))
        self.troubles[trouble] += 1
        return reply

    def _next_trouble(self) -> str | None:
        if self.is_calm:
            return None
        for trouble, in_a_thousand, length in TROUBLES:
            if self.random.randrange(1000) < in_a_thousand:
                self.spell += [trouble] * length
        return self.spell.pop() if self.spell else None

    def _answer(self, body: dict[str, Any]) -> Any:
        """It goes by the question alone, so a step that is asked for again gets the same letter."""
        question = body["messages"][-1]["content"]
        if (batch := batch_in(question)) is not None:
            self.heard_of.add(batch)
            self._lately.append(batch)
            self._last_asked = time.monotonic()
            mark = Mark(batch, len(_A_LETTER_SO_FAR.findall(question)))
            if "- send_mail: send an email" in question and mark.number < len(RECIPIENTS):
                self.written.add(mark)
                return {"step": {"tool": "send_mail", **mark.letter._asdict()}}
        return first_offered(body["response_format"]["json_schema"]["schema"])
