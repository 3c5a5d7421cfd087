"""The probability of each task, given the last few visits.

The task is the hidden state of a Markov chain: the reader tends to stay on it, less so after a break,
and may turn to something new. Each visit is evidence, by how well its page fits each task.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from browser.memory.topics.affinity import RELATED, affinities
from browser.memory.topics.reading import Reading
from browser.memory.topics.records import NEW_TASK_ID

VISITS_WEIGHED = 6
STAY = 0.7
BREAK = 2 * 3600  # seconds without a visit that halve the chance of staying
NEW_PRIOR = 0.3
SHARPNESS = 22.0
STRONGEST_EVIDENCE = 3.0  # the most that closeness moves a task's log odds
MEMBER_EVIDENCE = 2.5  # for a page that was grouped into the task, and against one that was not


def posterior(
    reading: Reading, members: Mapping[int, Sequence[int]], visits: Sequence[tuple[int, float]]
) -> dict[int, float]:
    """Probabilities by task id, `NEW_TASK_ID` included. `visits` are (position, time), oldest first."""
    prior = np.array([math.sqrt(sum(map(reading.freshness, group))) + 0.1 for group in members.values()])
    if not visits or not members:
        return {**dict.fromkeys(members, 0.0), NEW_TASK_ID: 1.0}
    prior = np.append(prior / prior.sum() * (1 - NEW_PRIOR), NEW_PRIOR)
    belief, previous = prior, visits[0][1]
    fits = affinities(reading.pages, [at for at, _ in visits])
    for (at, time), fit in zip(visits, fits, strict=True):
        stay = STAY * 0.5 ** ((time - previous) / BREAK)
        evidence = [_evidence(at, group, fit[list(group)].tolist()) for group in members.values()]
        belief = (stay * belief + (1 - stay) * prior) * np.exp([*evidence, 0.0])
        belief, previous = belief / belief.sum(), time
    return dict(zip([*members, NEW_TASK_ID], belief.tolist(), strict=True))


def _evidence(page: int, group: Sequence[int], fit: list[float]) -> float:
    """The log of how much likelier `page` is under this task than under something new."""
    is_member = page in group
    others = sorted(fit, reverse=True)[: max(1, len(group) - is_member)]
    closeness = SHARPNESS * ((fmean(others[:3]) + fmean(others)) / 2 - RELATED)
    if is_member:
        return min(max(closeness, 0.0), STRONGEST_EVIDENCE) + MEMBER_EVIDENCE
    return min(max(closeness, -STRONGEST_EVIDENCE) - MEMBER_EVIDENCE, STRONGEST_EVIDENCE)
