"""A real SMTP server. It notes all that it takes, and can hold a message so that a blow lands mid-send."""

import asyncio
import threading
import time
from email import message_from_bytes, policy
from random import Random

from aiosmtpd.smtp import SMTP, Envelope, Session

from benchmarks.faults.counting import Arrival
from benchmarks.faults.plan import Letter, Mark

HOLD = 0.5  # seconds


class Sink:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.arrivals: list[Arrival] = []
        self._catcher: threading.Event | None = None

    def has(self, mark: Mark | None) -> bool:
        return any(arrival.mark == mark for arrival in self.arrivals)

    def catch_one(self) -> None:
        """Return while the next message is being held, or soon if none comes."""
        catcher = self._catcher = threading.Event()
        catcher.wait(timeout=2)

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        if envelope.rcpt_tos == [envelope.mail_from]:  # the office's own alert to its owner, and no agent's
            return "250 OK"
        # A sender that dies during a hold cancels this, before the message is taken or after.
        before = after = 0.0
        if catcher := self._catcher:
            self._catcher = None
            before, after = self.random.sample([HOLD, 0.0], 2)
            catcher.set()
        await asyncio.sleep(before)
        message = message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default)
        letter = Letter(tuple(envelope.rcpt_tos), str(message["Subject"]), message.get_content().rstrip())
        self.arrivals.append(Arrival(Mark.within(letter.subject), letter, time.monotonic()))
        await asyncio.sleep(after)
        return "250 OK"
