"""The kinds of model that an office can use."""

from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

MILLION = 1_000_000


class Provider(StrEnum):
    BUILT_IN = "built_in"
    GGUF = "gguf"
    ANTHROPIC = "anthropic"
    OPENAI = "openai"
    GOOGLE = "google"
    OPENROUTER = "openrouter"
    COMPATIBLE = "compatible"
    SAMPLE = "sample"
    ELSEWHERE = "elsewhere"  # a whole agent that someone else runs, and that comes to /mcp


class Rates(NamedTuple):
    """US dollars for a million tokens."""

    read: Decimal
    written: Decimal

    def cost(self, tokens_in: int, tokens_out: int) -> Decimal:
        return (self.read * tokens_in + self.written * tokens_out) / MILLION


# Fixed here, so that no variable in the environment can send an owner's key somewhere else.
ADDRESSES = {
    Provider.ANTHROPIC: "https://api.anthropic.com",
    Provider.OPENAI: "https://api.openai.com/v1",
    Provider.GOOGLE: "https://generativelanguage.googleapis.com",
    Provider.OPENROUTER: "https://openrouter.ai/api/v1",
}

COMPANIES = {
    Provider.ANTHROPIC: "Anthropic",
    Provider.OPENAI: "OpenAI",
    Provider.GOOGLE: "Google",
    Provider.OPENROUTER: "OpenRouter",
}
