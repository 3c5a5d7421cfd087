"""The result of an extraction."""

from dataclasses import dataclass
from typing import Any

MODES = ("auto", "article", "app", "readability")
DEFAULT_MAX_TOKENS = 12_500


@dataclass(frozen=True)
class Page:
    """A page, ready for people and for models."""

    kind: str
    """`article` or `app`."""
    url: str
    title: str
    content: str
    """For a model, within the budget: Markdown (article) or simplified HTML (app)."""
    text: str
    """The main content as plain text, with a blank line between blocks. Never cut."""
    markdown: str
    """The main content as Markdown. Never cut."""
    metadata: dict[str, Any]
    truncated: bool
    token_estimate: int
    links: tuple[str, ...] = ()
    """The absolute web addresses that the main content links to."""
