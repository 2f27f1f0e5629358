"""Turns texts into vectors of length one: by an OpenAI-compatible API, or by a local ONNX model.

The daemon needs only the settings. The embedders run in the memory's child process.
"""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias

from office.core.cache import cache_folder
from office.core.children import NO_TELEMETRY
from office.core.config import Section, Url, doc
from office.core.errors import OfficeError
from office.core.files import slug
from office.core.text import cut_to_tokens
from office.web.client import Http

if TYPE_CHECKING:
    from numpy.typing import NDArray

Matrix: TypeAlias = "NDArray[Any]"

WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
LOCAL_TOKENS = 256
API_TOKENS = 500
API_BATCH = 64


class EmbeddingApi(Section, frozen=True):
    api_base: Annotated[Url, doc("The API's address, up to /embeddings.")]
    model: Annotated[str, doc("The model's name, as the provider spells it.", min_length=1)]
    api_key: Annotated[str, doc("Sent as a bearer token.", secret=True)] = ""


class Embedded(NamedTuple):
    vectors: Matrix
    """One row for each text. A text that the model cannot read gets zeros, and so is close to nothing."""
    tokens: list[Matrix]
    """For each text, a row for each word, as it is meant there. An API gives none."""


class ApiEmbedder:
    def __init__(self, settings: EmbeddingApi) -> None:
        self._settings, self._http = settings, Http()
        self._batch, self._size = API_BATCH, 0

    def embed(self, texts: Sequence[str]) -> Embedded:
        rows: list[list[float]] = []
        while batch := texts[len(rows) : len(rows) + self._batch]:
            if answer := self._ask([cut_to_tokens(text, API_TOKENS).strip() or "-" for text in batch]):
                rows += answer
                self._size = len(answer[0])
            elif len(batch) > 1:  # some providers take ten texts at a time, or one
                self._batch = len(batch) // 2
            elif self._size:  # one text that is refused must not keep out all that come after it
                rows.append([0.0] * self._size)
                self._batch = API_BATCH
            else:
                raise OfficeError("The embedding API refuses every request. Check memory.embedding_api.model.")
        vectors = _unit_rows(rows)
        return Embedded(vectors, [vectors[:0]] * len(texts))

    def _ask(self, texts: list[str]) -> list[list[float]] | None:
        """None if it refuses these texts. Its own explanation is not passed on, because it may quote them."""
        import httpx

        api = self._settings
        url = api.api_base.rstrip("/").removesuffix("/embeddings") + "/embeddings"
        headers = {"Authorization": f"Bearer {api.api_key.strip()}"} if api.api_key else {}
        try:
            response = self._http.client.post(url, headers=headers, json={"model": api.model, "input": texts})
            if response.status_code in (400, 413, 422):
                return None
            items = sorted(response.raise_for_status().json()["data"], key=lambda item: item.get("index", 0))
            return [list(map(float, item["embedding"])) for item, _ in zip(items, texts, strict=True)]
        except httpx.HTTPStatusError as error:
            problem = f"answered {error.response.status_code}"
        except httpx.HTTPError as error:
            problem = f"cannot be reached ({type(error).__name__})"
        except (ValueError, LookupError, TypeError, AttributeError):
            problem = "did not answer with one vector for each text"
        raise OfficeError(f"The embedding API {problem}. Check memory.embedding_api.")


class LocalEmbedder:
    """A sentence-transformers model with mean pooling. `counts` picks the tokens whose own vectors are wanted."""

    def __init__(self, name: str, home: Path, counts: Callable[[str], object] = bool) -> None:
        os.environ.update(NO_TELEMETRY)  # for the benchmarks, which load it outside a child
        import onnxruntime
        from tokenizers import Tokenizer

        folder = path if (path := home / Path(name).expanduser()).is_dir() else _downloaded(name)
        if not (weights := _weights_in(folder)) or not (folder / "tokenizer.json").exists():
            raise OfficeError(f"memory.local_model: {name} needs tokenizer.json and one of {', '.join(WEIGHTS)}.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        except Exception as error:
            raise OfficeError(f"The embedder in {folder} is damaged. Delete that folder, or replace it.") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LOCAL_TOKENS)
        self._counts = counts
        self._inputs = [item.name for item in self._session.get_inputs()]
        self._reads_chinese = self._tokenizer.token_to_id("[UNK]") not in self._tokenizer.encode("牙医预约").ids

    def embed(self, texts: Sequence[str]) -> Embedded:
        """One at a time: quantized weights give a text another vector in other company, and padding costs time."""
        vectors, tokens = zip(*(self._embed(text[: 20 * LOCAL_TOKENS]) for text in texts), strict=True)
        return Embedded(_unit_rows(vectors), list(map(_unit_rows, tokens)))

    def _embed(self, text: str) -> tuple[Matrix, Matrix]:
        import numpy as np

        # To an English model, all Chinese looks alike.
        unreadable = not self._reads_chinese and len(re.findall("[\u3040-\u9fff]", text)) > len(text) / 4
        encoded = self._tokenizer.encode("" if unreadable else text)
        ids = np.array([encoded.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Matrix = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        wanted = [token[0] not in "[<" and bool(self._counts(token)) for token in encoded.tokens]
        return states.mean(axis=0) * (not unreadable), states[wanted]


def _weights_in(folder: Path) -> Path | None:
    return next((folder / name for name in WEIGHTS if (folder / name).exists()), None)


def _downloaded(name: str) -> Path:
    """Once the weights are there, nothing is asked of the network."""
    folder = cache_folder() / "embedders" / slug(name)
    if not _weights_in(folder):
        from huggingface_hub import hf_hub_download, list_repo_tree

        try:
            served = {file.path for file in list_repo_tree(name, recursive=True)}
            for file in ["tokenizer.json", *[file for file in WEIGHTS if file in served][:1]]:
                hf_hub_download(name, file, local_dir=folder)
        except Exception as error:
            raise OfficeError(
                f"The embedder {name} could not be downloaded from Hugging Face ({type(error).__name__}). Check "
                "the network and memory.local_model, set HF_ENDPOINT to a mirror, or set memory.embedding_api."
            ) from error
    return folder


def _unit_rows(rows: Any) -> Matrix:
    import numpy as np

    matrix = np.nan_to_num(np.array(rows, dtype=np.float32))
    scaled: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)
    return scaled
