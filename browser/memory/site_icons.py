"""One small icon for each site in history or bookmarks, so that lists never fetch one."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from browser.memory.urls import site_of, strip_secrets

if TYPE_CHECKING:
    from browser.memory.database import Database


class SiteIcons:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, url: str, png: bytes) -> bool:
        """Keep the icon of a page that history or bookmarks know. Returns whether it was new."""
        site = site_of(url)
        if not site or self.get([site]).get(site) == png:
            return False
        with self._db.write() as sql:
            cursor = sql.execute(
                "INSERT OR REPLACE INTO site_icons SELECT ?, ?"
                " WHERE EXISTS (SELECT 1 FROM history WHERE site = ?)"
                " OR EXISTS (SELECT 1 FROM bookmarks WHERE url = ?)",
                (site, png, site, strip_secrets(url)),
            )
            return cursor.rowcount > 0

    def get(self, sites: Iterable[str]) -> dict[str, bytes]:
        with self._db.read() as sql:
            rows = sql.execute(
                "SELECT site, png FROM site_icons WHERE site IN (SELECT value FROM json_each(?))",
                (json.dumps(list(set(sites))),),
            )
            return dict(rows)
