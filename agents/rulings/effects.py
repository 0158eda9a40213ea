"""What a ruling says, and what it does to a finding. The same terms serve for one row and as a rule."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import StrEnum
from typing import assert_never

from pydantic import BaseModel

from agents.fields import Field, FieldType, Values
from agents.jobs.formulas import reworked
from agents.lists.findings import Finding, Heap
from agents.lists.identity import dated, first_of
from agents.rulings.shares import amounts_of, parse_share, share_of
from office.wording import listed

# A document's dates, with the day first or not: each as it is read, and any other way round.
PrintedDates = Callable[[bool], Sequence[tuple[date, date | None]]]


class Kind(StrEnum):
    NOT_BUSINESS = "not_business"
    PART_BUSINESS = "part_business"
    WRONG_NAME = "wrong_name"
    WRONG_FIGURE = "wrong_figure"
    DATE_ORDER = "date_order"
    CONFIRM = "confirm"
    NO_ROW = "no_row"
    PUT_BACK = "put_back"
    ADD_LINE = "add_line"
    WHOLE_DOCUMENT = "whole_document"  # it follows from a ruling on one of the document's lines


# These say that the reader was wrong. The others are the owner's own knowledge, which no reader could have.
CORRECTIONS = (Kind.WRONG_NAME, Kind.WRONG_FIGURE, Kind.DATE_ORDER, Kind.NO_ROW, Kind.ADD_LINE)


class Terms(BaseModel, frozen=True, extra="forbid"):
    kind: Kind
    share: str = ""
    values: Values = {}
    day_first: bool = True

    def said(self, fields: Sequence[Field]) -> str:
        """As a ruling on one row."""
        match self.kind:
            case Kind.NOT_BUSINESS:
                return "Not a business expense."
            case Kind.PART_BUSINESS:
                return f"The business’s share is {self.share}."
            case Kind.WRONG_NAME | Kind.WRONG_FIGURE | Kind.CONFIRM:
                return f"{self._facts(fields) or 'It is right as it was read'}."
            case Kind.ADD_LINE:
                return f"A line was missed, where {self._facts([f for f in fields if f.per_line])}."
            case Kind.WHOLE_DOCUMENT:
                return f"For the whole document, {self._facts(fields)}."
            case Kind.DATE_ORDER:
                return f"Its dates put {self._order}."
            case Kind.NO_ROW:
                return "It is a copy, or does not belong in the list."
            case Kind.PUT_BACK:
                return "It belongs in the list."
            case _:
                assert_never(self.kind)

    def as_rule(self, name: str) -> str:
        """As a standing rule for every row with this name. Empty where it can hold for one row only."""
        match self.kind:
            case Kind.NOT_BUSINESS:
                return f"Nothing from {name} is a business expense."
            case Kind.PART_BUSINESS:
                return f"The business’s share of everything from {name} is {self.share}."
            case Kind.WRONG_NAME:
                return f"Where it reads “{name}”, write “{next(iter(self.values.values()))}”."
            case Kind.DATE_ORDER:
                return f"Dates from {name} put {self._order}."
            case _:
                return ""

    def applied_to(
        self, finding: Finding, fields: Sequence[Field], printed: PrintedDates, *, citing: str
    ) -> Finding:
        """It is cited only where it changes something."""
        match self.kind:
            case Kind.NOT_BUSINESS | Kind.NO_ROW:
                return finding.set_aside(Heap.RULED_OUT, citing)
            case Kind.PART_BUSINESS:
                after = _restated(finding.but(share=self.share), fields, {})
            case Kind.WRONG_NAME | Kind.WHOLE_DOCUMENT:
                after = _restated(finding, fields, self.values)
            case Kind.DATE_ORDER:
                after = _restated(finding, fields, self._date(finding, fields, printed))
            case Kind.WRONG_FIGURE | Kind.CONFIRM | Kind.PUT_BACK | Kind.ADD_LINE:
                # A person has checked the whole row.
                checked = finding.but(unsure=(), warning="", left_out="", heap=None)
                after = _restated(checked, fields, self.values)
            case _:
                assert_never(self.kind)
        return finding if after == finding else after.but(cited=(*finding.cited, citing))

    def _facts(self, fields: Sequence[Field]) -> str:
        given = [field for field in fields if field.name in self.values]
        return listed([f"{f.label} is {f.show(self.values[f.name]) or 'not stated'}" for f in given])

    @property
    def _order(self) -> str:
        return "the day before the month" if self.day_first else "the month before the day"

    def can_turn(self, finding: Finding, fields: Sequence[Field], printed: PrintedDates) -> bool:
        return bool(self._date(finding, fields, printed))

    def _date(self, finding: Finding, fields: Sequence[Field], printed: PrintedDates) -> Values:
        """Only a date printed in figures that can be taken either way is open to this."""
        field, day = first_of(fields, FieldType.DATE), dated(fields, finding.values)
        fitting = [ways for ways in printed(self.day_first) if day and day in ways]
        if not (field and fitting and all(swapped for _, swapped in fitting)):
            return {}
        return {field.name: fitting[0][0].isoformat()}


def _restated(finding: Finding, fields: Sequence[Field], settled: Values) -> Finding:
    stated = reworked(fields, finding.stated, finding.stated | settled)
    unsure = tuple(name for name in finding.unsure if name not in settled or finding.warning)
    if not finding.share or (share := parse_share(finding.share)) == 1:
        return finding.but(values=stated, unsure=unsure, share="", whole={})
    whole = amounts_of(fields, stated)
    return finding.but(values=stated | share_of(whole, share), unsure=unsure, whole=whole)
