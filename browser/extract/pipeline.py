"""From HTML to a `Page`."""

from browser.extract.cleaning import clean
from browser.extract.decoding import decode
from browser.extract.layout import lay_out
from browser.extract.page import DEFAULT_MAX_TOKENS, Page
from browser.extract.tree import parse_html


def extract(
    html: str | bytes, url: str = "", mode: str = "auto", max_tokens: int | None = DEFAULT_MAX_TOKENS
) -> Page:
    """Find the main content of an HTML page."""
    root = parse_html(html if isinstance(html, str) else decode(html))
    title = " ".join((root.findtext(".//title") or "").split())
    blocks = lay_out(clean(root)).blocks
    text = "\n\n".join(block.text for block in blocks if 2 * block.linked < len(block.text))
    content = text if max_tokens is None else text[: 4 * max_tokens]
    metadata = {"kind": "article", "title": title, "sensitive": None}
    return Page("article", url, title, content, text, text, metadata, content != text, len(content) // 4)


def extract_document(
    data: bytes,
    url: str = "",
    content_type: str = "",
    mode: str = "auto",
    max_tokens: int | None = DEFAULT_MAX_TOKENS,
) -> Page:
    """Extract a document from its bytes."""
    return extract(decode(data, content_type), url, mode, max_tokens)
