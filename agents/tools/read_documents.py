from agents.llm.prompt import Model
from agents.loop.desk import Desk
from agents.tools.tool import Arguments, Lookup, Offer, Output
from office.wording import count
from probation.rules.gate import Kind


class Read(Output, frozen=True):
    documents: int
    rows: int
    unsure: int

    @property
    def told(self) -> str:
        parts = [f"Read {count(self.documents, 'document')} and found {count(self.rows, 'row')}"]
        if self.unsure:
            parts.append(f"with {self.unsure:,} marked for a person to check")
        return ", ".join(parts) + "."


class ReadDocuments(Lookup[Arguments, Read]):
    name = "read_documents"
    label = "Read the documents that you give it"
    kind = Kind.READ
    Input = Arguments

    def offer(self, desk: Desk) -> Offer | None:
        unread = len({paper.number for paper in desk.papers if paper.is_unread})
        return Offer(f"read {count(unread, 'unread document')}", owed=True) if unread else None

    def sentence(self, arguments: Arguments) -> str:
        return "Read the documents"

    def answer(self, arguments: Arguments, desk: Desk, model: Model) -> Read:
        for paper in list(desk.papers):  # a document with lines adds a paper for each
            if paper.is_unread:
                desk.read(paper, model)
        rows = [paper.reading for paper in desk.papers if paper.reading and not paper.reading.left_out]
        documents = len({paper.number for paper in desk.papers if paper.reading})
        return Read(documents=documents, rows=len(rows), unsure=sum(bool(row.unsure) for row in rows))
