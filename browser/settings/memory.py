"""Settings for the memory and its embedding model."""

from dataclasses import dataclass

from browser.settings.fields import setting


@dataclass(frozen=True)
class MemorySettings:
    download_model: bool = setting(
        True, "Download the embedding model", "Search by meaning needs a 23 MB model, fetched once."
    )
