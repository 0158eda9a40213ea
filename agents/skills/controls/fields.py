"""What a controls checker hands back."""

from enum import StrEnum

from agents.fields import Field, FieldType


class Finding(StrEnum):
    MET = "met"
    FALLS_SHORT = "falls_short"
    NOT_COVERED = "not_covered"
    ANOTHER_SUBJECT = "another_subject"  # and so no gap in this policy


FIELDS = (
    Field(name="policy", label="Policy", type=FieldType.TEXT),
    Field(name="reference", label="Rule", type=FieldType.TEXT, per_line=True),
    Field(name="rule", label="The rule says", type=FieldType.PASSAGE, per_line=True),
    Field(name="passage", label="The policy says", type=FieldType.PASSAGE, per_line=True),
    Field(
        name="finding",
        label="Finding",
        type=FieldType.CHOICE,
        choices=tuple(map(str, Finding)),
        per_line=True,
    ),
)
