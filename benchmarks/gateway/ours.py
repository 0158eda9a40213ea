"""Our side: `prepare` an agent that has earned the tool, or list the calls that the office `recorded`."""

import json
import sys
from datetime import timedelta

import time_machine
from django.conf import settings
from django.utils import timezone

from staffroom.cli import open_office

open_office()

from agents.servers import connecting, programs  # noqa: E402
from agents.servers.tool import tools_among  # noqa: E402
from ledger.models import Entry  # noqa: E402
from office.people.signatures import Signature  # noqa: E402
from probation import policy, promotions  # noqa: E402
from probation.models import Request, State  # noqa: E402
from probation.rules.counters import Numbers  # noqa: E402
from probation.rules.gate import Reason  # noqa: E402
from tests import cast  # noqa: E402
from tests.api.mcp.scene import Otto  # noqa: E402
from tests.api.outside_tools.servers import classify  # noqa: E402

BETWEEN_APPROVALS = timedelta(days=2)


def prepare(command: str, *args: str) -> None:
    """It passes its exam, and serves a whole probation in the weeks before today."""
    servers = {"mcpServers": {"notes": {"command": command, "args": args}}}
    (settings.STAFFROOM_HOME / programs.FILE).write_text(json.dumps(servers))
    with time_machine.travel(timezone.now() - Numbers.approvals * BETWEEN_APPROVALS) as clock:
        owner = cast.found_office()
        policy.change(Numbers(daily_cap=policy.HIGHEST), by=owner)
        server = connecting.connect_program("Notes", "notes", by=owner)
        cast.settle()
        [tool] = (classify(each, "changes", by=owner) for each in tools_among(server.tools.all()))
        job = cast.invoice_job(cast.connect_script(by=owner), signer=owner)
        otto = Otto(job, owner, tools=(*job.tools, tool.name))
        assert otto.sits(otto.is_set_an_exam()).state == "passed"
        for number in range(Numbers.approvals):
            assert otto.is_approved(otto(tool.name, reference=f"Probation {number}"))["status"] == "done"
            clock.shift(BETWEEN_APPROVALS)
    freedom = otto.agent.employee.freedoms.get(tool=tool.name)
    promotions.promote(freedom, Signature(owner, promotions.record_digest(freedom)))
    print(otto.secret, tool.name)


def recorded() -> None:
    earned = Request.objects.filter(reason=Reason.EARNED, state=State.DONE)
    for kind in ("call.proposed", "call.started", "call.finished"):
        assert Entry.objects.filter(kind=kind, subject__in=earned.values("pk")).count() == earned.count()
    for request in earned:
        print(request.arguments["reference"])


if __name__ == "__main__":
    step, *arguments = sys.argv[1:]
    {"prepare": prepare, "recorded": recorded}[step](*arguments)
