from collections.abc import Iterator
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field

from agents.jobs.job_file import HandOff
from agents.lists.findings import Heap
from agents.loop.desk import Desk, Paper, document_label
from agents.models import Agent, Item, Work
from agents.post import fitting
from agents.post.machines import is_from_a_machine
from agents.teamwork.chains import MOST_HANDS, next_hands
from agents.teamwork.passing import pass_on
from agents.tools.tool import Action, Arguments, Offer, Output, Setting
from agents.work.separating import answers_mail
from office.wording import count
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

NOT_ITS_OWN = (Heap.NOT_ITS_WORK, Heap.LOOK_ALIKE, Heap.EVERYDAY, Heap.OWN_SALE)


class Passing(Arguments, frozen=True):
    name: Annotated[str, Field(title="To", max_length=100)]
    documents: Annotated[tuple[str, ...], Field(title="Documents", min_length=1)]
    colleague: Annotated[UUID, Field(title="Their staff number")]


class Passed(Output, frozen=True):
    documents: int

    @property
    def told(self) -> str:
        return f"Passed on {count(self.documents, 'document')}."


class PassOn(Action[Passing, Passed]):
    """The owner names the colleague, and code picks the documents. The model only decides to ask."""

    name = "hand_off"
    label = "Pass documents to a colleague"
    kind = Kind.CHANGE
    Input = Passing

    def offer(self, desk: Desk) -> Offer | None:
        if not (due := next(self._due(desk), None)):
            return None
        return Offer(f"pass {count(len(due.documents), 'document')} to {due.name}", owed=True)

    def prepare(self, choice: BaseModel, desk: Desk) -> Passing:
        return next(self._due(desk))

    def sentence(self, arguments: Passing) -> str:
        return f"Pass {count(len(arguments.documents), 'document')} to {arguments.name}"

    def inspect(self, arguments: Passing, setting: Setting) -> Findings:
        colleague = next_hands(setting.work, setting.version.job).filter(pk=arguments.colleague).first()
        if not colleague:
            return Findings(
                invalid="It may pass work only to a colleague that its job file names, who still works here "
                f"and has not had it before. At most {MOST_HANDS} agents handle one document."
            )
        items = _items(arguments, setting.work)
        if len(items) < len(arguments.documents):
            return Findings(invalid="Only this work’s documents can be passed on, once each.")
        if colleague.kept_from_mail and setting.work.mailboxes_behind.exists():
            return Findings(not_covered=f"This came from a mailbox, and {colleague.kept_from_mail}")
        if answers_mail(colleague.current.job) and any(map(is_from_a_machine, items)):
            return Findings(not_covered=f"A machine sent this, and {colleague} would answer it.")
        return Findings()

    def carry_out(self, arguments: Passing, setting: Setting, request: Request) -> Passed:
        items = _items(arguments, setting.work)
        pass_on(setting.work, items, Agent.objects.get(pk=arguments.colleague), request)
        return Passed(documents=len(items))

    def _due(self, desk: Desk) -> Iterator[Passing]:
        if not desk.job.passes_to or desk.has_unread:
            return
        colleagues = {colleague.pk: colleague for colleague in desk.records.colleagues}
        asked = {arguments["colleague"] for arguments in desk.dealt_with(self.name)}
        for rule in desk.job.passes_to:
            colleague = colleagues.get(rule.colleague)
            if colleague and str(colleague.pk) not in asked:
                papers = (paper for paper in desk.papers if _is_for(colleague, rule, paper, desk))
                if labels := tuple(dict.fromkeys(paper.label for paper in papers)):
                    yield Passing(name=str(colleague), documents=labels, colleague=colleague.pk)


def _is_for(colleague: Agent, rule: HandOff, paper: Paper, desk: Desk) -> bool:
    if not paper.reading or paper.problem:
        return False
    if rule.when == "done":
        return paper.has_row if "add_rows" in desk.job.tools else not paper.reading.left_out
    # A trawl through a past period's mail leaves out nearly everything, and none of it is news.
    if paper.reading.heap not in NOT_ITS_OWN or desk.is_for_a_period:
        return False
    letter = fitting.Letter.of([desk.document(paper)])
    return fitting.score(colleague.current.job, letter) >= max(fitting.FAIR, fitting.score(desk.job, letter))


def _items(arguments: Passing, work: Work) -> list[Item]:
    readable = work.items.filter(line=0, problem="").select_related("origin").defer("document_json")
    wanted = set(arguments.documents)
    return [item for item in readable if document_label(item.name, item.position + 1) in wanted]
