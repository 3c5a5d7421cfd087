"""The part of the graph that is worth drawing."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from browser.memory.topics.affinity import affinities
from browser.memory.topics.folding import fold
from browser.memory.topics.graph import page_graph
from browser.memory.topics.overview import Overview
from browser.memory.topics.records import TaskPage

MOST_BRIDGES = 20
# While memory is this small, pages outside any task show keywords too.
FEW_PAGES = 30


@dataclass(frozen=True)
class DrawnTask:
    id: int
    label: str
    active: bool


@dataclass(frozen=True)
class DrawnPage:
    page: TaskPage
    task: int | None
    keywords: list[str]


@dataclass(frozen=True)
class DrawnKeyword:
    label: str
    task: int | None
    pages: list[int]


@dataclass(frozen=True)
class Picture:
    """Keywords and edges name pages by their position in `pages`."""

    tasks: list[DrawnTask]
    pages: list[DrawnPage]
    keywords: list[DrawnKeyword]
    similar: list[tuple[int, int]]
    followed: list[tuple[int, int]]


def draw(overview: Overview) -> Picture:
    reading, active = overview.reading, overview.active
    edges = page_graph(reading, affinities(reading.pages)).edges(data=True)
    return Picture(
        [DrawnTask(task.id, task.label, task is active) for task in overview.tasks],
        [DrawnPage(page.listing, page.task_id, list(page.keywords.values())) for page in reading.pages],
        _keywords(overview),
        [(first, second) for first, second, edge in edges if edge["kind"] == "similar"],
        reading.links,
    )


def _keywords(overview: Overview) -> list[DrawnKeyword]:
    pages = overview.reading.pages
    labels = {fold(bridge.keyword): bridge.keyword for bridge in overview.bridges[:MOST_BRIDGES]}
    users: dict[str, set[int]] = {}
    for task, group in overview.members.items():
        for theme in overview.themes[task][: 3 + len(group) // 4]:
            labels.setdefault(theme.key, theme.label)
            users.setdefault(theme.key, set()).update(at for at in group if pages[at].mentions(theme.key))
    if len(pages) <= FEW_PAGES:
        for page in pages:
            if page.task_id is None:
                labels = dict(list(page.keywords.items())[:3]) | labels
    for at, page in enumerate(pages):
        for key in page.keywords.keys() & labels.keys():
            users.setdefault(key, set()).add(at)
    return [
        DrawnKeyword(
            labels[key],
            Counter(pages[at].task_id for at in sorted(found)).most_common(1)[0][0],
            sorted(found),
        )
        for key, found in sorted(users.items())
    ]
