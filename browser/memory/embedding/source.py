"""Keeps the chosen model loaded, and says why when there is none."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from browser.memory.embedding import files
from browser.settings.memory import MemorySettings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_RETRY_SECONDS = 600
_BY_WORDS = "Search and keywords go by words alone"


class Embedder(Protocol):
    id: str
    """Differs between models, whose vectors must never be compared."""
    multilingual: bool

    def embed(self, texts: Sequence[str]) -> "NDArray[np.float32]":
        """A unit vector for each text, as the rows of a matrix."""


@dataclass(frozen=True)
class ModelStatus:
    state: Literal["ready", "downloading", "missing", "off", "failed"]
    message: str
    progress: float = 0.0


class ModelSource:
    """Follows the settings. Only `download` uses the network; another process's download is noticed."""

    def __init__(self, settings: Callable[[], MemorySettings]) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._loaded_from: tuple[files.ModelFiles, int] | None = None
        self._embedder: Embedder | None = None
        self._download: tuple[str, ModelStatus] | None = None
        self._retry_at = 0.0

    def embedder(self) -> Embedder | None:
        model = self._name()
        with self._lock:
            found = files.find_model(model) if model else None
            if found is None:
                self._loaded_from = self._embedder = None
            elif (stamp := (found, found.weights.stat().st_mtime_ns)) != self._loaded_from:
                self._embedder, self._loaded_from = _load(found), stamp
            return self._embedder

    def status(self) -> ModelStatus:
        model = self._name()
        if not model:
            return ModelStatus("off", f"No embedding model is chosen. {_BY_WORDS}.")
        if self.embedder():
            return ModelStatus("ready", f"Search and keywords use {model}.", 1.0)
        if self._download and self._download[0] == model:
            return self._download[1]
        if not files.is_hub_name(model):
            return ModelStatus(
                "failed",
                f"The folder {model} needs a working .onnx sentence model and its tokenizer.json. "
                f"{_BY_WORDS} until you mend it or choose another model in the settings.",
            )
        if self._loaded_from:
            return ModelStatus(
                "failed", f"The model {model} is damaged. {_BY_WORDS} until it is downloaded again."
            )
        if not self._settings().download_model:
            return ModelStatus("off", f"Downloading the embedding model is switched off. {_BY_WORDS}.")
        return ModelStatus("missing", f"The embedding model is not downloaded yet. {_BY_WORDS} until it is.")

    def download(self, progress: Callable[[ModelStatus], object] | None = None) -> ModelStatus:
        """Fetch the model if it is missing or damaged and the settings allow. Blocks; failure is a status."""
        model = self._name()
        waiting = self._download and self._download[0] == model and time.monotonic() < self._retry_at
        if waiting or not self._settings().download_model or not files.is_hub_name(model) or self.embedder():
            return self.status()

        def report(fraction: float) -> None:
            status = ModelStatus("downloading", f"Downloading the embedding model: {fraction:.0%}", fraction)
            self._download = (model, status)
            if progress:
                progress(status)

        self._retry_at = time.monotonic() + _RETRY_SECONDS
        is_damaged = self._loaded_from is not None
        if is_damaged:
            files.discard_download(model)
        try:
            report(0.0)
            files.download_model(model, files.download_folder(model), report, reuse_cache=not is_damaged)
            cause = "its files are not a working sentence model"
        except Exception as error:  # the hub client raises its own, its HTTP library's and the system's
            cause = getattr(error, "strerror", None) or "check the connection and the model's name"
        failure = f"Could not download {model}: {cause}. {_BY_WORDS}; Clew will try again later."
        self._download = None if self.embedder() else (model, ModelStatus("failed", failure))
        return self.status()

    def _name(self) -> str:
        return self._settings().embedding_model.strip()


def _load(found: files.ModelFiles) -> Embedder | None:
    from browser.memory.embedding.onnx import OnnxEmbedder

    try:
        return OnnxEmbedder(found)
    except Exception:  # ONNX Runtime's errors share no narrower base class
        return None
