"""What a booking clerk hands back. A row with no date and time books nothing."""

from agents.fields import Field, FieldType

FIELDS = (
    Field(name="customer", label="Customer", type=FieldType.NAME),
    Field(name="date", label="Date booked", type=FieldType.DATE),
    Field(name="time", label="Time booked", type=FieldType.TIME),
    Field(name="minutes", label="Minutes", type=FieldType.NUMBER),
    Field(name="reply", label="Reply", type=FieldType.REPLY, varies=True),
)
