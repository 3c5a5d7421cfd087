"""Work that a model has already been paid for. It stays in this process's memory."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class RecentResults(Generic[T]):
    """The most recently used results, by all that went into them."""

    def __init__(self, limit: int = 200) -> None:
        self._limit = limit
        self._results: OrderedDict[Hashable, T] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        if key in self._results:
            self._results.move_to_end(key)
        return self._results.get(key)

    def put(self, key: Hashable, result: T) -> None:
        self._results[key] = result
        if len(self._results) > self._limit:
            self._results.popitem(last=False)
