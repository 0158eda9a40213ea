"""The JSON Schema of an answer, in one job's own fields. It guides a model; `Answer` does the checking."""

from collections.abc import Iterable
from typing import Any

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from hiring.lines import TYPES

Schema = dict[str, Any]

_FORMS = {
    FieldType.DATE: "YYYY-MM-DD",
    FieldType.TIME: "HH:MM",
    FieldType.MONEY: "such as 1234.50, and negative for a credit",
    FieldType.CURRENCY: "such as GBP",
}


def group(required: Iterable[str] = (), **properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def text(description: str) -> Schema:
    return {"type": "string", "description": description}


def answer(job: JobFile, **named_by: Schema) -> Schema:
    """A field that code works out is not asked for."""
    asked = [field for field in job.fields if not field.formula]
    properties = named_by | _row([field for field in asked if not field.per_line])
    if repeated := [field for field in asked if field.per_line]:
        properties["lines"] = {"type": "array", "items": group(["values"], **_row(repeated))}
    properties["warning"] = text("Why you are unsure, if you are.")
    properties["left_out"] = text("Only if this is not a document of the kind that your job is about: why.")
    return group(named_by, **properties)


def _row(fields: list[Field]) -> Schema:
    names = {"enum": [field.name for field in fields]} if fields else {}
    return {
        "values": group() | {"properties": {field.name: _value(field) for field in fields}},
        "unsure": {
            "type": "array",
            "items": {"type": "string", **names},
            "description": "The fields that a person should check.",
        },
    }


def _value(field: Field) -> Schema:
    form = ", ".join(filter(None, (TYPES[field.type], _FORMS.get(field.type))))
    options = {"enum": [*field.options, None]} if field.options else {}
    return {"type": ["string", "null"], **options, "description": f"{field.label}: {form}."}
