"""Finding passages by words and by meaning, then following the names that join pages."""

from browser.memory.search.engine import Searcher, Signals

__all__ = ["Searcher", "Signals"]
