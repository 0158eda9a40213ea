"""Opening an agent's model for a task, when it may still be on its way."""

from datetime import timedelta

from agents.llm import downloads
from agents.llm.connections import open_model
from agents.llm.prompt import Model, UnreachableError
from agents.models import JobVersion

LOOK_AGAIN = timedelta(seconds=3)


def model_if_ready(version: JobVersion) -> Model | None:
    """None while it is being downloaded. Raises UnreachableError when waiting would not help."""
    connection = version.connection.stand_in
    if connection.is_ready or not connection.is_downloadable:
        return open_model(connection, agent_id=version.agent_id)
    if connection.failure:
        raise UnreachableError(connection.failure)
    downloads.start(connection)
    return None
