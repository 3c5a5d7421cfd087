"""The NetworkX graph of recent reading.

Page nodes are positions in the `Reading`, and keyword nodes are folded keys. Every edge has a `kind`
and a `weight`, which falls with age and with how common its keywords are.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from itertools import combinations

import networkx as nx
import numpy as np

from browser.memory.topics.affinity import RELATED, Matrix
from browser.memory.topics.reading import Reading
from browser.memory.topics.weights import rank_weight, specificity

NEIGHBOURS = 6
LINK_BONUS = 0.12
# Old pages keep half their pull, so that a finished task stays whole.
AGED_WEIGHT = 0.5


def page_graph(reading: Reading, affinity: Matrix) -> nx.Graph[int]:
    """Pages, joined by "similar" edges to their nearest neighbours and by the "link" edges followed."""
    graph: nx.Graph[int] = nx.Graph()
    # Oldest first, so that a new page does not reorder the rest and unsettle the communities.
    graph.add_nodes_from(sorted(range(len(reading.pages)), key=lambda at: reading.pages[at].id))

    def join(first: int, second: int, kind: str, strength: float) -> None:
        freshness = min(reading.freshness(first), reading.freshness(second))
        graph.add_edge(
            first, second, kind=kind, weight=strength * (AGED_WEIGHT + (1 - AGED_WEIGHT) * freshness)
        )

    for page in list(graph):
        for other in np.argsort(-affinity[page], kind="stable")[:NEIGHBOURS].tolist():
            if affinity[page, other] > RELATED:
                join(page, other, "similar", float(affinity[page, other]) - RELATED)
    for first, second in reading.links:
        if first != second:
            # A front page links to everything, so a link only tips pages that are somewhat alike.
            join(first, second, "link", max(0.0, float(affinity[first, second]) + LINK_BONUS - RELATED))
    return graph


def keyword_graph(reading: Reading) -> nx.Graph[int | str]:
    """Keywords, joined by "keyword" edges to their pages and by "together" edges to each other."""
    graph: nx.Graph[int | str] = nx.Graph()
    spread = Counter(key for page in reading.pages for key in page.keywords)
    rarity = {key: specificity(count, len(reading.pages)) for key, count in spread.items()}
    presence: defaultdict[str, float] = defaultdict(float)
    shared: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for at, page in enumerate(reading.pages):
        freshness = reading.freshness(at)
        for rank, (key, label) in enumerate(page.keywords.items()):
            if key not in graph:
                graph.add_node(key, label=label, pages=spread[key])
            graph.add_edge(at, key, kind="keyword", weight=rank_weight(rank) * rarity[key] * freshness)
            presence[key] += freshness
        for pair in combinations(sorted(key for key in page.keywords if spread[key] > 1), 2):
            shared[pair].append(freshness)
    for (first, second), meetings in shared.items():
        if len(meetings) > 1:
            # The added 1 keeps two chance meetings from looking like a law.
            overlap = sum(meetings) / (math.sqrt(presence[first] * presence[second]) + 1)
            graph.add_edge(
                first, second, kind="together", weight=overlap * min(rarity[first], rarity[second])
            )
    return graph
