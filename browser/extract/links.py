"""Addresses found in a page, made absolute and safe to pass on."""

import re
from functools import lru_cache
from urllib.parse import urljoin

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.I)
_ALLOWED = ("http", "https", "mailto", "tel", "ftp")
_IGNORED_BY_BROWSERS = re.compile(r"[\x00-\x1f]")
_MAX_LENGTH = 2000


def absolute(href: str, base_url: str) -> str | None:
    """The address that a link leads to, or None for scripts, inline data and nonsense."""
    href = _IGNORED_BY_BROWSERS.sub("", href).strip()
    if not href or len(href) > _MAX_LENGTH:
        return None
    if scheme := _SCHEME.match(href):
        return scheme[0].lower() + href[scheme.end() :] if scheme[1].lower() in _ALLOWED else None
    try:
        if href.startswith("/") and "//" not in href and "/." not in href:
            return _origin(base_url) + href
        return urljoin(base_url, href)
    except ValueError:
        return None


@lru_cache(maxsize=1)
def _origin(base_url: str) -> str:
    """Most links start at the site's root, and `urljoin` is slow."""
    return urljoin(base_url, "/").removesuffix("/")
