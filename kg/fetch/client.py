"""Asking public services politely: one request at a time, at their pace, and again only when they allow."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from kg.store.connection import Connection, ServerError

# The pause before each further try, when the service names none.
PAUSES_SECONDS = (2, 8, 30)
# What Wikidata's manual asks for after a 429 without Retry-After.
THROTTLED_SECONDS = 60
# A longer Retry-After is a ban or an outage, not worth sitting through.
LONGEST_WAIT_SECONDS = 600
_PASSING = (None, 408, 429, 500, 502, 503, 504)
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

    def wait(self, seconds: float, cause: ServerError) -> None:
        if self._listener:
            self._listener.waiting(seconds, str(cause))
        time.sleep(seconds)

    def get(self, url: str, *, interval: float = 0, **parameters: str | int) -> bytes:
        """One try, at least `interval` seconds after the last reply from this URL."""
        if url in self._last_reply and (early := self._last_reply[url] + interval - time.monotonic()) > 0:
            time.sleep(early)
        try:
            return self.connection.send("GET", url, params=parameters).content
        finally:
            self._last_reply[url] = time.monotonic()

    def patiently(self, attempt: Callable[[], Outcome]) -> Outcome:
        """The outcome of `attempt`, tried again after throttling, an outage or a cut-off reply."""
        for pause in PAUSES_SECONDS:
            try:
                return attempt()
            except ServerError as error:
                if error.status not in _PASSING:
                    raise
                wait = _asked_wait(error)
                wait = wait if wait is not None else THROTTLED_SECONDS if error.status == 429 else pause
                if wait > LONGEST_WAIT_SECONDS:
                    message = f"{str(error).rstrip('.')}. It asks you to wait {wait / 60:,.0f} minutes."
                    raise ServerError(message, error.reply) from error
                self.wait(wait, error)
        return attempt()


def _asked_wait(error: ServerError) -> float | None:
    """Retry-After, which is a number of seconds or a date."""
    try:
        return None if error.reply is None else Retry().parse_retry_after(error.reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return None
