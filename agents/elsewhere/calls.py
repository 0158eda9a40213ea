"""A tool call from an agent that runs elsewhere. It meets the same gate, and is never left hanging."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils.functional import cached_property

from agents.elsewhere import doubts, own_work, repeats
from agents.elsewhere.desk import ElsewhereDesk
from agents.elsewhere.steps import takes_whole_arguments
from agents.elsewhere.work import in_hand
from agents.extending.faults import fault_in_job
from agents.extending.middleware import looking_up_once
from agents.loop.exits import Exit
from agents.loop.turns import Ending, as_it_came, completed, most_turns, offers_at, proposal_for
from agents.models import Agent, JobVersion, Run, Work
from agents.tools.catalogue import TOOLS
from agents.tools.read_documents import ReadDocuments
from agents.tools.tool import Action, AnyTool, Lookup, Setting
from agents.work import actions, runs
from agents.work.calling import look_up, second_opinion, vetted
from agents.work.live_desk import final_version
from ledger.prepared import Select
from office.errors import RefusedError
from office.workers import uninterrupted
from probation.explanations import why
from probation.gate import Findings, Proposal, admit
from probation.locking import locked
from probation.models import UNSETTLED, Employee, Request, State
from probation.rules.gate import Kind, Reason

logger = logging.getLogger(__name__)

MOST_WAITING = 1000  # requests of one agent, so that a program in a loop cannot bury the inbox
MOST_NOTES = 20  # on one piece of work
MOST_BLOCKED = 100  # likewise, so that it cannot fill the ledger either


@Select
def _request(pk: UUID) -> QuerySet[Request]:
    return Request.objects.filter(pk=pk)


@dataclass
class Call:
    """Ends with `request` as it stands now, which may be an earlier one that this only repeated."""

    agent: Agent
    version: JobVersion  # the gate refuses any but the one at work
    name: str
    said: Mapping[str, Any]
    again: Request | None = None  # the same call, which it means to make once more

    request: Request = field(init=False)
    is_repeat: bool = field(init=False, default=False)

    @cached_property
    def taken(self) -> Run | None:
        return in_hand(self.agent)

    @cached_property
    def run(self) -> Run:
        """With no work in hand it is never stored: a day's own calls have no beginning or end."""
        if self.taken:
            return self.taken
        work = own_work.todays(self.agent)
        return Run(id=work.pk, work=work, version=self.version)

    @cached_property
    def desk(self) -> ElsewhereDesk:
        """Built only for a call that needs one."""
        return ElsewhereDesk.of(self.run)

    @cached_property
    def tool(self) -> AnyTool | None:
        return TOOLS[self.name] if self.name in self.version.job.tools else None

    @cached_property
    def setting(self) -> Setting:
        return Setting(self.version, self.run.work)

    @looking_up_once()
    def make(self) -> None:
        asked = self._proposal()
        proposal = self._with_facts(asked)
        effect = self.tool if isinstance(self.tool, Action) and self.tool.outside else None
        with uninterrupted():
            with locked(self.agent.pk) as employee:
                if earlier := self._earlier(asked):
                    self.request, self.is_repeat = final_version(earlier), True
                    return
                if not (limit := self._limit_met()):
                    self.request = self._admitted(employee, proposal)
                    # Proposed and begun in one commit, it waits for the disk only once before it runs.
                    has_begun = effect and self._may_run and actions.begin(effect, self.setting, self.request)
            if limit:
                raise RefusedError(limit)
            if effect and has_begun:
                actions.see_through(effect, self.setting, self.request)
        if self._may_run and not effect:
            self._carry_out(proposal.findings)
        self.request = _request.get(self.request.pk)
        if not self.taken:
            own_work.reflect(self.run.work, self.request)

    @property
    def _may_run(self) -> bool:
        return self.request.state == State.ALLOWED

    def _proposal(self) -> Proposal:
        if not (tool := self.tool):
            return as_it_came(self.name, self.said, f"Use “{self.name}”")
        if fault := fault_in_job(self.version.job):
            return as_it_came(self.name, self.said, tool.label, fault)
        if takes_whole_arguments(tool):
            return completed(tool, self.said, tool.Input.model_validate)
        return proposal_for(self.desk, self.name, self.said, offers_at(self.desk))

    def _with_facts(self, proposal: Proposal) -> Proposal:
        run, opinion = self.run, None
        if self.taken and self.tool and not self.desk.has_unread:
            opinion = second_opinion(run.work, self.tool)
            if opinion and opinion.is_coming:
                raise RefusedError(f"{opinion.sentence} Nothing was done. Make this call again shortly.")
        proposal, _ = vetted(proposal, self.tool, self.setting, opinion)
        if proposal.findings.caution or not isinstance(self.tool, Action):
            return proposal
        if self.taken:
            doubt = doubts.about_work_in_hand(self.desk, run.work)
        else:
            doubt = doubts.about_earlier_work(self.agent)
        return replace(proposal, findings=replace(proposal.findings, not_covered=doubt))

    def _earlier(self, proposal: Proposal) -> Request | None:
        if not (tool := self.tool) or self.version.pk != self.agent.working_id:
            return None
        if proposal.findings.invalid:
            # A step that code fills in is no longer offered once it is done, so no arguments can match.
            done = self._made_here().filter(tool=self.name, state=State.DONE)
            return None if self.said or takes_whole_arguments(tool) else done.order_by("made_at").last()
        if self.again and self.again.reason != Reason.HARMLESS and (later := repeats.following(self.again)):
            return later
        earlier = repeats.earlier(proposal, tool, self.setting)
        if earlier and self.again and (final := final_version(earlier)) == final_version(self.again):
            return earlier if final.state in (*UNSETTLED, State.UNKNOWN) else None
        return earlier

    def _limit_met(self) -> str:
        if self.taken and self.name != ReadDocuments.name:
            made = self._made_here().filter(key__startswith=str(self.run.pk))
            if (turns := made.exclude(tool=ReadDocuments.name).count()) >= most_turns(self.desk):
                runs.hand_back(self.run, Ending(Exit.OUT_OF_TURNS, f"The limit is {turns}."))
                return f"This work has had the {turns} steps that it may, and has gone back to a person."
        kind = self.tool and self.tool.kind_in(self.version.job)
        if kind is Kind.NOTE and self._made_here().filter(tool=self.name).count() >= MOST_NOTES:
            return f"You have left {MOST_NOTES} notes here, which is the most."
        return ""

    def _admitted(self, employee: Employee, proposal: Proposal) -> Request:
        """Only the gate knows whether a call is stopped or waits. Raising takes back one that is too many."""
        request = Request(
            employee=employee,
            fingerprint=self.version.fingerprint,
            work=self.run.work_id,
            key=f"{self.run.pk} {uuid4()}",
            task="agents.attend",
        )
        admit(request, proposal)
        if request.state == State.BLOCKED and _blocked_in(self.run.work) > MOST_BLOCKED:
            raise RefusedError(
                f"The gate has stopped {MOST_BLOCKED} of your calls here, and this is another. {why(request)}"
            )
        if request.state == State.WAITING and _waiting_for(self.agent) > MOST_WAITING:
            raise RefusedError(
                f"{MOST_WAITING:,} of your requests are waiting for a person. Ask for no more until then."
            )
        return request

    def _made_here(self) -> QuerySet[Request]:
        return Request.objects.filter(work=self.run.work_id)

    def _carry_out(self, findings: Findings) -> None:
        if isinstance(self.tool, Lookup):
            try:
                look_up(self.request, findings, partial(self.desk.look_up, self.tool, self.request))
            except Exception:
                logger.exception("Request %s was cut short.", self.request.pk)
        else:
            actions.carry_out(self.request)


def _blocked_in(work: Work) -> int:
    return Request.objects.filter(work=work.pk, state=State.BLOCKED).count()


def _waiting_for(agent: Agent) -> int:
    """By way of its work, so that no request is read that has ended."""
    return Request.objects.filter(work__in=agent.work.values("pk"), state=State.WAITING).count()


def call(agent: Agent, version: JobVersion, name: str, said: Mapping[str, Any]) -> Call:
    made = Call(agent, version, name, said)
    made.make()
    return made


def call_again(agent: Agent, version: JobVersion, request: Request) -> Call:
    """The same call on purpose. It meets the gate afresh, and each request can be followed only once."""
    if request.erased or not takes_whole_arguments(TOOLS[request.tool]):
        raise RefusedError("That call cannot be made again in this way. Call the tool itself.")
    made = Call(agent, version, request.tool, request.arguments, again=request)
    made.make()
    return made
