"""A GGUF file run by llama.cpp, inside this process."""

import atexit
import json
import os
import re
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from agents.llm.local.forced import OpenError, forced_answer
from agents.llm.prompt import Prompt, Reply, UnreachableError

CONTEXT = 8192  # tokens, shared by the slots
SLOTS = 8  # prefixes that stay cached
MOST_CHARACTERS = 20 * CONTEXT  # far past what could fit, and refused without being tokenised

NOT_DOWNLOADED = "The model has not finished downloading. The Models page shows how far it has got."
TOO_LONG = "This is too long for the model on this computer to read in one go."

# llama.cpp reads these as the end of a turn wherever they stand, so a document could speak as the owner.
TURN_MARKER = re.compile(r"<(?=[|｜]|/?s>|(?:start|end)_of_turn>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")

_lock = threading.Lock()  # one answer at a time: each already uses every core
_engines: dict[Path, "_Engine"] = {}
_exiting = threading.Event()


@dataclass(frozen=True)
class Local:
    path: Path

    def complete(self, prompt: Prompt[BaseModel]) -> Reply:
        if not self.path.exists():
            raise UnreachableError(NOT_DOWNLOADED)
        with suppress(OpenError):
            return Reply(json.dumps(forced_answer(prompt.answer.model_json_schema())), was_asked=False)
        with _lock:
            chunks = [] if _exiting.is_set() else _engine(self.path).run(prompt)
        if _exiting.is_set():
            # Failing would blame the model. This thread ends with the process, and its task runs again.
            threading.Event().wait()
        if error := chunks[-1].get("error"):
            if error["type"] == "exceed_context_size_error":
                raise UnreachableError(TOO_LONG)
            raise UnreachableError(f"The model on this computer could not answer: {error['message']}")
        choices = [choice for chunk in chunks for choice in chunk["choices"]]
        return Reply(
            text="".join(choice["delta"].get("content") or "" for choice in choices),
            whole=choices[-1]["finish_reason"] == "stop",
            tokens_in=chunks[-1]["usage"]["prompt_tokens"],
            tokens_out=chunks[-1]["usage"]["completion_tokens"],
        )

    def quote(self, prompt: Prompt[BaseModel]) -> Decimal:
        return Decimal(0)


class _Engine:
    def __init__(self, path: Path) -> None:
        # Threads that spin while they wait are several times slower once anything else wants a core.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
        import xllamacpp

        params = xllamacpp.CommonParams()
        params.model.path = str(path)
        params.n_ctx = CONTEXT
        params.n_batch = params.n_ubatch = 128  # an answer can be abandoned only between batches
        params.n_parallel = SLOTS
        params.kv_unified = True
        params.cache_idle_slots = False
        params.cache_ram_mib = 0
        params.warmup = False
        params.verbosity = -1
        # The library always listens on a loopback port. Nobody is given this key.
        params.api_keys = [secrets.token_urlsafe()]
        params.ui = params.endpoint_slots = False
        try:
            self.server = xllamacpp.Server(params)
        except RuntimeError as error:
            raise UnreachableError(
                f"{path.name} would not load. It may be damaged, or too big for this computer’s memory."
            ) from error
        self.slots: dict[object, int] = {}  # least recently used first

    def run(self, prompt: Prompt[BaseModel]) -> list[dict[str, Any]]:
        """The answer's chunks. It is streamed only so that it can be abandoned."""
        chunks = []

        def collect(chunk: dict[str, Any]) -> bool:
            chunks.append(chunk)
            return _exiting.is_set()

        request = {
            "messages": _messages(prompt),
            "grammar": _grammar(prompt.answer),
            "max_tokens": prompt.max_tokens,
            "temperature": 0,
            "id_slot": self._slot((prompt.instructions, prompt.examples)),
            "chat_template_kwargs": {"enable_thinking": False},
            "stream": True,
            "stream_options": {"include_usage": True},
            "return_progress": True,
        }
        self.server.handle_chat_completions(request, collect)
        return chunks

    def _slot(self, prefix: object) -> int:
        """Each prefix keeps to its own slot. Left to choose, llama.cpp overwrites one that starts alike."""
        if prefix in self.slots:
            slot = self.slots.pop(prefix)
        elif len(self.slots) < SLOTS:
            slot = len(self.slots)
        else:
            slot = self.slots.pop(next(iter(self.slots)))
        self.slots[prefix] = slot
        return slot


def _engine(path: Path) -> _Engine:
    if path not in _engines:
        _engines[path] = _Engine(path)
    return _engines[path]


@atexit.register
def _unload() -> None:
    """llama.cpp crashes if the process ends while it is at work."""
    _exiting.set()
    with _lock:
        _engines.clear()


def _messages(prompt: Prompt[BaseModel]) -> list[dict[str, str]]:
    turns = [("system", prompt.instructions)]
    for question, answer in prompt.examples:
        turns += [("user", question), ("assistant", answer)]
    turns.append(("user", prompt.question))
    if sum(len(text) for _, text in turns) > MOST_CHARACTERS:
        raise UnreachableError(TOO_LONG)
    return [
        {"role": role, "content": TURN_MARKER.sub(r"\g<0> ", text).encode(errors="replace").decode()}
        for role, text in turns
    ]


class _NothingExtra(GenerateJsonSchema):
    """A JSON schema allows keys that it does not name, and a small model would invent some."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        return {**super().model_schema(schema), "additionalProperties": False}


def _grammar(answer: type[BaseModel]) -> str:
    from xllamacpp import json_schema_to_grammar

    # A space costs as much time as a word. Without `lenient`, one unknown keyword lifts every constraint.
    options = {"whitespace_flexible": False, "coerce_one_of": True, "lenient": True}
    schema = answer.model_json_schema(schema_generator=_NothingExtra)
    return str(json_schema_to_grammar({**schema, "x-guidance": options}))
