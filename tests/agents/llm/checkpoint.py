"""A tiny Llama with random weights, in the same files as the built-in model."""

import json

import numpy as np
from gguf.vocab import bytes_to_unicode

WIDTH = 64
CONTROL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def files():
    tokens = [*CONTROL, *bytes_to_unicode().values(), "th"]
    config = {
        "bos_token_id": 1,
        "eos_token_id": 2,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "max_position_embeddings": 8192,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "num_key_value_heads": 2,
        "rms_norm_eps": 1e-5,
        "rope_theta": 10_000,
    }
    tokenizer = {
        "added_tokens": [{"content": token} for token in CONTROL],
        "model": {"vocab": {token: number for number, token in enumerate(tokens)}, "merges": ["t h"]},
    }
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "tokenizer_config.json": json.dumps({"chat_template": TEMPLATE}).encode(),
        "model.safetensors": _weights(len(tokens)),
    }


def _weights(vocabulary):
    shapes = {"embed_tokens": (vocabulary, WIDTH), "norm": (WIDTH,)}
    shapes |= {f"layers.0.{name}_layernorm": (WIDTH,) for name in ("input", "post_attention")}
    shapes |= {f"layers.0.self_attn.{name}_proj": (WIDTH, WIDTH) for name in "qkvo"}
    shapes |= {f"layers.0.mlp.{name}_proj": (WIDTH, WIDTH) for name in ("gate", "up", "down")}
    random, index, data = np.random.default_rng(0), {}, b""
    for name, shape in shapes.items():
        numbers = (random.standard_normal(shape, np.float32).view(np.uint32) >> 16).astype("<u2").tobytes()
        offsets = [len(data), len(data) + len(numbers)]
        index[f"model.{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": offsets}
        data += numbers
    header = json.dumps(index).encode()
    return len(header).to_bytes(8, "little") + header + data


def scales_files():
    """Stand-ins that can be downloaded, though not loaded."""
    return {"scales.model": b"a vocabulary", "scales.safetensors": b"some weights"}
