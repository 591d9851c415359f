"""Asking public services politely: one request at a time, at their pace, and again only when they allow."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from urllib3 import Retry

from kg.remote.connection import Connection
from kg.remote.retries import POLICY, with_retries

Outcome = TypeVar("Outcome")


class Listener(Protocol):
    """Is told how a fetch is going."""

    def progress(self, done: int, total: int) -> None: ...

    def waiting(self, seconds: float, cause: str) -> None: ...

    def finished(self, name: str, files: Sequence[Path]) -> None: ...


class Client:
    def __init__(self, contact: str, listener: Listener | None) -> None:
        self.connection = Connection(contact=contact)
        self._listener = listener
        self._last_reply: dict[str, float] = {}

    def progress(self, done: int, total: int) -> None:
        if self._listener:
            self._listener.progress(done, total)

    def waiting(self, seconds: float, cause: str) -> None:
        if self._listener:
            self._listener.waiting(seconds, cause)

    def get(self, url: str, *, interval: float = 0, **parameters: str | int) -> bytes:
        """One try, at least `interval` seconds after the last reply from this URL."""
        if url in self._last_reply and (early := self._last_reply[url] + interval - time.monotonic()) > 0:
            time.sleep(early)
        try:
            return self.connection.send("GET", url, params=parameters).content
        finally:
            self._last_reply[url] = time.monotonic()

    def with_retries(self, attempt: Callable[[], Outcome], policy: Retry = POLICY) -> Outcome:
        return with_retries(attempt, self.waiting, policy)
