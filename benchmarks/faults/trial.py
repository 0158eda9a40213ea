"""One office at work while blows fall on it, and the count afterwards."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from random import Random

from aiosmtpd.controller import Controller
from django.conf import settings
from django.db import connection

from benchmarks._services import LOOPBACK, free_port
from benchmarks.faults import counting, plan, records, staff
from benchmarks.faults.browser import Browser
from benchmarks.faults.model import FickleModel
from benchmarks.faults.person import Person
from benchmarks.faults.processes import Program
from benchmarks.faults.sink import Sink
from ledger.sealing import last_checkpoint
from tests import cast

PATIENCE = 90  # seconds with no progress, after which the office counts as stuck
LAST_OUTAGE = timedelta(hours=2)  # by the office's clock, so that no lease or retry is left to wait for

Blow = Callable[[], None]


class StuckError(Exception):
    pass


@dataclass
class Trial:
    folder: Path
    random: Random
    model: FickleModel
    sink: Sink
    person: Person
    programs: list[Program]
    persons_day: Future[None] = field(default_factory=Future)
    blows: Counter[str] = field(default_factory=Counter)
    violations: list[tuple[str, str]] = field(default_factory=list)

    def endure(self, actions: int, blows: Sequence[Blow]) -> None:
        """The blows are spread over the actions. Work keeps coming until there has been enough of both."""
        try:
            self.model.is_calm = False
            for number, blow in enumerate(blows, 1):
                self._await_letters(max(actions * number // (len(blows) + 2), len(self.model.written) + 5))
                time.sleep(self.random.random() / 5)
                blow()
                if number % 10 == 0:
                    tell(f"{number} of {len(blows)} blows, and {len(self.model.written):,} actions")
            batches = actions / len(plan.RECIPIENTS)
            while (given := len(self.person.given)) < batches:
                self.await_("take more work", lambda: len(self.person.given) > given)
            self._come_to_rest()
        except StuckError as error:
            self.violations.append(("stuck", str(error)))

    def kill(self, program: Program, *, mid_send: bool) -> None:
        if mid_send:
            self.sink.catch_one()
        program.restart()
        self.blows["kills"] += 1

    def await_recovery(self, blow: str) -> None:
        """New work must go right through, and be sealed, before a kill can hide a process that hangs."""
        self.model.is_calm = True
        connection.close()
        batch, sealed = max(self.person.given), last_checkpoint()
        self.await_(
            f"send mail after {blow}",
            lambda: any(each.mark and each.mark.batch > batch for each in self.sink.arrivals[-100:]),
        )
        self.await_(f"seal the ledger after {blow}", lambda: last_checkpoint() != sealed)
        self.model.is_calm = False

    def await_(self, what: str, has_happened: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not has_happened():
            if self.persons_day.done():
                self.persons_day.result()
            if time.monotonic() > deadline:
                raise StuckError(f"The office did not {what} within {PATIENCE} seconds.")
            for program in self.programs:
                if not program.process.is_alive():
                    if not program.has_declined_to_start():
                        self.violations.append(("crashed", f"A process ended by itself. See {program.log}"))
                    program.restart()  # as any supervisor would
            time.sleep(0.1)

    def count(self) -> dict[str, int]:
        connection.close()
        stored, decisions = list(records.actions()), self.person.decisions
        self.violations += counting.violations(self.person.given, decisions, self.sink.arrivals, stored)
        self.violations += [("stuck", each) for each in (*records.unfinished(), *records.given_up())]
        pack, log = str(self.folder / "pack.zip"), self.folder / "pack.log"
        for arguments in (("export", "--out", pack), ("verify", pack)):
            if not Program(arguments, log, LAST_OUTAGE).succeeds():
                self.violations.append(("unverified", log.read_text()))
        return {
            "actions": len(stored),
            "actions_on_a_freedom": sum(action.choice is None for action in stored),
            "sent": len(self.sink.arrivals),
            "outcomes_unknown": sum(action.was_unknown for action in stored),
            "decisions_acknowledged": sum(bool(each.acknowledged) for each in decisions),
            "decisions_unanswered": sum(not each.acknowledged for each in decisions),
            "work_tried_again_by_hand": self.person.tried_again,
            **{f"model_{trouble}": times for trouble, times in sorted(self.model.troubles.items())},
            **self.blows,
        }

    def _await_letters(self, letters: int) -> None:
        while (written := len(self.model.written)) < letters:
            self.await_("ask for another letter", lambda: len(self.model.written) > written)

    def _come_to_rest(self) -> None:
        self.person.has_more_work, self.model.is_calm = False, True
        for program in self.programs:
            program.kill()
        for program in self.programs:
            program.clock_ahead = LAST_OUTAGE
            program.start()
        while left := len(records.unfinished()):
            self.await_("finish its work", lambda: len(records.unfinished()) != left)


@contextmanager
def office_at_work(
    folder: Path, seed: int, servers: int, others: Sequence[tuple[str, ...]]
) -> Iterator[Trial]:
    """`others` are the commands that run beside the servers. Every process has gone when the block ends."""
    ports = [free_port() for _ in range(servers)]
    commands = [*(("serve", "--port", str(port)) for port in ports), *others]
    programs = [Program(command, folder / f"{n}-{command[0]}.log") for n, command in enumerate(commands)]
    with ExitStack() as stack:
        model, sink = stack.enter_context(FickleModel(Random(seed))), Sink(Random(seed))
        smtp = Controller(sink, LOOPBACK, free_port(), server_hostname="sink.example")
        smtp.start()
        stack.callback(smtp.stop)
        owner, agents = staff.employ(model, smtp.port)
        sink.arrivals.clear()
        model.written.clear()
        tell(f"{len(agents)} agents have passed their exams in {settings.STAFFROOM_HOME}")

        for program in programs:
            program.start()
            stack.callback(program.kill)
        person = Person(Browser(ports), agents, model, sink)
        trial = Trial(folder, Random(seed), model, sink, person, programs)
        trial.await_("let its owner sign in", lambda: person.sign_in(owner.email, cast.PASSWORD))
        trial.persons_day = stack.enter_context(ThreadPoolExecutor(1)).submit(person.work)
        stack.callback(person.going_home.set)
        yield trial


def tell(news: str) -> None:
    print(f"  {time.strftime('%X')} {news}", file=sys.stderr, flush=True)
