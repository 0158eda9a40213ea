from contextlib import suppress

from agents.llm.connections import default_connection, open_model
from agents.llm.prompt import UnreachableError
from hiring.drafts.answering import answer_waiting
from hiring.understanding import adviser
from office.tasks import task

task("hiring.answer", queue="chat")(answer_waiting)


@task("hiring.warm_up", queue="chat")
def warm_up() -> None:
    """While the owner types, a model on this computer loads and reads the worked examples."""
    connection = default_connection()
    if connection and connection.path:
        with suppress(UnreachableError):
            adviser.rehearse(open_model(connection))
