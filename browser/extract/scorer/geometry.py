"""A layout as arrays, with the sums over boxes and neighbours that features are made of."""

import unicodedata
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from browser.extract.layout import Layout

Array: TypeAlias = NDArray[Any]

OTHER, DIGIT, CAPITAL, COMMA, STOP, SPACE, CURRENCY, SYMBOL, DENSE = range(9)
_TAG_GROUPS = (
    "div section main article center body", "p", "h1", "h2", "h3", "h4 h5 h6", "li", "td th", "pre",
    "blockquote", "dd dt", "figcaption figure caption", "button summary legend", "ul ol dl", "tr tbody table",
)  # fmt: skip
TAG_GROUP = {tag: group for group, tags in enumerate(_TAG_GROUPS) for tag in tags.split()}
_ANCESTORS = 5


@cache
def _character_classes() -> Array:
    classes = np.zeros(0x10000, np.uint8)
    by_category = {"Nd": DIGIT, "Lu": CAPITAL, "Sc": CURRENCY, "Sm": SYMBOL, "So": SYMBOL, "Zs": SPACE}
    classes[:0x2800] = [by_category.get(unicodedata.category(chr(code)), OTHER) for code in range(0x2800)]
    classes[0x3040:0xA000] = classes[0xAC00:0xD7B0] = DENSE
    for kind, characters in ((COMMA, ",;，、；،"), (STOP, ".!?。！？।؟۔։።"), (SYMBOL, "•·»›/©")):
        classes[[ord(character) for character in characters]] = kind
    return classes


def ranks(keys: list[Any]) -> Array:
    """A small number for each key, the same for equal keys, rising in order of first appearance."""
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def shifted(values: Array, by: int, fill: float = -1) -> Array:
    """For each block, the value of the block `by` places after it."""
    result = np.full(len(values), fill, np.float32)
    if by > 0:
        result[:-by] = values[by:]
    else:
        result[-by:] = values[:by]
    return result


def running(values: Array) -> Array:
    """The sum of the values before each place, and last their total."""
    totals = np.zeros(len(values) + 1)
    np.cumsum(values, out=totals[1:])
    return totals


def latest(marked: Array) -> Array:
    """For each block, the nearest marked block at or before it, or -1."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))


class Geometry:
    """Where each block sits and how large it is. Holds no elements, so it can be stored."""

    def __init__(self, layout: Layout) -> None:
        boxes, blocks = layout.boxes, layout.blocks
        self.count = len(blocks)
        self.parent, self.first, self.end, self.box_hints, path, self.box_tag, self.images, self.fields = (
            np.array(
                [
                    (b.parent, b.first, b.end, b.hints, b.path, TAG_GROUP.get(b.tag, 0), b.images, b.fields)
                    for b in boxes
                ]
            ).T
        )
        self.box, self.length, linked, self.links, self.local_links, emphasized, self.after_image = np.array(
            [
                (b.box, len(b.text), b.linked, b.links, b.local_links, b.emphasized, b.after_image)
                for b in blocks
            ]
        ).T
        self._count_characters("".join([block.text for block in blocks]))
        # A Chinese or Japanese character says about as much as three Latin letters.
        self.size = self.length + 2.0 * self.characters[DENSE]
        self.link_share = np.minimum(linked / self.length, 1)
        self.emphasis_share = np.minimum(emphasized / self.length, 1)
        self.tag = self.box_tag[self.box]
        self.is_heading = (self.tag >= TAG_GROUP["h1"]) & (self.tag <= TAG_GROUP["h4"])
        self.path = path[self.box]
        self.style = ranks([(box.path, box.words[:3], boxes[box.parent].words[:3]) for box in boxes])[
            self.box
        ]
        self.wording = ranks([block.text for block in blocks])
        self.ancestors = self._find_ancestors()
        # Names on a wrapper of the whole page, such as "has-sidebar", say nothing about its parts.
        self.box_share = self.per_box(self.size) / self.size.sum()
        self.hints = self.inherited(np.where(self.box_share < 0.9, self.box_hints, 0), np.bitwise_or)[
            self.box
        ]

    def per_box(self, values: Array) -> Array:
        """The sum of a block value over each box."""
        totals = running(values)
        return np.asarray(totals[self.end] - totals[self.first])

    def inside(self, box: int) -> Array:
        """Whether each block lies in the box."""
        places = np.arange(self.count)
        return np.asarray((places >= self.first[box]) & (places < self.end[box]))

    def around(self, values: Array, reach: int) -> Array:
        """The sum of a block value over the blocks at most `reach` places away."""
        totals, places = running(values), np.arange(self.count)
        return np.asarray(
            totals[np.minimum(places + reach + 1, self.count)] - totals[np.maximum(places - reach, 0)]
        )

    def inherited(self, values: Array, combine: np.ufunc) -> Array:
        """A box value combined over each box and all its ancestors. The body's value must be neutral."""
        above = self.parent
        while above.any():
            values, above = combine(values, values[above]), above[above]
        return values

    def _count_characters(self, text: str) -> None:
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        classes = _character_classes().take(codes, mode="clip")
        ends = np.cumsum(self.length)
        cells = np.repeat(np.arange(0, 9 * self.count, 9), self.length) + classes
        self.characters = np.bincount(cells, minlength=9 * self.count).reshape(-1, 9).T
        self.last_character = classes[ends - 1]

    def _find_ancestors(self) -> list[Array]:
        """Each block's nearest boxes that hold more than it, not counting mere wrappers."""
        held = self.end - self.first
        outermost = np.where(held == held[self.parent], self.parent, np.arange(len(held)))
        while not np.array_equal(further := outermost[outermost], outermost):
            outermost = further
        wider = self.parent[outermost]
        ancestors = [np.where(held[self.box] > 1, self.box, wider[self.box])]
        while len(ancestors) < _ANCESTORS:
            ancestors.append(wider[ancestors[-1]])
        return ancestors
