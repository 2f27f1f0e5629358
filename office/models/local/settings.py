"""The config's `models.local`."""

from typing import Annotated

from office.core.config import Section, doc
from office.models.local.default import AUTO


class LocalSettings(Section, frozen=True):
    model: Annotated[
        str,
        doc(
            "A Hugging Face name (owner/name, or owner/name:QUANT), a GGUF file, or auto, which goes by the memory.",
            min_length=1,
        ),
    ] = AUTO
    idle_seconds: Annotated[float, doc("The model leaves memory after this long without a request.", gt=0)] = 600
    context_tokens: Annotated[int, doc("The context window. A larger one takes more memory.", ge=1024)] = 8192
    max_output_tokens: Annotated[int, doc("The longest reply.", ge=1)] = 1024
    threads: Annotated[int, doc("Processor threads; 0 lets llama.cpp choose.", ge=0)] = 0
