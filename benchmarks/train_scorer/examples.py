"""Training pages: the data sets as they are, and plainer copies that stand for the rest of the web.

The data sets are modern, long and English. So each page is also shown once with some of that taken
away: its class names and semantic tags, its language, or most of its length.
"""

import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from benchmarks.datasets import rows
from benchmarks.train_scorer.labels import label_blocks, words
from browser.extract.cleaning import clean
from browser.extract.layout import Layout, lay_out
from browser.extract.metadata import Head, read_head
from browser.extract.scorer.features import Bags, shape_features, word_bags
from browser.extract.scorer.geometry import Array, Geometry
from browser.extract.tree import Element, discard, parse_html

FOLDS = 5
_SEMANTIC_TAGS = ("main", "article", "section", "nav", "aside", "header", "footer", "figure", "figcaption")


@dataclass
class Example:
    """One page, with the share of each block that is main content."""

    key: str
    kind: str
    site: str
    variant: str
    page: Geometry
    shape: Array
    bags: Bags
    word_counts: Array
    labels: Array
    reference_words: int


def pages() -> Iterator[dict[str, Any]]:
    """The rows of WCXB and Zyte, each with a `type`."""
    yield from rows("wcxb/*")
    for row in rows("zyte/articles"):
        yield row | {"type": "zyte"}


def site_of(row: dict[str, Any]) -> str:
    """The registered name in a row's address, so that subdomains stay together."""
    labels = (urlsplit(row["url"]).hostname or row["id"]).split(".")
    is_suffix = len(labels) > 2 and labels[-2] in ("co", "com", "org", "ac", "gov", "net", "edu")
    return labels[-3] if is_suffix else labels[-min(2, len(labels))]


def fold_of(site: str) -> int:
    return zlib.crc32(site.encode()) % FOLDS


def examples_of(row: dict[str, Any]) -> Iterator[Example]:
    """The page as it is, and one plainer copy."""
    root = parse_html(row["html"])
    head = read_head(root, row["url"])
    body = clean(root)
    layout = lay_out(body)
    if not layout.blocks:
        return
    original = _example(row, "original", layout, head, row["text"])
    yield original

    chance = random.Random(row["id"])
    variant = chance.choice(["bare", "bare foreign", "foreign", "short", "short bare", "short foreign"])
    reference = row["text"]
    if "short" in variant:
        reference = _shorten(body, layout, original.labels, chance)
    if "bare" in variant:
        _strip_names(body)
        head = Head(head.title)
        if chance.random() < 0.4:
            _use_line_breaks(body)
    layout = lay_out(body)
    if layout.blocks and reference:
        copy = _example(row, variant, layout, head, reference)
        if "foreign" in variant:
            # Other languages share a few words with English: names, brands and symbols.
            copy.bags.openings[:] = [
                [word if zlib.crc32(word.encode()) % 12 == 0 else "" for word in bag]
                for bag in copy.bags.openings
            ]
        yield copy


def _example(row: dict[str, Any], variant: str, layout: Layout, head: Head, reference: str) -> Example:
    page, bags = Geometry(layout), word_bags(layout)
    counts, labels = label_blocks([block.text for block in layout.blocks], reference)
    return Example(
        row["id"], row["type"], site_of(row), variant, page, shape_features(layout, page, bags, head),
        bags, counts, labels, len(words(reference)),
    )  # fmt: skip


def _strip_names(body: Element) -> None:
    for element in body.iter():
        for name in ("class", "id", "role", "itemprop"):
            element.attrib.pop(name, None)
        if element.tag in _SEMANTIC_TAGS:
            element.tag = "div"


def _use_line_breaks(body: Element) -> None:
    """Mark up paragraphs, list items and headings as pages did before stylesheets."""
    for element in list(body.iter("p", "li", "h1", "h2", "h3", "h4")):
        for _ in range(1 if element.tag == "li" else 2):
            element.addnext(element.makeelement("br"))
        element.tag = "font" if element.tag in ("p", "li") else "b"


def _shorten(body: Element, layout: Layout, labels: Array, chance: random.Random) -> str:
    """Keep the first few blocks of content and a random part of the rest. Returns the new reference."""
    content = np.flatnonzero(labels > 0.5)
    kept = set(content[: chance.choice([2, 3, 5, 8, 12])].tolist())
    thinning = chance.choice([0.1, 0.4, 0.7, 1.0])
    doomed = [
        box.element
        for box in layout.boxes[1:]
        if kept.isdisjoint(range(box.first, box.end))
        and (labels[box.first : box.end].max() > 0.5 or chance.random() < thinning)
    ]
    discard(body, doomed)
    remaining = set(body.iter())
    return "\n".join(
        layout.blocks[index].text
        for index in content
        if layout.boxes[layout.blocks[index].box].element in remaining
    )
