"""Whether a row is one that its job asks to be listed."""

from agents.jobs.job_file import JobFile
from agents.lists.findings import Finding, Heap


def under_conditions(job: JobFile, finding: Finding) -> Finding:
    """A row is left out only when values that nobody doubts fail a condition. Otherwise a person looks."""
    fields, doubted = {field.name: field for field in job.fields}, finding
    for condition in job.only:
        holds, wanted = condition.holds(fields, finding.stated), condition.sentence(fields)
        if holds is False and not {condition.field, condition.other} & {*finding.unsure}:
            return finding.set_aside(Heap.NOT_WANTED, f"The job lists only those where {wanted}.")
        if not holds:
            warning = f"It is not clear whether {wanted}, so it was kept."
            doubted = doubted.doubting(condition.field, f"{doubted.warning} {warning}".strip())
    return doubted
