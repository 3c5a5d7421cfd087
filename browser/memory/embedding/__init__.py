"""The sentence model: finding it, fetching it and running it."""

from browser.memory.embedding.source import Embedder, ModelSource, ModelStatus

__all__ = ["Embedder", "ModelSource", "ModelStatus"]
