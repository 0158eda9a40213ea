"""A T5 checkpoint as scales, run by numpy."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from agents.llm.local.tensors import read_tensors

Array = NDArray[np.float32]

START, END = 0, 1
LONGEST_QUESTION, LONGEST_ANSWER, LONGEST_SUGGESTION = 768, 40, 16  # tokens
BUCKETS, FARTHEST = 32, 128  # for the distance between two tokens
KNOWN_SIGNS = str.maketrans("£‘’“”", "$''\"\"")  # its vocabulary has no pound sign


class T5:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = SentencePieceProcessor(model_file=str(folder / "spiece.model"))
        # The file's numbers are not aligned, and multiplying those in place is many times slower.
        tensors = read_tensors(folder / "model.safetensors", np.float32)
        self.weights = {name.removesuffix(".weight"): tensor.copy() for name, tensor in tensors.items()}

    def weigh(self, question: str, answers: Sequence[str]) -> list[float]:
        wanted = [[*self._tokens(answer)[:LONGEST_ANSWER], END] for answer in answers]
        longest = max(map(len, wanted))
        rows = np.array([[START, *tokens, *[END] * (longest - len(tokens))] for tokens in wanted])
        chances = _softmax(
            self._linear(self._stack("decoder", rows[:, :-1], self._read(question)), "lm_head")
        )
        return [
            float(its[range(len(tokens)), tokens].prod(dtype=np.float64))
            for its, tokens in zip(chances, wanted, strict=True)
        ]

    def suggest(self, question: str) -> str:
        read, tokens = self._read(question), [START]
        while tokens[-1] != END and len(tokens) <= LONGEST_SUGGESTION:
            last = self._stack("decoder", np.array(tokens), read)[-1]
            tokens.append(int(self._linear(last, "lm_head")[: self.tokenizer.vocab_size()].argmax()))
        return self.tokenizer.decode(tokens) if tokens[-1] == END else ""

    def _read(self, question: str) -> Array:
        return self._stack("encoder", np.array([*self._tokens(question)[-LONGEST_QUESTION:], END]))

    def _tokens(self, text: str) -> list[int]:
        known = text.translate(KNOWN_SIGNS).encode(errors="replace").decode()
        return list(self.tokenizer.encode_as_ids(known))

    def _stack(self, name: str, tokens: NDArray[np.int_], read: Array | None = None) -> Array:
        """The decoder is given what the encoder has `read`, and cannot see ahead."""
        state, length = self.weights["shared"][tokens], tokens.shape[-1]
        biases = self.weights[f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias"]
        bias = biases[_buckets(length, both_ways=read is None)].transpose(2, 0, 1)
        if read is not None:
            bias = bias + np.triu(np.full((length, length), -np.inf, np.float32), 1)
        blocks = sum(key.startswith(name) and key.endswith("SelfAttention.q") for key in self.weights)
        for block in range(blocks):
            layers = (f"{name}.block.{block}.layer.{number}" for number in range(3))
            state = state + self._attend(next(layers), state, None, bias)
            if read is not None:
                state = state + self._attend(next(layers), state, read, np.zeros_like(bias[:, :1, :1]))
            state = state + self._feed_forward(next(layers), state)
        return self._norm(state, f"{name}.final_layer_norm")

    def _attend(self, layer: str, state: Array, to: Array | None, bias: Array) -> Array:
        state = self._norm(state, f"{layer}.layer_norm")
        name, to = (f"{layer}.SelfAttention", state) if to is None else (f"{layer}.EncDecAttention", to)
        query, key, value = (
            self._linear(source, f"{name}.{part}").reshape(*source.shape[:-1], len(bias), -1).swapaxes(-3, -2)
            for source, part in ((state, "q"), (to, "k"), (to, "v"))
        )
        heads = _softmax(query @ key.swapaxes(-1, -2) + bias) @ value
        return self._linear(heads.swapaxes(-3, -2).reshape(state.shape), f"{name}.o")

    def _feed_forward(self, layer: str, state: Array) -> Array:
        state, name = self._norm(state, f"{layer}.layer_norm"), f"{layer}.DenseReluDense"
        gate = self._linear(state, f"{name}.wi_0")
        gelu = gate / 2 * (1 + np.tanh(0.7978846 * (gate + 0.044715 * gate * gate * gate)))
        return self._linear(gelu * self._linear(state, f"{name}.wi_1"), f"{name}.wo")

    def _linear(self, state: Array, name: str) -> Array:
        return (state.reshape(-1, state.shape[-1]) @ self.weights[name].T).reshape(*state.shape[:-1], -1)

    def _norm(self, state: Array, name: str) -> Array:
        size: Array = np.sqrt(np.square(state).mean(-1, keepdims=True) + 1e-6)
        return state / size * self.weights[name]


load = cache(T5)


def _softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max(-1, keepdims=True))
    powers /= np.sum(powers, axis=-1, keepdims=True)
    return powers


def _buckets(length: int, both_ways: bool) -> NDArray[np.int_]:
    """Short distances each have a bucket, and longer ones share them on a log scale."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    count, distance = (BUCKETS // 2, abs(ahead)) if both_ways else (BUCKETS, np.maximum(-ahead, 0))
    exact = count // 2
    shared = exact + (np.log(np.maximum(distance, 1) / exact) / np.log(FARTHEST / exact) * exact).astype(int)
    first = count * (ahead > 0) * both_ways
    return np.where(distance < exact, distance, np.minimum(shared, count - 1)) + first
