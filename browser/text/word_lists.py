"""Lists of words, written as text."""


def word_set(words: str) -> frozenset[str]:
    """The words of a list that white space separates."""
    return frozenset(words.split())
