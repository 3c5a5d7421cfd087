"""readability-lxml's view of a page."""

import logging

import numpy as np
from lxml import etree

from browser.extract.layout import Layout, lay_out
from browser.extract.scorer.geometry import Array
from browser.extract.tree import Element, body_of, parse_html

# It logs pieces of the page, and tracebacks for failures that are handled here.
logging.getLogger("readability.readability").disabled = True


def readability_layout(body: Element) -> Layout:
    """The blocks that readability-lxml keeps of a cleaned body. There are none if it fails."""
    from readability import Document
    from readability.readability import Unparseable

    html = etree.tostring(body, method="html", encoding="unicode", with_tail=False)
    try:
        summary = Document(f"<html>{html}</html>").summary(html_partial=True, keep_all_images=True)
    except Unparseable:
        summary = ""
    return lay_out(body_of(parse_html(summary or "")))


def readability_votes(layout: Layout) -> Array:
    """Whether readability-lxml keeps each block."""
    kept = {block.text for block in readability_layout(layout.boxes[0].element).blocks}
    return np.array([block.text in kept for block in layout.blocks])
