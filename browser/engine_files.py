"""The web engine's folder in a profile."""

import contextlib
from pathlib import Path

_FILES_ABOUT_PAGES = ("cache/**/*", "Favicons*", "History*", "Visited Links", "Network Persistent State")


def engine_folder(profile: Path) -> Path:
    return profile / "engine"


def sweep_engine_files(folder: Path) -> None:
    """Delete the engine's cache and its lists of addresses, from which no single page can be taken out.

    Cookies and site storage stay. So do the folders, which a running engine expects to find, and on
    Windows the files that it has open.
    """
    for pattern in _FILES_ABOUT_PAGES:
        for file in list(folder.glob(pattern)):
            with contextlib.suppress(OSError):
                file.unlink()
