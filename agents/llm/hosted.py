"""A model on someone else's computer, reached through pydantic-ai."""

import asyncio
import json
import ssl
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2
from django.conf import settings
from genai_prices import Usage
from pydantic import BaseModel
from pydantic_ai import exceptions, messages, models
from pydantic_ai.direct import model_request
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RequestUsage

from agents.llm.prices import listed_cost
from agents.llm.prompt import OutageError, Prompt, Reply, UnreachableError
from agents.llm.providers import COMPANIES, Provider, Rates

RETRIES = 2  # after a rate limit, a server's fault or a lost connection
CONNECT_SECONDS = 10
FRAMING_TOKENS = 500  # what a provider adds around the turns and the schema

# The companies' libraries add accounts, keys and other headers that they find in the environment.
OWN_HEADERS = {"host", "accept", "accept-encoding", "content-length", "content-type", "user-agent"}
OWN_HEADERS |= {"anthropic-version", "anthropic-beta"}
KEY_HEADERS = {Provider.ANTHROPIC: "X-Api-Key", Provider.GOOGLE: "X-Goog-Api-Key"}

# The first that matches explains a failure. A server's own words are never shown: they can repeat the key.
FAILURES: tuple[tuple[type[Exception], str], ...] = (
    (exceptions.ModelAuthenticationError, "{who} did not accept the key. Check that all of it was copied."),
    (exceptions.ModelNotFoundError, "{who} has no model called “{name}”. Check {spelling}."),
    (exceptions.ModelQuotaExceededError, "{who} says that the account has run out of credit."),
    (exceptions.ModelRateLimitError, "{who} is getting too many requests. Wait a minute, then try again."),
    (exceptions.ModelTimeoutError, "{who} took too long to answer."),
    (exceptions.ModelRequestTimeout, "{who} took too long to answer."),
    (exceptions.ModelConnectionError, "{who} could not be reached. Check {reach}."),
    (exceptions.ModelContextWindowExceededError, "This is too long for “{name}” to read in one go."),
    (exceptions.ModelRequestRejectedError, "{who} turned the request down. Check {spelling}."),
    (exceptions.ModelHTTPError, "{who} is having trouble at its end. Try again later."),
    (exceptions.UserError, "“{name}” is not a model that Staffroom can use. Check {spelling}."),
    (Exception, "{who} replied, but not as a model does. Check {spelling}."),
)
# Waiting mends none of these.
LASTING = (exceptions.ModelRequestRejectedError, exceptions.ModelQuotaExceededError, exceptions.UserError)


