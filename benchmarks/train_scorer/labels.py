"""Work out which blocks of a page its reference text was taken from."""

import re
from collections import defaultdict

import numpy as np

from browser.extract.scorer.geometry import Array

_WORD = re.compile(r"\w+")
_MAX_CANDIDATES = 30


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def label_blocks(texts: list[str], reference: str) -> tuple[Array, Array]:
    """Each block's number of words, and the share of them found in the reference.

    Each reference word is matched once, longest runs first, so a menu entry that repeats a heading
    is not taken for it.
    """
    blocks, gold = [words(text) for text in texts], words(reference)
    page = [word for block in blocks for word in block]
    counts = np.array([len(block) for block in blocks])
    starts = np.cumsum(counts) - counts
    matched, used = bytearray(len(page)), bytearray(len(gold))
    for seed in (8, 4):
        for length, here, there in sorted(_runs(page, gold, matched, used, seed), key=lambda run: -run[0]):
            free = [k for k in range(length) if not matched[here + k] and not used[there + k]]
            for k in free if len(free) >= seed else ():
                matched[here + k] = used[there + k] = 1

    found = np.flatnonzero(matched)
    places = defaultdict(list)
    for place, word in enumerate(gold):
        if not used[place]:
            places[word].append(place)
    short = [index for index, block in enumerate(blocks) if 0 < len(block) < 4 and block[0] in places]
    short.sort(key=lambda index: np.abs(found - starts[index]).min() if len(found) else 0)
    for index in short:
        here, length = starts[index], counts[index]
        if any(matched[here : here + length]) or (len(found) and np.abs(found - here).min() > 60):
            continue
        for there in places[blocks[index][0]]:
            if gold[there : there + length] == blocks[index] and not any(used[there : there + length]):
                matched[here : here + length] = used[there : there + length] = b"\1" * length
                break
    totals = np.concatenate([[0], np.cumsum(np.frombuffer(matched, np.uint8), dtype=int)])
    return counts, (totals[starts + counts] - totals[starts]) / np.maximum(counts, 1)


def _runs(
    page: list[str], gold: list[str], matched: bytearray, used: bytearray, seed: int
) -> list[tuple[int, int, int]]:
    """The (length, place in the page, place in the reference) of each unmatched run that both share."""
    index = defaultdict(list)
    for there in range(len(gold) - seed + 1):
        if not any(used[there : there + seed]):
            index[tuple(gold[there : there + seed])].append(there)
    runs = []
    reached: dict[int, int] = {}
    for here in range(len(page) - seed + 1):
        if matched[here]:
            continue
        for there in index.get(tuple(page[here : here + seed]), ())[:_MAX_CANDIDATES]:
            if reached.get(here - there, 0) > here:
                continue
            length, most = seed, min(len(page) - here, len(gold) - there)
            while length < most and page[here + length] == gold[there + length]:
                length += 1
            reached[here - there] = here + length
            runs.append((length, here, there))
    return runs
