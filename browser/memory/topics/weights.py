"""How much a keyword counts."""


def rank_weight(rank: int) -> float:
    """How much a page's keyword counts, from 1 for its best."""
    return 1 / (1 + rank / 4)


def specificity(pages_with_keyword: int, pages: int) -> float:
    """1 for a rare keyword, falling towards 0 for one that a large memory has on every page."""
    return (1 - pages_with_keyword / (pages + 30)) ** 2
