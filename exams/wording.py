from collections.abc import Sequence

from agents.fields import Field, FieldType
from office import wording

_NO_NOUN = ("ed", " by", " to", " for", " on", " at", "From")


def spoken(field: Field) -> str:
    """A field in the middle of a sentence: the total, the VAT, “Is it urgent”, “Short by”."""
    label = field.label
    if field.type is FieldType.YES_NO or label.endswith(_NO_NOUN):
        return f"“{label}”"
    return f"the {label if label[1:2].isupper() else label[:1].lower() + label[1:]}"


def listed(fields: Sequence[Field]) -> str:
    return wording.listed([spoken(field) for field in fields])
