"""Settings for the memory and its embedding model."""

from dataclasses import dataclass

from browser.settings.fields import setting

DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class MemorySettings:
    download_model: bool = setting(
        True, "Download the embedding model", "Search by meaning needs a 23 MB model, fetched once."
    )
    embedding_model: str = setting(
        DEFAULT_EMBEDDING_MODEL,
        "Embedding model",
        "The name of an ONNX sentence model on Hugging Face, or a folder that holds one. "
        "Leave it empty to search by words alone. After a change, pages are indexed again in the background.",
    )
