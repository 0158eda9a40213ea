"""Jobs that no starter role covers, and plain documents for them."""

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.samples.mailbox import SampleFile


def field(label, kind, **rest):
    return Field(name=label.lower().replace(" ", "_"), label=label, type=FieldType(kind), **rest)


def described(job, fields, *priorities, **rest):
    """`job` lends its model and its signer."""
    return JobFile(
        **{name: getattr(job, name) for name in ("name", "model", "signer", "tools")},
        job="Read each form and list it.",
        list_name="Forms",
        skill="described",
        fields=fields,
        priorities=priorities,
        **rest,
    )


def forms(*each):
    """A text file for each mapping of labels to values."""
    texts = ("\n".join(f"{label}: {value}" for label, value in form.items()) for form in each)
    return [SampleFile(f"form-{number}.txt", text.encode()) for number, text in enumerate(texts, 1)]
