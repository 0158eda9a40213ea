"""How an agent writes: three traits, and so eight voices."""

from itertools import product
from typing import Literal

from pydantic import BaseModel


class Voice(BaseModel, frozen=True, extra="forbid"):
    length: Literal["brief", "detailed"] = "brief"
    tone: Literal["formal", "casual"] = "formal"
    stance: Literal["cautious", "bold"] = "cautious"

    def __str__(self) -> str:
        return f"{self.length}, {self.tone} and {self.stance}"


VOICES = tuple(
    Voice.model_validate({"length": length, "tone": tone, "stance": stance})
    for length, tone, stance in product(("brief", "detailed"), ("formal", "casual"), ("cautious", "bold"))
)
