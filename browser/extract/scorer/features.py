"""What the models see. None of it but the word scores depends on the page's language.

Changing anything here needs new weights: run `python -m benchmarks.train_scorer`.
"""

import re
from dataclasses import dataclass

import numpy as np

from browser.extract.hints import HINTS, mask
from browser.extract.layout import Layout
from browser.extract.metadata import Head
from browser.extract.scorer import geometry as g
from browser.extract.scorer.geometry import TAG_GROUP, Array, Geometry, latest, running, shifted

_WORD = re.compile(r"[^\W\d_]+|[©$€£%@|?:]")
_OPENING = 80
_GENRES = (
    re.compile("article|blogposting"),
    re.compile("news"),
    re.compile("product"),
    re.compile("discussion|qapage|question|discourse|forum"),
    re.compile("collectionpage|itemlist"),
)
_ADDRESSES = (
    re.compile(r"/(?:products?|p|dp|itm|item)/"),
    re.compile(r"/(?:collections?|categor\w+|c|shop|tags?|topics?)(?:/[^/]*)?/?$|//[^/]+/?$"),
    re.compile(r"forum|thread|discuss|community|/t/|/questions/|/comments/"),
    re.compile(r"/20\d\d/|(?:-\w+){4}"),
)
_FURNITURE = mask("nav", "footer", "aside", "dialog", "comments", "related")


@dataclass(frozen=True)
class Bags:
    """The words that the linear models score."""

    openings: list[list[str]]
    inline_names: list[tuple[str, ...]]
    box_names: list[tuple[str, ...]]


def word_bags(layout: Layout) -> Bags:
    """The first words of each block, and the class names inside each block and on each box."""
    return Bags(
        [_WORD.findall(block.text[:_OPENING].lower()) for block in layout.blocks],
        [block.inline_words for block in layout.blocks],
        [box.words for box in layout.boxes],
    )


def shape_features(layout: Layout, page: Geometry, bags: Bags, head: Head) -> Array:
    """A row for each feature of the text and the markup, with a column for each block."""
    size, places = page.size, np.arange(page.count)
    prose = size * (1 - page.link_share) * np.clip(size / 100, 0.1, 1)
    prose_before = running(prose)[:-1] / (prose.sum() + 1)
    titled, described = _echoes(layout, head)
    headline = _headline(page, titled)
    heading = latest(page.is_heading)
    rows = [
        size, page.link_share, page.links, page.local_links, page.emphasis_share, page.after_image, page.tag,
        *(page.characters[kind] / size for kind in (g.DIGIT, g.CAPITAL, g.COMMA, g.STOP, g.SYMBOL)),
        page.characters[g.CURRENCY], page.last_character == g.STOP,
        page.box_tag[page.parent[page.box]], page.box_tag[page.ancestors[0]],
        places / page.count, prose_before, size / size.sum(),
        titled, described, places - headline, prose_before - prose_before[headline],
        np.where(heading < 0, -1, places - heading), page.tag[heading], page.link_share[heading],
        *_repeats(page), *_topic_rows(page, bags, head.title), *_sequence_rows(page, prose, headline),
        *(shifted(values, by) for values in (size, page.link_share, page.tag) for by in (-1, 1)),
        *(page.around(prose, reach) / page.around(size, reach) for reach in (2, 10)),
        *((page.hints & bit) > 0 for bit in HINTS.values()),
        *_box_rows(page, prose, headline),
        *_peer_rows(page, prose),
    ]  # fmt: skip
    whole_page = [
        prose.sum(), prose.sum() / size.sum(), page.count, page.characters[g.CURRENCY].sum() / page.count,
        *(size[(page.hints & HINTS[hint]) > 0].sum() / size.sum() for hint in ("main", "article")),
        prose[(page.hints & HINTS["comments"]) > 0].sum() / (prose.sum() + 1),
        *(genre.search(head.genre) is not None for genre in _GENRES),
        *(address.search(head.base_url) is not None for address in _ADDRESSES),
        page.size[headline], page.per_box(page.size)[page.ancestors[0][headline]],
    ]  # fmt: skip
    return _stack(rows, whole_page)


def word_features(page: Geometry, openings: Array, inline_names: Array, box_names: Array) -> Array:
    """Rows made from the linear models' scores, which are zero where no word is known."""
    telling = np.where(page.box_share < 0.95, box_names, 0)
    box_words = page.per_box(openings * np.sqrt(page.size)) / page.per_box(np.sqrt(page.size))
    rows = [
        openings, shifted(openings, -1, 0), shifted(openings, 1, 0), openings[latest(page.is_heading)],
        box_words[page.ancestors[0]], box_words[page.ancestors[1]],
        inline_names, box_names[page.box], box_names[page.parent[page.box]], box_names[page.ancestors[0]],
        *(page.inherited(telling, combine)[page.box] for combine in (np.minimum, np.maximum, np.add)),
    ]  # fmt: skip
    return _stack(rows, [np.mean(openings != 0), np.mean(box_names != 0)])


