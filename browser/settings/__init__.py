"""Typed settings: each is declared once, with its default and description."""

from browser.settings.schema import Settings
from browser.settings.store import SettingsStore

__all__ = ["Settings", "SettingsStore"]
