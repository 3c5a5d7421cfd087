"""Downloads: saving files, and showing how they fare."""

from __future__ import annotations

from typing import TYPE_CHECKING

from browser.shell.downloads.button import DownloadsButton
from browser.shell.downloads.manager import Downloads
from browser.shell.downloads.page import DownloadsPage

if TYPE_CHECKING:
    from browser.shell.browser import Browser
    from browser.shell.services import Services

__all__ = ["install"]


def install(services: Services, browser: Browser) -> Downloads:
    downloads = Downloads(services, browser)
    browser.each_profile(downloads.watch)
    browser.each_window(lambda window: DownloadsButton(downloads, window))
    browser.add_internal_page("downloads", lambda _window, tab: DownloadsPage(services, downloads, tab).view)
    return downloads
