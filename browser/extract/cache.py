"""Recent results, so that an unchanged page is not extracted twice. They are held in memory only."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

from browser.extract.page import Page

_MAX_PAGES = 32
_MAX_CHARACTERS = 8_000_000


class PageCache:
    """The pages used last, bounded in number and size. Safe across threads."""

    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, Page] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Page | None:
        with self._lock:
            if key in self._pages:
                self._pages.move_to_end(key)
            return self._pages.get(key)

    def put(self, key: Hashable, page: Page) -> None:
        with self._lock:
            self._pages[key] = page
            while len(self._pages) > _MAX_PAGES or (len(self._pages) > 1 and self._size() > _MAX_CHARACTERS):
                self._pages.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._pages.clear()

    def _size(self) -> int:
        return sum(len(page.text) + len(page.markdown) + len(page.content) for page in self._pages.values())
