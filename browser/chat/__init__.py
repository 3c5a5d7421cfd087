"""Answers questions from open tabs and the memory, with evidence, on any model or none."""

# Python deadlocks if this thread starts on a submodule while another is importing its package.
import browser.memory  # noqa: F401
from browser.chat.context import ContextBlock
from browser.chat.exchange import Exchange, Progress
from browser.chat.prompt import build_context
from browser.chat.request import Attachment, Request, Source

__all__ = ["Attachment", "ContextBlock", "Exchange", "Progress", "Request", "Source", "build_context"]
