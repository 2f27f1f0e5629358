"""The two routes of Hugging Face that a download uses, and a toy model to serve from them."""

import json
import re
from hashlib import sha1, sha256

import numpy as np
from gguf.vocab import bytes_to_unicode

from tests.fakes.server import Answer, FakeServer, json_answer


class FakeHub(FakeServer):
    """`repos` maps a name to its files, or to None for one that fails."""

    def __init__(self):
        self.repos, self.requests, self.downloads = {}, [], []
        self.stall_after = self.stated_size = None
        self.damaging = False
        super().__init__()

    def handle(self, request):
        self.requests.append(request.path)
        listing = re.fullmatch(r"/api/models/(.+)/tree/main", request.path)
        route = listing or re.fullmatch(r"/(.+)/resolve/main/(.+)", request.path)
        if not route or route[1] not in self.repos:
            return json_answer({}, 401)  # as the real one does, to keep private names private
        files = self.repos[route[1]]
        if files is None:
            return json_answer({}, 400)
        if listing:
            return json_answer([self._entry(*file) for file in files.items()])
        data = bytes(len(files[route[2]])) if self.damaging else files[route[2]]
        start = int(re.fullmatch(r"bytes=(\d+)-", request.headers.get("Range", "bytes=0-"))[1])
        self.downloads.append((route[2], start))
        if start >= len(data):
            return Answer(status=416)
        if start:
            return Answer(data[start:], 206, {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"})
        return Answer(self._stalling(data) if self.stall_after else data)

    def _stalling(self, data):
        yield data[: self.stall_after]
        self.closing.wait()

    def _entry(self, name, data):
        size = self.stated_size or len(data)
        entry = {"type": "file", "path": name, "size": size, "oid": sha1(data).hexdigest()}
        if name.endswith((".gguf", ".safetensors")):
            entry["lfs"] = {"oid": sha256(data).hexdigest(), "size": size, "pointerSize": 134}
        return entry


def toy_weights(template="<|im_start|>"):
    """A one-layer llama with a token for each byte. It only ever says letters, and never stops by itself."""
    tokens = [*(bytes_to_unicode()[byte] for byte in range(256)), "zq", "<|im_start|>", "<|im_end|>"]
    width = 64
    shapes = {"model.embed_tokens": (len(tokens), width), "lm_head": (len(tokens), width), "model.norm": (width,)}
    for name in ("input_layernorm", "post_attention_layernorm"):
        shapes[f"model.layers.0.{name}"] = (width,)
    for name in (*(f"self_attn.{x}" for x in "qkvo"), "mlp.gate", "mlp.up", "mlp.down"):
        shapes[f"model.layers.0.{name}_proj"] = (width, width)
    random, header, data = np.random.default_rng(0), {}, b""
    for name, shape in shapes.items():
        values = random.normal(size=shape).astype("<f2")
        if name == "lm_head":
            values[: ord("a")] = values[ord("z") + 1 :] = 0
        span = [len(data), len(data) + values.nbytes]
        header[f"{name}.weight"] = {"dtype": "F16", "shape": shape, "data_offsets": span}
        data += values.tobytes()
    described = {
        "config.json": {
            "model_type": "llama",
            "num_hidden_layers": 1,
            "num_attention_heads": 2,
            "hidden_size": width,
            "intermediate_size": width,
            "max_position_embeddings": 65_536,
            "rms_norm_eps": 1e-5,
            "vocab_size": len(tokens),
            "bos_token_id": 257,
            "eos_token_id": 258,
        },
        "tokenizer_config.json": {"chat_template": template},
        "tokenizer.json": {
            "pre_tokenizer": {"type": "ByteLevel"},
            "model": {"vocab": {token: number for number, token in enumerate(tokens[:257])}, "merges": ["z q"]},
            "added_tokens": [{"id": number, "content": tokens[number], "special": True} for number in (257, 258)],
        },
    }
    head = json.dumps(header).encode()
    return {name: json.dumps(value).encode() for name, value in described.items()} | {
        "model.safetensors": len(head).to_bytes(8, "little") + head + data,
    }
