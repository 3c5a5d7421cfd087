"""How alike two pages are, by their words and their embeddings."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from browser.memory.topics.reading import ReadPage

Matrix = NDArray[np.float32]

# Pages above this affinity are more likely than not to be about one thing.
RELATED = 0.27
CLOSELY_RELATED = 0.35
MEANING_SHARE = 0.65
WORDS_SHARE = 0.45
WORDS_ALONE = 1.22
# One shared word, however often each page uses it, may well have two meanings.
FEW_SHARED_WORDS = (0.6, 0.95, 1.0)


def affinities(pages: Sequence[ReadPage], rows: Sequence[int] | None = None) -> Matrix:
    """The affinity of each page in `rows` (default: all) with every page; 0 with itself.

    A pair that lacks an embedding is judged by words alone, on the same scale.
    """
    chosen = list(range(len(pages)) if rows is None else rows)
    words = _word_vectors(pages, chosen)
    # The root spreads out the small overlaps that are usual between pages on one subject.
    wording = np.sqrt(np.maximum(words[chosen] @ words.T, 0))
    used = np.sign(words)
    wording *= np.interp(used[chosen] @ used.T, [1, 2, 3], FEW_SHARED_WORDS)
    vectors, embedded = _embeddings(pages)
    both = MEANING_SHARE * (vectors[chosen] @ vectors.T) + WORDS_SHARE * wording
    result = np.where(np.outer(embedded[chosen], embedded), both, WORDS_ALONE * wording)
    result[range(len(chosen)), chosen] = 0
    return np.asarray(np.clip(result, 0, 1), np.float32)


def _word_vectors(pages: Sequence[ReadPage], chosen: Sequence[int]) -> Matrix:
    """Unit TF-IDF vectors, with columns only for the words that can add to a chosen page's products."""
    spread = Counter(word for page in pages for word in page.words)
    rarity = {word: math.log(1 + (len(pages) + 30) / count) for word, count in spread.items()}
    shared = dict.fromkeys(word for at in chosen for word in pages[at].words if spread[word] > 1)
    column = {word: at for at, word in enumerate(shared)}
    matrix = np.zeros((len(pages), len(column)), np.float32)
    for row, page in zip(matrix, pages, strict=True):
        weights = {word: weight * rarity[word] for word, weight in page.words.items()}
        length = math.hypot(*weights.values()) or 1.0
        kept = [word for word in weights if word in column]
        row[[column[word] for word in kept]] = [weights[word] / length for word in kept]
    return matrix


def _embeddings(pages: Sequence[ReadPage]) -> tuple[Matrix, NDArray[np.bool_]]:
    size = next((len(page.vector) for page in pages if page.vector), 0)
    embedded = np.array([page.vector is not None and len(page.vector) == size for page in pages], bool)
    packed = b"".join(
        page.vector if page.vector and has else bytes(size) for page, has in zip(pages, embedded, strict=True)
    )
    return np.frombuffer(packed, np.float32).reshape(len(pages), size // 4), embedded
