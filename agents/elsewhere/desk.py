"""The desk of an agent that runs elsewhere. Documents are sent to it, and it does its own reading."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.functional import cached_property
from pydantic import BaseModel

from agents.documents.document import Document
from agents.llm.connections import open_model
from agents.llm.prompt import Model, Prompt, Reply, Wrapper
from agents.models import JobVersion
from agents.skills.catalogue import SKILLS
from agents.tools.read_documents import ReadDocuments
from agents.tools.search_handbook import SearchHandbook
from agents.tools.tool import Lookup, Output, Said
from agents.work.live_desk import LiveDesk
from office.wording import count
from probation.models import Request

MOST_AT_ONCE = 10
MOST_CHARACTERS = 50_000  # unless one document alone is longer


@dataclass(kw_only=True)
class ElsewhereDesk(LiveDesk):
    sent: dict[int, Document] = field(default_factory=dict)  # by number, in answer to the call in hand

    def look_up(self, tool: Lookup[Any, Any], request: Request) -> Output:
        if isinstance(tool, ReadDocuments):
            return self._send_the_unread()
        desk = self
        if isinstance(tool, SearchHandbook):  # or the office's model would rewrite this agent's reply
            facts = tuple(each for each in self.job.fields if not each.is_prose)
            desk = replace(self, job=self.job.model_copy(update={"fields": facts}))
        return desk.answer(tool, request, _OfficeModel(self.run.version))

    def _send_the_unread(self) -> Output:
        room = MOST_CHARACTERS
        for paper in self.papers:
            if room <= 0 or len(self.sent) == MOST_AT_ONCE:
                break
            if paper.is_unread and paper.number not in self.sent:
                self.sent[paper.number] = document = self.document(paper)
                room -= len(document.text)
        if SKILLS[self.job.skill].keeps_a_diary:
            self.look_at_the_diary()
        return Said(text=f"{count(len(self.sent), 'document')} went out to be read.")


@dataclass
class _OfficeModel(Wrapper):
    """Opened only if a tool turns out to need it, which few do."""

    version: JobVersion

    @cached_property
    def model(self) -> Model:  # type: ignore[override]
        return open_model(self.version.connection, agent_id=self.version.agent_id)

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        return self.model.complete(prompt)