def context_features(page: Geometry, chance: Array) -> Array:
    """Rows for the second pass, made from the first pass's probabilities."""
    size, places = page.size, np.arange(page.count)
    mass = chance * size
    total = mass.sum() + 1e-6
    box_mass, box_size = page.per_box(mass), page.per_box(size)
    before = running(mass)[:-1]
    sure = (chance > 0.6) & (size > 40)
    previous, following = latest(sure), page.count - 1 - latest(sure[::-1])[::-1]
    heading = latest(page.is_heading)
    rows = [
        size, page.link_share, page.tag, page.characters[g.CAPITAL] / size, page.last_character == g.STOP,
        chance, chance / (chance.max() + 1e-6), *(shifted(chance, by) for by in (-2, -1, 1, 2)),
        *(page.around(mass, reach) / page.around(size, reach) for reach in (2, 6, 20)),
        before / total, (total - before - mass) / total, chance[heading],
        np.where(previous < 0, 999, places - previous),
        np.where(following >= page.count, 999, following - places),
    ]  # fmt: skip
    for group in (page.path, page.style, heading + 1):
        group_mass = np.bincount(group, mass)[group]
        rows += [group_mass / np.bincount(group, size)[group], group_mass / total]
    for box in page.ancestors[:4]:
        rows += [(box_mass[box] - mass + 1e-3) / (box_size[box] - size + 2e-3), box_mass[box] / total]
    for share in (0.6, 0.9):
        holder = np.flatnonzero(box_mass >= share * box_mass[0])[-1]
        rows.append(np.where(page.inside(int(holder)), box_mass[holder] / box_size[holder], -1))
    return _stack(rows, [])


def _stack(rows: list[Array], constants: list[float]) -> Array:
    matrix = np.empty((len(rows) + len(constants), len(rows[0])), np.float32)
    for place, row in enumerate(rows):
        matrix[place] = row
    matrix[len(rows) :] = np.array(constants).reshape(-1, 1)
    return matrix


def _echoes(layout: Layout, head: Head) -> tuple[Array, Array]:
    """How much of the title each block repeats, and whether the metadata quotes its start."""
    title = head.title.lower()
    texts = [block.text for block in layout.blocks]
    titled = [
        len(text) / len(title) if 3 < len(text) <= len(title) and text.lower() in title else 0
        for text in texts
    ]
    return np.array(titled), np.array([len(text) > 30 and text[:40] in head.abstract for text in texts])


def _topic_rows(page: Geometry, bags: Bags, title: str) -> list[Array]:
    """How much each block, and the boxes around it, use the words of the title."""
    topic = {word for word in _WORD.findall(title.lower()) if len(word) > 3}
    shared = np.array([len(topic.intersection(bag)) for bag in bags.openings]) / max(len(topic), 1)
    mean = page.per_box(shared) / (page.end - page.first)
    return [shared, shared[latest(page.is_heading)], mean[page.ancestors[0]], mean[page.ancestors[1]]]


def _sequence_rows(page: Geometry, prose: Array, headline: int) -> list[Array]:
    """What a reader passes on the way from the headline to each block."""
    is_price = page.characters[g.CURRENCY] > 0
    passed = (prose, page.is_heading, page.link_share > 0.8, (page.hints & _FURNITURE) > 0, is_price)
    totals = [running(values)[:-1] for values in passed]
    return [total - total[headline] for total in totals] + [page.around(is_price, 5)]


def _repeats(page: Geometry) -> list[Array]:
    """How often each block's text occurs, and whether it first did so in another part of the page."""
    original = np.unique(page.wording, return_index=True)[1][page.wording]
    elsewhere = page.ancestors[0][original] != page.ancestors[0]
    repeated = page.per_box(elsewhere * page.size) / page.per_box(page.size)
    copies = np.bincount(page.wording, elsewhere)[page.wording]
    return [copies, elsewhere, repeated[page.ancestors[0]], repeated[page.ancestors[1]]]


def _headline(page: Geometry, titled: Array) -> int:
    likeness = titled * (1 + page.is_heading) + (page.tag == TAG_GROUP["h1"])
    return int(np.argmax(likeness * (1 - 0.5 * page.link_share)))


def _box_rows(page: Geometry, prose: Array, headline: int) -> list[Array]:
    size = page.per_box(page.size)
    held = page.end - page.first
    prose_share = page.per_box(prose) / (prose.sum() + 1)
    link_share = page.per_box(page.size * page.link_share) / size
    mean_size = size / held
    rows = [values[box] for box in page.ancestors for values in (prose_share, link_share)]
    rows += [values[box] for box in page.ancestors[:3] for values in (held, mean_size)]
    rows += [(values / held)[page.ancestors[0]] for values in (page.images, page.fields)]
    rows += [(values / held)[page.ancestors[1]] for values in (page.images, page.fields)]
    near = page.ancestors[0]
    rows.append((np.arange(page.count) - page.first[near]) / held[near])

    # The classic signal: paragraphs vote for the boxes just above them.
    votes = prose * np.where(page.hints & _FURNITURE, 0.2, 1)
    tally = sum(
        np.bincount(box, votes, len(held)) / (level + 1) for level, box in enumerate(page.ancestors[:3])
    ) * (1 - link_share)
    winner = int(np.argmax(tally))
    rows += [tally[box] / (tally[winner] + 1) for box in page.ancestors[:2]]
    rows.append(np.full(page.count, prose_share[winner]))
    for first, end in ((page.first[winner], page.end[winner]), (headline, headline + 1)):
        # The share of the prose in the smallest box that holds both the block and this range.
        shared = np.where((page.first <= first) & (page.end >= end), prose_share, 1)
        rows.append(page.inherited(shared, np.minimum)[page.box])
    places = np.arange(page.count)
    rows.append(np.minimum(places - page.first[winner], 0) + np.maximum(places + 1 - page.end[winner], 0))
    return rows


def _peer_rows(page: Geometry, prose: Array) -> list[Array]:
    """How the blocks with the same tag path, or the same path and classes, look together."""
    rows = []
    for group in (page.path, page.style):
        count, size = np.bincount(group)[group], np.bincount(group, page.size)[group]
        linked = np.bincount(group, page.size * page.link_share)[group]
        rows += [count, size / count, np.bincount(group, prose)[group] / (prose.sum() + 1), linked / size]
    return rows