@dataclass(frozen=True)
class Hosted:
    provider: Provider
    name: str
    address: str
    key: str = field(repr=False)
    patience: float = field(default_factory=lambda: settings.MODEL_SECONDS)  # retries included
    own_rates: Rates | None = None

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        try:
            response = asyncio.run(self._request(prompt))
        except Exception as error:
            failure = (UnreachableError if isinstance(error, LASTING) else OutageError)(self._explain(error))
        else:
            usage = response.usage
            return Reply(
                text=(response.text or "").strip().removeprefix("```json").strip("`\n "),
                whole=response.finish_reason in ("stop", None),
                tokens_in=usage.input_tokens,
                tokens_out=usage.output_tokens,
                cost=self._price(usage) if usage.input_tokens else None,
            )
        # Raised out here, so that it is not chained to an error that holds the key.
        raise failure

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal | None:
        sent = [prompt.instructions, prompt.examples, prompt.question, prompt.answer.model_json_schema()]
        # No token is shorter than a byte.
        tokens_in = len(json.dumps(sent, ensure_ascii=False).encode()) + FRAMING_TOKENS
        return self._price(Usage(input_tokens=tokens_in, output_tokens=self._max_tokens(prompt)))

    async def _request(self, prompt: Prompt[BaseModel]) -> messages.ModelResponse:
        async with httpx2.AsyncClient(
            verify=_trust(),
            timeout=httpx2.Timeout(self.patience, connect=CONNECT_SECONDS),
            event_hooks={"request": [self._send_only_our_own]},
        ) as client:
            model = self._model(client)
            try:
                return await self._ask(model, prompt, strictly=True)
            except exceptions.ModelRequestRejectedError as error:
                if isinstance(error, (exceptions.ModelAuthenticationError, exceptions.ModelNotFoundError)):
                    raise
            # Some models take no schema, and each provider limits how many choices one may hold.
            # A request that was turned down cost nothing, and the answer meets the same check either way.
            return await self._ask(model, prompt, strictly=False)

    async def _ask(
        self, model: models.Model[Any], prompt: Prompt[BaseModel], *, strictly: bool
    ) -> messages.ModelResponse:
        limits = ModelSettings(
            max_tokens=self._max_tokens(prompt), request_timeout=self.patience, max_retries=RETRIES
        )
        if strictly and self.provider is Provider.COMPATIBLE:
            limits["temperature"] = 0  # the companies' reasoning models reject any temperature
        parameters = models.ModelRequestParameters(
            instruction_parts=[messages.InstructionPart(prompt.instructions)],
            output_mode="native" if strictly else "prompted",
            output_object=OutputObjectDefinition(
                prompt.answer.model_json_schema(), "answer", strict=strictly
            ),
        )
        turns: list[messages.ModelMessage] = []
        for question, answer in prompt.examples:
            turns.append(messages.ModelRequest.user_text_prompt(question))
            turns.append(messages.ModelResponse([messages.TextPart(answer)]))
        turns.append(messages.ModelRequest.user_text_prompt(prompt.question))
        return await model_request(model, turns, model_settings=limits, model_request_parameters=parameters)

    def _model(self, client: httpx2.AsyncClient) -> models.Model[Any]:
        # Each company's library takes a second or so to import.
        reach: dict[str, Any] = {"base_url": self.address, "api_key": self.key, "http_client": client}
        match self.provider:
            case Provider.ANTHROPIC:
                from pydantic_ai.models.anthropic import AnthropicModel
                from pydantic_ai.providers.anthropic import AnthropicProvider

                return AnthropicModel(self.name, provider=AnthropicProvider(**reach))
            case Provider.GOOGLE:
                from pydantic_ai.models.google import GoogleModel
                from pydantic_ai.providers.google import GoogleProvider

                return GoogleModel(self.name, provider=GoogleProvider(**reach))
            case Provider.OPENAI:
                from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
                from pydantic_ai.providers.openai import OpenAIProvider

                unkept = OpenAIResponsesModelSettings(openai_store=False)
                return OpenAIResponsesModel(self.name, provider=OpenAIProvider(**reach), settings=unkept)
            case Provider.OPENROUTER:
                from pydantic_ai.models.openrouter import OpenRouterModel
                from pydantic_ai.providers.openrouter import OpenRouterProvider

                return OpenRouterModel(self.name, provider=OpenRouterProvider(**reach))
            case _:
                from pydantic_ai.models.openai import OpenAIChatModel
                from pydantic_ai.profiles.openai import OpenAIModelProfile
                from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

                profile = OpenAIModelProfile(
                    supports_json_schema_output=True, openai_chat_supports_max_completion_tokens=False
                )
                server = OpenAICompatibleProvider("compatible", profile=profile, **reach)
                return OpenAIChatModel(self.name, provider=server)

    async def _send_only_our_own(self, request: httpx2.Request) -> None:
        for name in set(request.headers) - OWN_HEADERS:
            del request.headers[name]
        if name := KEY_HEADERS.get(self.provider, ""):
            request.headers[name] = self.key
        elif self.key:
            request.headers["Authorization"] = f"Bearer {self.key}"

    def _max_tokens(self, prompt: Prompt[BaseModel]) -> int:
        """Reasoning is paid for out of the same allowance. An owner's own server may have a small window."""
        return prompt.max_tokens + (2_000 if self.provider is Provider.COMPATIBLE else 4_000)

    def _price(self, usage: Usage | RequestUsage) -> Decimal | None:
        if self.own_rates:
            return self.own_rates.cost(int(usage.input_tokens or 0), int(usage.output_tokens or 0))
        return listed_cost(self.provider, self.name, self.address, usage)

    def _explain(self, error: Exception) -> str:
        company = COMPANIES.get(self.provider)
        return next(text for kind, text in FAILURES if isinstance(error, kind)).format(
            who=company or f"The server at {urlsplit(self.address).netloc}",
            name=self.name,
            spelling="the model’s name" if company else "the model’s name and the server’s address",
            reach="the internet connection" if company else "its address, and that it is running",
        )


@cache
def _trust() -> ssl.SSLContext:
    """Reading the system's certificates takes twice as long as all the rest of a call."""
    return httpx2.create_ssl_context()
