"""Find and soften loaded language with a lexicon and patterns, and no model."""

from browser.sanitize.rules.neutralizer import neutralize

__all__ = ["neutralize"]
