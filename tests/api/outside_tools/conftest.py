from uuid import uuid4

import pytest

from agents.tools.catalogue import TOOLS
from agents.tools.tool import Setting
from agents.work import actions
from probation import decisions
from probation.gate import Proposal, propose
from probation.models import State
from tests import cast
from tests.agents.deliveries import note
from tests.api.outside_tools.servers import connect, serving


@pytest.fixture
def shop():
    with serving() as shop:
        yield shop


@pytest.fixture
def tools(shop, owner):
    return connect(shop, by=owner)


class Caller:
    """An agent with some work, that puts raw arguments to the gate."""

    def __init__(self, agent, work, person):
        self.agent, self.work, self.person = agent, work, person

    def asks(self, tool, /, **raw):
        tool, version = TOOLS[tool.name], self.agent.working
        arguments = tool.Input.model_validate(raw)
        findings = tool.inspect(arguments, Setting(version, self.work))
        proposal = Proposal(tool.name, arguments.model_dump(mode="json"), tool.sentence(arguments), findings)
        where = {"fingerprint": version.fingerprint, "work": self.work.pk, "task": "agents.attend"}
        return propose(self.agent.pk, proposal, key=str(uuid4()), **where)

    def runs(self, request):
        """With a person's approval, if it waits for one."""
        if request.state == State.WAITING:
            request = decisions.approve(request, request.digest, by=self.person)
        actions.carry_out(request)
        request.refresh_from_db()
        return request

    def does(self, tool, /, **raw):
        return self.runs(self.asks(tool, **raw))


@pytest.fixture
def caller_with(hire_dot, owner):
    def hire(*tools, **changes):
        agent = hire_dot(tools=("read_documents", *(tool.name for tool in tools)), **changes)
        return Caller(agent, cast.give(agent, [note("Nothing today")], by=owner), owner)

    return hire


@pytest.fixture
def dot(tools, caller_with):
    return caller_with(*tools.values())
