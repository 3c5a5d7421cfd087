"""HTML, PDF and text files, turned into text for people and for models."""

from browser.extract.page import MODES, Page
from browser.extract.pipeline import clear_cache, extract, extract_document
from browser.extract.sources import Source, load

__all__ = ["MODES", "Page", "Source", "clear_cache", "extract", "extract_document", "load"]
