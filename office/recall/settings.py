"""The config's `memory` key."""

from typing import Annotated

from office.core.config import Section, doc
from office.models.embeddings import EmbeddingApi


class MemorySettings(Section, frozen=True):
    enabled: Annotated[bool, doc("Whether anything is remembered beyond the session window.")] = True
    retrieve_top_k: Annotated[int, doc("The most memories that go in with a message.", ge=0, le=100)] = 5
    recall_tokens: Annotated[int, doc("The most tokens that they take together.", ge=50)] = 400
    relevance_floor: Annotated[float, doc("The similarity that recalls a memory unasked.", ge=0, le=1)] = 0.35
    similarity_threshold: Annotated[
        float, doc("A new fact this similar to an old one is a duplicate, unless it differs in substance.", ge=0, le=1)
    ] = 0.92
    quiet_seconds: Annotated[float, doc("Facts are taken from a chat that has been quiet this long.", ge=0)] = 600
    vectors: Annotated[bool, doc("Whether to search by meaning too. Without, no child process is started.")] = True
    idle_seconds: Annotated[float, doc("LanceDB and the embedder exit after this long unused.", gt=0)] = 300
    wait_seconds: Annotated[float, doc("The longest that a reply waits for the vector search.", ge=0, le=60)] = 0.5
    embedding_api: Annotated[EmbeddingApi | None, doc("Who makes embeddings; by default a local model.")] = None
    local_model: Annotated[
        str, doc("The local embedder: a Hugging Face name, or a folder, with ONNX weights.", min_length=1)
    ] = "Xenova/all-MiniLM-L6-v2"

    @property
    def embedder(self) -> str:
        """Vectors from different embedders cannot be compared."""
        return f"{api.model} at {api.api_base}" if (api := self.embedding_api) else self.local_model
