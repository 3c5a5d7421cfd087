"""Check that a model's rewrite states the facts of its source and no others."""

from browser.sanitize.guard.comparison import check_facts

__all__ = ["check_facts"]
