"""Turns a SmolLM2 checkpoint, which is a Llama in bfloat16 safetensors, into a quantised GGUF file."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from numpy.typing import NDArray

from agents.llm.local.tensors import read_tensors

ROWS_AT_ONCE = 256  # small enough to stay in the processor's cache


def convert(source: Path, target: Path, on_tensor: Callable[[], None]) -> None:
    """Only a finished file gets to `target`, and one tensor at a time is held in memory."""
    config = _json(source / "config.json")
    tensors = read_tensors(source / "model.safetensors", np.uint16)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    draft = source / "draft.gguf"
    writer = gguf.GGUFWriter(draft, "llama")
    _describe_network(writer, config)
    _describe_tokenizer(writer, source, config)
    for name, tensor in tensors.items():
        precision = _precision(name, tensor)
        size = int(np.prod(gguf.quant_shape_to_byte_shape(tensor.shape, precision)))
        gguf_name = str(names.get_name(name, try_suffixes=(".weight",)))
        writer.add_tensor_info(gguf_name, tensor.shape, np.dtype(np.float32), size, precision)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for name, tensor in tensors.items():
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the checkpoint pairs the two halves of a head.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        writer.write_tensor_data(_quantised(tensor, _precision(name, tensor)))
        on_tensor()
    writer.close()
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(target)


def _precision(name: str, tensor: NDArray[np.uint16]) -> Precision:
    if tensor.ndim == 1:
        return Precision.F32
    # The embeddings also score every next token, so they keep more of their precision.
    return Precision.Q8_0 if "embed_tokens" in name else Precision.Q4_0


def _quantised(tensor: NDArray[np.uint16], precision: Precision) -> NDArray[Any]:
    pieces = (tensor[row : row + ROWS_AT_ONCE] for row in range(0, len(tensor), ROWS_AT_ONCE))
    # A bfloat16 is the top half of a float32.
    floats = ((piece.astype(np.uint32) << 16).view(np.float32) for piece in pieces)
    return np.concatenate([gguf.quantize(piece, precision) for piece in floats])


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _json(source / "tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_json(source / "tokenizer_config.json")["chat_template"])


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())
