"""The two routes of Hugging Face that a download uses, and a toy model to serve from them."""

import json
import re
from contextlib import suppress
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import numpy as np
from gguf.vocab import bytes_to_unicode


class FakeHub(ThreadingHTTPServer):
    """`repos` maps a name to its files, or to None for one that fails with 400."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.requests, self.downloads = {}, [], []
        self.stall_after = self.stated_size = None
        self.damaging = False
        self.closing = Event()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.requests.append(path)
        listing = re.fullmatch(r"/api/models/(.+)/tree/main", path)
        route = listing or re.fullmatch(r"/(.+)/resolve/main/(.+)", path)
        if not route or route[1] not in hub.repos:
            return self._answer(401, b"{}")  # as the real one does, to keep private names private
        files = hub.repos[route[1]]
        if files is None:
            return self._answer(400, b"{}")
        if listing:
            return self._answer(200, json.dumps([self._entry(*file) for file in files.items()]).encode())
        data = bytes(len(files[route[2]])) if hub.damaging else files[route[2]]
        start = int(re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "bytes=0-"))[1])
        hub.downloads.append((route[2], start))
        if start >= len(data):
            return self._answer(416, b"")
        if start:
            return self._answer(206, data[start:], {"Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"})
        return self._answer(200, data)

    def _entry(self, name, data):
        size = self.server.stated_size or len(data)
        entry = {"type": "file", "path": name, "size": size, "oid": sha1(data).hexdigest()}
        if name.endswith((".gguf", ".safetensors")):
            entry["lfs"] = {"oid": sha256(data).hexdigest(), "size": size, "pointerSize": 134}
        return entry

    def _answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        sent = body[: self.server.stall_after]
        with suppress(ConnectionError):
            self.wfile.write(sent)
        if len(sent) < len(body):
            self.server.closing.wait()

    def log_message(self, *_):
        pass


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
