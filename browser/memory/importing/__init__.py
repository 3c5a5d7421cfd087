"""Bringing in history and bookmarks from other browsers, and Clew's own exports."""

from browser.memory.importing.fetching import FetchReport, TextFetcher
from browser.memory.importing.importer import ImportReport, import_path
from browser.memory.importing.profiles import BrowserProfile, find_profiles

__all__ = ["BrowserProfile", "FetchReport", "ImportReport", "TextFetcher", "find_profiles", "import_path"]
