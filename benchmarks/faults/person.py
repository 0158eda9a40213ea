"""The owner at a browser: giving work, deciding requests, and seeing to whatever comes back."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from uuid import UUID

from benchmarks.faults import plan
from benchmarks.faults.browser import Browser, NoAnswerError, Page
from benchmarks.faults.counting import Decision
from benchmarks.faults.model import FickleModel
from benchmarks.faults.plan import Choice, Mark
from benchmarks.faults.sink import Sink

INBOX = "/inbox/"  # where a decision that was taken leads on to. One that was not leads back to its own page.
MOST_UNOPENED = 4
MOST_IN_HAND = 12


class Person:
    def __init__(self, browser: Browser, agents: Sequence[UUID], model: FickleModel, sink: Sink) -> None:
        self.browser, self.agents, self.model, self.sink = browser, agents, model, sink
        self.has_more_work = True
        self.given: list[int] = []
        self.decisions: list[Decision] = []
        self.tried_again = 0
        self.going_home = threading.Event()
        self._batches = count(1)

    def sign_in(self, email: str, password: str) -> bool:
        with suppress(NoAnswerError):
            page = self.browser.open("/sign-in/")
            return bool(self.browser.press(page, "Sign in", login=email, password=password))
        return False

    def work(self) -> None:
        with ThreadPoolExecutor(3) as tabs:
            while not self.going_home.wait(0.5):
                with suppress(NoAnswerError):
                    list(tabs.map(_do, self._chores(self.browser.open(INBOX))))

    def _chores(self, inbox: Page) -> list[Callable[[], None]]:
        boxes = {
            Mark.within(box.parent.text()): box.attrs["value"] for box in inbox.html.css("[name=ticked]")
        }
        chores: list[Callable[[], None]] = [self._give_work]
        if ticks := {mark: value for mark, value in boxes.items() if not mark.presses}:
            chores.append(partial(self._tick, inbox, ticks))
        for link in inbox.html.css("main li a[href^='/inbox/']"):
            if Mark.within(link.text()) not in ticks:
                chores.append(partial(self._see_to_request, link.attrs["href"]))
        for link in inbox.html.css("main li a[href^='/work/']"):
            if "by itself" not in link.parent.text():
                chores.append(partial(self._see_to_work, link.attrs["href"]))
        return chores

    def _give_work(self) -> None:
        """An upload that got no answer is not made again, so the office may have a batch more than these."""
        while self.has_more_work and self._has_room():
            batch = next(self._batches)
            page = self.browser.open(f"/agents/{self.agents[batch % plan.AGENTS]}/work/")
            upload = {"files": plan.invoice_for(batch)}
            if self.browser.press(page, "Give these", upload, note=plan.note_for(batch)):
                self.given.append(batch)

    def _has_room(self) -> bool:
        """Work that is waiting for a lease or a retry does not count, so the office is never left idle."""
        unopened = set(self.given) - self.model.heard_of
        return len(unopened) < MOST_UNOPENED and len(unopened) + self.model.in_hand < MOST_IN_HAND

    def _tick(self, inbox: Page, ticks: dict[Mark, str]) -> None:
        decisions = [self._decision(mark, (Choice.APPROVE,)) for mark in ticks]
        report = self.browser.press(inbox, "Approve those ticked", ticked=list(ticks.values()))
        if report and self.browser.open(report).heading.startswith(f"Approved {len(ticks)} of"):
            for decision in decisions:
                decision.acknowledged.append(Choice.APPROVE)

    def _see_to_request(self, path: str) -> None:
        page = self.browser.open(path)
        mark = Mark.within(page.heading)
        if page.button("Approve"):
            self._decide(page, mark)
        elif page.button("It did happen"):
            self.browser.press(page, "It did happen" if self.sink.has(mark) else "It did not happen")
        else:
            self.browser.press(page, "I have looked")

    def _decide(self, page: Page, mark: Mark) -> None:
        choices = mark.presses or (Choice.APPROVE,)
        presses = [self._ready_to_press(page, mark, choice) for choice in choices]
        decision = self._decision(mark, choices)

        def press(choice: Choice, button: Callable[[], str | None]) -> None:
            with suppress(NoAnswerError):
                if button() == INBOX:
                    decision.acknowledged.append(choice)

        with ThreadPoolExecutor() as fingers:
            list(fingers.map(press, choices, presses))

    def _ready_to_press(self, page: Page, mark: Mark, choice: Choice) -> Callable[[], str | None]:
        match choice:
            case Choice.APPROVE:
                return partial(self.browser.press, page, "Approve")
            case Choice.REFUSE:
                page = self.browser.open(f"{page.path}refuse/")
                return partial(self.browser.press, page, "Refuse it", reason="They know already.")
            case Choice.EDIT:
                page = self.browser.open(f"{page.path}edit/")
                return partial(self.browser.press, page, "Approve my version", **mark.edited._asdict())

    def _decision(self, mark: Mark, pressed: tuple[Choice, ...]) -> Decision:
        self.decisions.append(decision := Decision(mark, pressed, time.monotonic()))
        return decision

    def _see_to_work(self, path: str) -> None:
        page = self.browser.open(path)
        if self.browser.press(page, "Try again"):
            self.tried_again += 1
        else:
            self.browser.press(page, "Mark as dealt with")


def _do(chore: Callable[[], None]) -> None:
    with suppress(NoAnswerError):  # it is still in the inbox, if it still needs doing
        chore()
