"""What a tool from outside Staffroom was, and was said to do, when a version of a job named it."""

from pydantic import BaseModel

from probation.rules.gate import HARMLESS, PERMANENT, Kind


class Terms(BaseModel, frozen=True, extra="forbid"):
    tool: str
    identity: str  # changes whenever the tool becomes a different one
    kind: Kind
    sends_out: bool = False

    def cover(self, now: "Terms") -> bool:
        """Whether the gate, going by these terms, asks a person at least as often as it now should."""
        return self.identity == now.identity and _caution(self.kind) >= _caution(now.kind)


def _caution(kind: Kind) -> int:
    return [kind in HARMLESS, kind is Kind.CHANGE, kind is Kind.MESSAGE, kind in PERMANENT].index(True)
