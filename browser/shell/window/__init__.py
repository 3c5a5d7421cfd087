"""A browser window: its frame, toolbar and commands."""

from browser.shell.window.window import BrowserWindow

__all__ = ["BrowserWindow"]
