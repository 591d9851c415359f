"""The one policy for trying a request again.

urllib3 keeps the count and the pauses. The loop is ours because a reply with status 200 can be cut off or be the wrong
thing, which only its reader can tell.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from urllib3 import Retry
from urllib3.exceptions import ConnectTimeoutError, InvalidHeader, MaxRetryError

from extractors.errors import followed_by
from kg.remote.connection import IncompleteReplyError, ServerError

# Pauses of 0, 4, 8 and 16 seconds. An address that cannot be reached at all is most often mistyped, and gets two.
POLICY = Retry(total=4, connect=2, backoff_factor=2, status_forcelist=(408, 429, 500, 502, 503, 504))
# What Wikidata's manual asks for after a 429 without Retry-After. arXiv's 406 means the same.
THROTTLED_SECONDS = 60
# A longer Retry-After is a ban or an outage, not worth sitting through.
LONGEST_WAIT_SECONDS = 600

Outcome = TypeVar("Outcome")
OnWait = Callable[[float, str], None]


def with_retries(attempt: Callable[[], Outcome], on_wait: OnWait | None = None, policy: Retry = POLICY) -> Outcome:
    """The outcome of `attempt`, tried again after throttling, an outage or a cut-off reply."""
    while True:
        try:
            return attempt()
        except ServerError as error:
            policy = _after(error, policy)
            seconds = _pause(error, policy)
            if on_wait:
                on_wait(seconds, str(error))
            time.sleep(seconds)


def _after(error: ServerError, policy: Retry) -> Retry:
    """What is left of the policy. Raises `error` if it is one that lasts, or no try is left."""
    names_a_time = error.reply is not None and "Retry-After" in error.reply.headers
    if error.timed_out or (error.status and not policy.is_retry("GET", error.status, names_a_time)):
        raise error
    unreachable = error.reply is None and not isinstance(error, IncompleteReplyError)
    with suppress(MaxRetryError):
        return policy.increment("GET", error=ConnectTimeoutError() if unreachable else None)
    raise error


def _pause(error: ServerError, policy: Retry) -> float:
    seconds = THROTTLED_SECONDS if error.status in (406, 429) else policy.get_backoff_time()
    if error.reply is not None:
        with suppress(InvalidHeader):
            seconds = policy.parse_retry_after(error.reply.headers.get("Retry-After", ""))
    if seconds > LONGEST_WAIT_SECONDS:
        raise ServerError(followed_by(error, f"It asks you to wait {seconds / 60:,.0f} minutes."), error.reply)
    return seconds
