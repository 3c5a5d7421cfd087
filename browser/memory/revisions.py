"""How a new capture of a page relates to the text already kept."""

import re

_FULL_ENOUGH = 0.6
_PLACEHOLDER = 120
_LONGEST_MERGE = 400_000
_SHORT_LINE = 80
_NUMBER = re.compile(r"\d+")


def may_displace(kept_length: int, new_length: int) -> bool:
    """A much shorter capture is more likely a paywall or a half-loaded page than an edit."""
    return new_length >= kept_length * _FULL_ENOUGH


def merge_captures(earlier: str, later: str) -> str:
    """Two captures of one visit as one text: `later`, and what has scrolled out of it, in page order."""
    if earlier in later or (len(earlier) < _PLACEHOLDER and len(later) > 5 * len(earlier)):
        return later
    if later in earlier:
        return earlier
    old, new = _blocks(earlier), _blocks(later)
    merged: list[str] = []
    old_start = new_start = 0
    for old_end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        gone, arrived = old[old_start:old_end], new[new_start:new_end]
        merged += _superseding(gone, arrived) + new[new_end : new_end + 1]
        old_start, new_start = old_end + 1, new_end + 1
    text = "\n\n".join(_without_repeats(merged, new))
    # A page that changes forever must not grow forever.
    return text if len(text) <= max(_LONGEST_MERGE, len(later)) else max(earlier, later, key=len)


def _blocks(text: str) -> list[str]:
    return [block for block in text.split("\n\n") if block.strip()]


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Positions of blocks that occur once in each capture, in an order that both agree on."""
    in_old, in_new = _unique_positions(old), _unique_positions(new)
    anchors: list[tuple[int, int]] = []
    for block, position in in_new.items():
        if block in in_old and (not anchors or in_old[block] > anchors[-1][0]):
            anchors.append((in_old[block], position))
    return anchors


def _unique_positions(blocks: list[str]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for position, block in enumerate(blocks):
        positions[block] = -1 if block in positions else position
    return {block: position for block, position in positions.items() if position >= 0}


def _superseding(gone: list[str], arrived: list[str]) -> list[str]:
    """Both runs, unless the new one only updates the old in place: a counter, or text still being written."""
    if len(gone) == len(arrived) == 1 and len(gone[0]) < _SHORT_LINE:
        is_counter = _NUMBER.sub("", gone[0]) == _NUMBER.sub("", arrived[0])
        if is_counter:
            return arrived
    if gone and arrived and arrived[0].startswith(gone[-1]):
        return gone[:-1] + arrived
    return gone + arrived


def _without_repeats(merged: list[str], new: list[str]) -> list[str]:
    """A block that merely moved stays once; one that the page itself repeats stays as often."""
    allowed: dict[str, int] = {}
    for block in new:
        allowed[block] = allowed.get(block, 0) + 1
    kept = []
    for block in merged:
        if allowed.get(block, 1) > 0:
            kept.append(block)
            if block in allowed:
                allowed[block] -= 1
    return kept
