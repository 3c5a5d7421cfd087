"""The user's controls over what is remembered: the toolbar mark and the reading mode of a site."""

from typing import TYPE_CHECKING

from browser.shell.privacy.mark import RememberedMark
from browser.shell.privacy.reading_mode import ReadingModeMenu

if TYPE_CHECKING:
    from browser.shell.browser import Browser
    from browser.shell.services import Services


def install(services: "Services", browser: "Browser") -> None:
    browser.each_window(lambda window: RememberedMark(services, window))
    browser.each_window(lambda window: ReadingModeMenu(services, window))
