"""Whether a job is still the one that was examined, now that packages and classifications can change."""

from agents.jobs.job_file import JobFile
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS


def fault_in_job(job: JobFile) -> str:
    """Why no work can be done on it; empty when it can."""
    if job.skill not in SKILLS:
        return f"Its skill “{job.skill}” cannot be used. {SKILLS.why_missing(job.skill)}"
    return next(filter(None, (_fault_in_tool(job, name) for name in job.tools)), "")


def _fault_in_tool(job: JobFile, name: str) -> str:
    if not (tool := TOOLS.get(name)):
        return f"Its tool “{name}” cannot be used. {TOOLS.why_missing(name)}"
    examined, now = tool.terms_in(job), tool.terms
    if examined == now or (examined and now and examined.cover(now)):
        return ""
    return f"Its tool “{tool.label}” is no longer what its job file says, so it needs a new pass."
