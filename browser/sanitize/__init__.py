"""Rewrite an article without its loaded language, by rule or with a model."""

from browser.sanitize.findings import Finding, Neutralized
from browser.sanitize.rules import neutralize

__all__ = ["Finding", "Neutralized", "neutralize"]
