"""Tells reasoning from the answer when a model wraps it in think tags."""

import re

from browser.llm.protocol import Reasoning, Text

_TAGS = ("<think>", "</think>", "<thinking>", "</thinking>")
_TAG = re.compile("|".join(_TAGS))


class ThinkTagSplitter:
    """Feed it chunks cut anywhere. A tag that the answer merely mentions stays text."""

    def __init__(self) -> None:
        self._held = ""
        self._thinking = False
        self._tag_seen = False
        self._answer = ""

    def feed(self, chunk: str) -> list[Text | Reasoning]:
        events: list[Text | Reasoning] = []
        rest = self._held + chunk
        while found := _TAG.search(rest):
            events += self._emit(rest[: found.start()])
            events += self._take_tag(found[0])
            rest = rest[found.end() :]
        start = rest.rfind("<")
        partial = start >= 0 and any(tag.startswith(rest[start:]) for tag in _TAGS)
        self._held = rest[start:] if partial else ""
        return events + self._emit(rest[:start] if partial else rest)

    def finish(self) -> list[Text | Reasoning]:
        held, self._held = self._held, ""
        return self._emit(held)

    def _take_tag(self, tag: str) -> list[Text | Reasoning]:
        closing, first = tag.startswith("</"), not self._tag_seen
        self._tag_seen = True
        if self._thinking:
            self._thinking = not closing
            return []
        in_code = self._answer.count("`") % 2 == 1
        if not closing and not in_code and self._answer[-1:] in ("", "\n"):
            self._thinking = True
            return []
        if closing and first and not in_code:
            thought, self._answer = self._answer, ""
            return [Reasoning(thought, replaces_text=True)] if thought else []
        return self._emit(tag)

    def _emit(self, text: str) -> list[Text | Reasoning]:
        if self._thinking:
            return [Reasoning(text)] if text else []
        if not self._answer:
            text = text.lstrip()
        self._answer += text
        return [Text(text)] if text else []
