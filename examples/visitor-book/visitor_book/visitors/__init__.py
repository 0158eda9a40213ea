from pathlib import Path

from staffroom.kit import Field, FieldType, Skill, read_described

SKILL = Skill(
    folder=Path(__file__).parent,
    read=read_described,
    fields=(
        Field(name="visitor", label="Visitor", type=FieldType.NAME),
        Field(name="host", label="Host", type=FieldType.NAME),
        Field(name="day", label="Date of visit", type=FieldType.DATE),
    ),
)
