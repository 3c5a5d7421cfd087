"""Saved web pages on loopback, and the environment in which a window may load them."""

import os
import random
from pathlib import Path

from benchmarks.datasets import rows
from tests.support.site import Site

# Saved pages refer to outside hosts. With this policy the engine never asks for them.
_STAY_LOCAL = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:",
    "X-DNS-Prefetch-Control": "off",
}


def serve_pages(site: Site, count: int) -> dict[str, str]:
    """Serve a seeded sample of WCXB's pages. Returns the title of each by its URL."""
    pages = list(rows("wcxb/*"))
    sample = random.Random(0).sample(pages, min(count, len(pages)))
    return {
        site.add(f"/{page['id']}", page["html"], headers=_STAY_LOCAL): page["title"] or "" for page in sample
    }


def window_environment(profile: Path) -> dict[str, str]:
    if not os.environ.get("DISPLAY"):
        raise SystemExit("This benchmark needs a display. Run it under xvfb-run.")
    environment = {
        **os.environ,
        "CLEW_PROFILE": str(profile),
        "CLEW_LOOPBACK_ONLY": "1",
        "QTWEBENGINE_CHROMIUM_FLAGS": '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"',
        "QT_LOGGING_RULES": "js=false",
    }
    environment["QTWEBENGINE_CHROMIUM_FLAGS"] += " --log-level=3"  # as Clew sets it, for the bare view too
    if os.geteuid() == 0:
        environment["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
    return environment
