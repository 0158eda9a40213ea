"""Writing a job's replies and comments from the facts that were read."""

from agents.jobs.job_file import JobFile
from agents.llm.prompt import Model
from agents.skills.skill import Reading, Surroundings


def with_prose(job: JobFile, reading: Reading, around: Surroundings, model: Model) -> Reading:
    """Each written field is left for a person."""
    written = [field.name for field in job.fields if field.is_prose]
    return reading.model_copy(update={"unsure": (*reading.unsure, *written)})
