"""SIGTERM, to the threads of one server and to Celery's workers alike."""

import json
import sys

import pytest

from tests.agents.tools.scene import OLIVE, reply
from tests.model_server import ModelServer, chat_completion
from tests.operations.hosts import until
from tests.smtp_sink import listening

pytestmark = pytest.mark.production

MAIL = "SELECT state FROM probation_request WHERE tool = 'send_mail'"


class Writer(ModelServer):
    """Its next steps are to read, and to write to Olive."""

    def __init__(self):
        super().__init__()
        self.steps = [{"tool": "read_documents"}, reply(to=[OLIVE])]

    def respond(self, request):
        if self.steps and "step" in request.body["response_format"]["json_schema"]["schema"]["properties"]:
            return 200, chat_completion(json.dumps({"step": self.steps.pop(0)}))
        return super().respond(request)


@pytest.fixture(params=["threads", "celery", "celery's own command"])
def office(request, host):
    """`office.start(*queues)` gives the process that takes them."""
    if request.param == "threads":
        office = host("office")
        office.start = lambda *queues: office.serve()
        return office
    database, redis = map(request.getfixturevalue, ("database", "redis"))
    office = host("office", DATABASE_URL=database.as_owner, REDIS_URL=redis.url)

    def start(*queues):
        if request.param == "celery":
            if not office.processes:
                office.spawn("beat")
            return office.spawn("worker", *queues)
        command = f"-m celery -A staffroom.celery worker --beat --pool threads --queues {','.join(queues)}"
        return office.spawn(*command.split(), program=sys.executable)

    office.start = start
    return office


def test_an_effect_is_finished_and_a_model_is_not_waited_for(office):
    with Writer() as model, listening() as sink:
        office.step("employ_a_writer", model.url, sink.port)
        process = office.start("actions")
        sink.on_data, sink.delay = process.terminate, 3
        assert process.wait(180) == 0
        assert (office.sql(MAIL), len(sink.messages)) == (["done"], 1)

        model.answering.clear()
        model.requests.clear()
        process = office.start("models")
        until(lambda: model.requests)
        [leased_until] = office.sql(
            lease := "SELECT max(due_at) FROM office_task WHERE name = 'agents.advance'"
        )
        process.terminate()
        assert process.wait(60) == 0
        assert office.sql(lease)[0] < leased_until
