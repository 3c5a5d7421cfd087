"""Louvain communities of pages, and which task each one continues."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

import networkx as nx
import numpy as np

from browser.memory.topics.affinity import RELATED, Matrix
from browser.memory.topics.graph import page_graph
from browser.memory.topics.reading import Reading

# Modularity merges small communities as a graph grows; raising the resolution with size undoes that.
PAGES_PER_RESOLUTION = 25
# Louvain cuts even a uniform subject into parts, which are joined again at this mean affinity.
SAME_SUBJECT = 0.3
# A page is a stray if it fits its community less than this share as well as the median page does.
STRAY = 0.45
CHANCE_FIT = (0.1, 0.29)
# Pages that already share a task pull a little harder, so that tasks do not flicker.
LOYALTY = 1.2


def find_communities(reading: Reading, affinity: Matrix) -> list[list[int]]:
    """Groups of two or more pages, as positions in `reading`."""
    graph = page_graph(reading, affinity)
    graph.remove_edges_from([(a, b) for a, b, edge in graph.edges(data=True) if not edge["weight"]])
    if not graph.number_of_edges():
        return []
    for first, second, edge in graph.edges(data=True):
        task = reading.pages[first].task_id
        if task is not None and task == reading.pages[second].task_id:
            edge["weight"] *= LOYALTY
    resolution = max(1.0, len(graph) / PAGES_PER_RESOLUTION)
    found = nx.community.louvain_communities(graph, resolution=resolution, seed=0)
    groups = _join_alike([sorted(group) for group in found if graph.degree(next(iter(group)))], affinity)
    return [kept for group in groups if len(group) > 1 and len(kept := _without_strays(group, affinity)) > 1]


def _without_strays(group: list[int], affinity: Matrix) -> list[int]:
    """Louvain gives every page with an edge a community, even one that resembles a single member."""
    # The more pages there are, the closer the nearest unrelated one comes by chance.
    floor = float(np.interp(len(affinity), [60, 500], CHANCE_FIT))
    kept = list(group)
    while len(kept) > 1:
        fit = affinity[np.ix_(kept, kept)].sum(axis=1) / (len(kept) - 1)
        # Pages read one after another are unlikely to be alike by chance.
        in_a_run = (np.abs(np.subtract.outer(kept, kept)) <= 2).sum(axis=1) > 1
        needed = np.maximum(np.where(in_a_run, CHANCE_FIT[0], floor), min(RELATED, STRAY * np.median(fit)))
        if (fit >= needed).all():
            break
        del kept[int((fit - needed).argmin())]
    return kept


def _join_alike(groups: list[list[int]], affinity: Matrix) -> list[list[int]]:
    """Average-linkage merging of the groups that are about one subject."""
    members = np.zeros((len(groups), len(affinity)), np.float32)
    for row, group in zip(members, groups, strict=True):
        row[group] = 1
    totals = members @ affinity @ members.T
    sizes = members.sum(axis=1)
    while True:
        means = np.triu(totals / np.outer(sizes, sizes), 1)
        kept, gone = divmod(int(means.argmax()), len(groups))
        if means[kept, gone] < SAME_SUBJECT:
            return groups
        groups[kept], groups[gone] = groups[kept] + groups[gone], []
        sizes[kept] += sizes[gone]
        totals[kept] += totals[gone]
        totals[:, kept] += totals[:, gone]
        totals[gone] = totals[:, gone] = 0


def continued_tasks(
    tasks: Sequence[int | None], groups: list[list[int]], named: Collection[int]
) -> list[int | None]:
    """For each group, the task that it has most pages of, or None if it is a new one.

    `tasks` gives each page's task so far. When a task splits, the larger part keeps its id;
    a task that the user named keeps all its parts.
    """
    overlaps = Counter(
        (number, task)
        for number, group in enumerate(groups)
        for at in group
        if (task := tasks[at]) is not None
    )
    continued: list[int | None] = [None] * len(groups)
    for number, task in sorted(overlaps, key=lambda pair: (-overlaps[pair], pair[1])):
        leads_group = overlaps[number, task] * 3 >= len(groups[number])
        if continued[number] is None and (task not in continued or (task in named and leads_group)):
            continued[number] = task
    return continued
