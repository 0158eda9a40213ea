"""A held call through the product's own functions and its task queue, with a tool that does nothing."""

from uuid import uuid4

from staffroom.cli import open_office

open_office()

from agents.models import Work  # noqa: E402
from agents.tools.catalogue import TOOLS  # noqa: E402
from agents.tools.tool import Action, Arguments, Said  # noqa: E402
from benchmarks._turns import play  # noqa: E402
from benchmarks.roundtrip import CALLS, ROUNDS  # noqa: E402
from office import workers  # noqa: E402
from probation import decisions  # noqa: E402
from probation.gate import Proposal, propose  # noqa: E402
from probation.models import Request, State  # noqa: E402
from probation.rules.gate import Kind  # noqa: E402
from tests import cast  # noqa: E402


class Reference(Arguments, frozen=True):
    reference: str


class Inside(Action[Reference, Said]):
    name, label, kind, Input = "inside", "Change something", Kind.CHANGE, Reference

    def offer(self, desk):
        return None

    def sentence(self, arguments):
        return self.label

    def carry_out(self, arguments, setting, request):
        return Said(text="Done.")


class Outside(Inside):
    """Its start is on disk before it runs, which takes one more commit."""

    name, outside = "outside", True


def held_call(tool: str) -> None:
    proposal = Proposal(tool, {"reference": str(uuid4())}, "Change something")
    request = propose(
        agent.pk,
        proposal,
        fingerprint=agent.working.fingerprint,
        work=works.pop(),
        key=str(uuid4()),
        task="agents.attend",
    )
    decisions.approve(request, request.digest, by=owner)
    workers.run_due("actions")


TOOLS.update(inside=Inside(), outside=Outside())
owner = cast.found_office()
job = cast.invoice_job(cast.connect_script(by=owner), signer=owner)
agent = cast.clear(cast.hire(job.changed(tools=(*job.tools, "inside", "outside")), by=owner))
given = (Work(agent=agent, title="One call", state=Work.State.ASKING) for _ in range(2 * ROUNDS * CALLS))
works = [work.pk for work in Work.objects.bulk_create(given)]

if __name__ == "__main__":
    play({"call": lambda: held_call("inside"), "outside": lambda: held_call("outside")})
    assert not Request.objects.exclude(state=State.DONE, counts=True).exists()
