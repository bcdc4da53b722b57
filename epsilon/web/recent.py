"""Things that a page's address refers to, kept for as long as a tab is likely to ask for them."""

import secrets
import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Recent(Generic[Item]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._items: OrderedDict[str, Item] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, item: Item) -> str:
        """Keep something, and return its name. A name from before a restart fits nothing."""
        name = secrets.token_hex(6)
        with self._lock:
            self._items[name] = item
            if len(self._items) > self._most:
                self._items.popitem(last=False)
        return name

    def get(self, name: str) -> Item | None:
        with self._lock:
            if name in self._items:
                self._items.move_to_end(name)
            return self._items.get(name)
