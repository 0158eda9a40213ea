"""What a model costs, in US dollars. None always means unknown, never free."""

from contextlib import suppress
from decimal import Decimal

from genai_prices import Usage, calc_price
from genai_prices.types import AbstractUsage

from agents.llm.providers import MILLION, Provider, Rates

_FEW = 1000  # tokens; some models charge more for each one in a long prompt


def listed_cost(provider: Provider, name: str, address: str, usage: AbstractUsage) -> Decimal | None:
    with suppress(LookupError):
        if provider is Provider.COMPATIBLE:
            return calc_price(usage, name, provider_api_url=address).total_price
        return calc_price(usage, name, provider_id=provider.value).total_price
    return None


def listed_rates(provider: Provider, name: str, address: str) -> Rates | None:
    usages = (Usage(input_tokens=_FEW), Usage(output_tokens=_FEW))
    read, written = (listed_cost(provider, name, address, usage) for usage in usages)
    if read is None or written is None:
        return None
    return Rates(read * MILLION / _FEW, written * MILLION / _FEW)
