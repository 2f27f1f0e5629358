"""Turns a model's original safetensors weights into a 4-bit GGUF file, a few rows at a time and without torch."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quant
from numpy.typing import NDArray

from office.core.errors import OfficeError

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "granite": gguf.MODEL_ARCH.GRANITE, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
# llama.cpp knows each way of splitting text by a name. These are told apart by their steps in tokenizer.json.
SPLITTERS = {("ByteLevel",): "refact", ("Digits", "ByteLevel"): "smollm", ("Split", "ByteLevel"): "smaug-bpe"}
STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
WEIGHTS_AT_ONCE = 1 << 18
DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.jinja")


class Unconvertible(OfficeError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"It cannot be converted here: {reason}. Name a GGUF repository or file in its place.")


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: list[int]
    stored_as: str
    file: Path
    offset: int

    @property
    def quant(self) -> Quant:
        if len(self.shape) == 1 or self.shape[-1] % 32:
            return Quant.F32
        return Quant.Q8_0 if re.search("embed_tokens|lm_head", self.name) else Quant.Q4_0

    def rows(self, count: int) -> Iterator[NDArray[np.float32]]:
        """Its values, `count` rows at a time."""
        width, size = self.shape[-1], prod(self.shape)
        with self.file.open("rb") as file:
            file.seek(self.offset)
            for start in range(0, size, count * width):
                raw = np.fromfile(file, STORED_AS[self.stored_as], min(count * width, size - start)).reshape(-1, width)
                # A bfloat16 is the upper half of a float32.
                yield (raw.astype("<u4") << 16).view("<f4") if self.stored_as == "BF16" else raw.astype("<f4")


def describe(source: Path) -> gguf.GGUFWriter:
    """Everything but the weights. It needs only the DESCRIPTIONS, so a model is refused before the long download."""
    config = _json(source / "config.json")
    if config.get("model_type") not in ARCHITECTURES:
        raise Unconvertible(f"its architecture is {config.get('model_type')}, not one of {', '.join(ARCHITECTURES)}")
    for feature in ("rope_scaling", "attention_bias", "mlp_bias"):
        if config.get(feature):
            raise Unconvertible(f"it uses {feature}")
    writer = gguf.GGUFWriter(None, config["model_type"])
    _add_shape(writer, config)
    _add_vocabulary(writer, source, config)
    return writer


def convert(source: Path, target: Path, progress: Callable[[float], None]) -> None:
    writer, config = describe(source), _json(source / "config.json")
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    tensors = [tensor for file in sorted(source.glob("*.safetensors")) for tensor in _tensors(file)]
    for tensor in tensors:
        name = names.get_name(tensor.name, try_suffixes=[".weight"])
        if name is None or tensor.stored_as not in STORED_AS:
            raise Unconvertible(f"it holds the {tensor.stored_as} tensor {tensor.name}")
        shape = gguf.quant_shape_to_byte_shape(tensor.shape, tensor.quant)
        writer.add_tensor_info(name, shape, np.dtype(np.uint8), prod(shape), tensor.quant)
    writer.write_header_to_file(target)
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for done, tensor in enumerate(tensors, 1):
        writer.write_tensor_data(np.concatenate(list(_quantized(tensor, _head_size(config)))))
        progress(done / len(tensors))
    writer.close()


def _quantized(tensor: Tensor, head_size: int) -> Iterator[NDArray[Any]]:
    width = tensor.shape[-1]
    for rows in tensor.rows(max(WEIGHTS_AT_ONCE // width // head_size, 1) * head_size):
        if re.search(r"\.[qk]_proj\.", tensor.name):
            # The originals keep each head's rotary pairs in two halves; llama.cpp wants them side by side.
            rows = rows.reshape(-1, 2, head_size // 2, width).swapaxes(1, 2).reshape(-1, width)
        yield gguf.quantize(rows, tensor.quant)


def _tensors(file: Path) -> Iterator[Tensor]:
    with file.open("rb") as stream:
        length = int.from_bytes(stream.read(8), "little")
        header = json.loads(stream.read(length))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        yield Tensor(name, entry["shape"], entry["dtype"], file, 8 + length + entry["data_offsets"][0])


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config.get("num_key_value_heads", config["num_attention_heads"]))
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(config.get("rope_parameters", config).get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _json(source / "tokenizer.json")
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = tuple(step.get("type", "") for step in splitter.get("pretokenizers", [splitter]))
    if steps not in SPLITTERS:
        raise Unconvertible("its tokenizer is not a byte-level BPE of a known kind")
    vocabulary = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        vocabulary[added["id"]] = (added["content"], kind)
    tokens = [vocabulary.get(n, (f"[PAD{n}]", gguf.TokenType.UNUSED)) for n in range(config["vocab_size"])]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[steps])
    writer.add_token_list([text for text, _ in tokens])
    writer.add_token_types([kind for _, kind in tokens])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


def _head_size(config: dict[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _json(path: Path) -> Any:
    if not path.exists():
        raise Unconvertible(f"it has no {path.name}")
    return json.loads(path.read_bytes())
