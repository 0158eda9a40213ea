"""What a tool from outside Staffroom was, and was said to do, when a version of a job named it."""

from typing import Annotated

from pydantic import BaseModel

from agents.fields import IF_SET
from probation.rules.gate import HARMLESS, PERMANENT, Kind

# The arguments that say who a message goes to, each as the keys that lead to it.
Recipients = tuple[tuple[str, ...], ...]


class Terms(BaseModel, frozen=True, extra="forbid"):
    tool: str
    identity: str  # changes whenever the tool becomes a different one
    kind: Kind
    sends_out: bool = False
    recipients: Annotated[Recipients, IF_SET] = ()  # with none, every message is taken to be to a stranger

    def cover(self, now: "Terms") -> bool:
        """Whether the gate, going by these terms, asks a person at least as often as it now should."""
        checks_too_few = not (now.recipients and set(now.recipients) <= set(self.recipients))
        if self.recipients and now.kind is Kind.MESSAGE and checks_too_few:
            return False
        return self.identity == now.identity and _caution(self.kind) >= _caution(now.kind)


def _caution(kind: Kind) -> int:
    return [kind in HARMLESS, kind is Kind.CHANGE, kind is Kind.MESSAGE, kind in PERMANENT].index(True)
