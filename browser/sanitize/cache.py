"""Work that a model has already been paid for. It stays in this process's memory."""

from collections import OrderedDict
from typing import Generic, TypeVar

T = TypeVar("T")
Key = tuple[object, ...]


class RecentResults(Generic[T]):
    """The most recently used results, by all that went into them."""

    def __init__(self, limit: int = 200) -> None:
        self._limit = limit
        self._results: OrderedDict[Key, T] = OrderedDict()

    def get(self, key: Key) -> T | None:
        if key in self._results:
            self._results.move_to_end(key)
        return self._results.get(key)

    def put(self, key: Key, result: T) -> None:
        self._results[key] = result
        if len(self._results) > self._limit:
            self._results.popitem(last=False)
