"""Makes a faster-whisper model from OpenAI's published weights. CTranslate2's own converter would need torch."""

import json
from pathlib import Path

import numpy


def convert(name, target):
    from ctranslate2.specs import WhisperSpec
    from huggingface_hub import hf_hub_download

    config, generation, tokenizer = (
        json.loads(Path(hf_hub_download(name, file)).read_bytes())
        for file in ("config.json", "generation_config.json", "tokenizer.json")
    )
    weights = _tensors(Path(hf_hub_download(name, "model.safetensors")).read_bytes())
    spec = WhisperSpec(
        *(config[f"{side}_{key}"] for side in ("encoder", "decoder") for key in ("layers", "attention_heads"))
    )

    def linear(part, *names):
        matrices = [weights[f"{name}.weight"] for name in names]
        part.weight = numpy.concatenate(matrices)
        zeros = numpy.zeros(len(matrices[0]), "float32")
        part.bias = numpy.concatenate([weights.get(f"{name}.bias", zeros) for name in names])

    def norm(part, name):
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part, name, *groups):
        for matrix, group in zip(part.linear, [*groups, ["out"]], strict=True):
            linear(matrix, *(f"{name}.{role}_proj" for role in group))
        norm(part.layer_norm, f"{name}_layer_norm")

    for side, stack in [("encoder", spec.encoder), ("decoder", spec.decoder)]:
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            prefix = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{prefix}.self_attn", "qkv")
            if side == "decoder":
                attention(layer.attention, f"{prefix}.encoder_attn", "q", "kv")
            linear(layer.ffn.linear_0, f"{prefix}.fc1")
            linear(layer.ffn.linear_1, f"{prefix}.fc2")
            norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    spec.register_vocabulary(sorted(ids, key=ids.get))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    target.mkdir(parents=True)
    spec.save(str(target))
    (target / "tokenizer.json").write_text(json.dumps(tokenizer))
    return target


def _tensors(data):
    start = 8 + int.from_bytes(data[:8], "little")
    tensors = {}
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = entry["data_offsets"]
            flat = numpy.frombuffer(data[start + first : start + last], {"F32": "<f4", "F16": "<f2"}[entry["dtype"]])
            tensors[name.removeprefix("model.")] = flat.reshape(entry["shape"]).astype("float32")
    return tensors
