"""Reading a tab's document out of the engine."""

from browser.shell.capture.capture import Capture

__all__ = ["Capture"]
