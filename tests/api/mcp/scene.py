"""Otto is an agent that runs elsewhere. He lists invoices, and knows only what /mcp tells him."""

import re
from datetime import timedelta

from agents.llm.connections import declare_elsewhere
from agents.samples.mailbox import SampleFile
from api.mcp import tools
from api.mcp.callers import identify
from office import tokens
from office.errors import RefusedError
from probation import decisions
from probation.models import Request
from tests import cast
from tests.agents.tools.scene import INVOICE, Clerk
from tests.exams import sitting

LABELS = {
    "supplier": r"\A\s*(.+ (?:Ltd|Limited|LLP|plc))",
    "number": r"Invoice number: (\S+)",
    "date": r"Invoice date: (.+)",
    "net": r"Net +£(\S+)",
    "vat": r"VAT at \d+% +£(\S+)",
    "gross": r"Total +£(\S+)",
}


def invoice(number="OT-1001"):
    return SampleFile(f"{number}.txt", INVOICE.format(number=number, bank="").encode())


def exam_pieces():
    changes = {
        "Oakyard Timber": "Brassworks",
        "14 Sep": "23 Sep",
        "£100.": "£350.",
        "£20.": "£70.",
        "£120.": "£420.",
    }
    other = INVOICE.format(number="BW-77", bank="")
    for old, new in changes.items():
        other = other.replace(old, new)
    return [invoice("OT-900"), SampleFile("BW-77.txt", other.encode())]


def read(document):
    """His whole mind."""
    found = {
        name: match[1] for name, label in LABELS.items() if (match := re.search(label, document["text"]))
    }
    return {"values": {"kind": "invoice", "currency": "GBP", **found}}


class Otto:
    """Calls as /mcp would for him, but in the test's own thread."""

    def __init__(self, job, owner, **changes):
        program = declare_elsewhere("Ledger bot", "1.0", by=owner)
        self.owner, self.agent = (
            owner,
            cast.hire(job.changed(**{"name": "Otto", "model": program.pk} | changes), by=owner),
        )
        self.token, self.secret = tokens.make(
            "Laptop", life=timedelta(days=300), by=owner, agent=self.agent.pk
        )

    @property
    def caller(self):
        return identify({"host": "localhost", "authorization": f"Bearer {self.secret}"})

    def __call__(self, name, /, **arguments):
        try:
            return tools.call(self.caller, name, arguments)
        except RefusedError as refusal:
            return {"status": "error", "message": str(refusal)}

    @property
    def tools(self):
        return {tool["name"]: tool for tool in tools.listed_for(self.caller)}

    def is_set_an_exam(self):
        return sitting.sign(sitting.set_exam(self.agent, owner=self.owner, samples=exam_pieces()), self.owner)

    def sits(self, attempt, answer=lambda case: read(case["document"])):
        while (case := self("next_case"))["status"] == "open":
            assert self("answer_case", case=case["case"], **answer(case))["status"] == "kept"
        return sitting.finish(attempt)

    def is_cleared(self):
        cast.clear(self.agent)
        return self

    def reads(self, *samples, answer=read):
        """Is given work, takes it and hands in his readings."""
        self.work = cast.give(self.agent, samples or [invoice()], by=self.owner)
        assert self("take_work")["work"] == str(self.work.pk)
        documents = self("read_documents")["documents"]
        return self(
            "hand_in", documents=[{"document": each["document"], **answer(each)} for each in documents]
        )

    def is_approved(self, result):
        request = request_of(result)
        decisions.approve(request, request.digest, by=self.owner)
        cast.settle()
        return self("check_request", request=result["request"])

    def earns(self, *tools):
        Clerk(self.agent, None, self.owner).earns(*tools)

    @property
    def work_now(self):
        cast.settle()
        self.work.refresh_from_db()
        return self.work


def request_of(result):
    return Request.objects.get(pk=result["request"])
