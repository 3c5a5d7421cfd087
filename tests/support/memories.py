"""Memories for tests, and a byte search of a profile."""

from browser.memory import Memory
from browser.settings import SettingsStore


def open_memory(profile, model=""):
    """A memory that searches by words alone, or with the model in the given folder."""
    SettingsStore(profile).update("memory", embedding_model=str(model))
    return Memory(profile)


def found(memory, question, **options):
    return [hit.url for hit in memory.search(question, **options)]


def files_holding(profile, word):
    needle = word.lower().encode()
    return [
        path.name for path in profile.rglob("*") if path.is_file() and needle in path.read_bytes().lower()
    ]
