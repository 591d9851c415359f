"""Cutting a series into chunks that stay the same when some of it changes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar
from zlib import crc32

Item = TypeVar("Item")


def chunks(
    items: Iterable[Item], usual: int, size: Callable[[Item], int], name: Callable[[Item], bytes] | None = None
) -> Iterator[list[Item]]:
    """Chunks of about the `usual` size.

    With `name`, it is the items' names that decide where a chunk ends, so an insertion disturbs only a chunk or two.
    """
    chunk: list[Item] = []
    total, half = 0, usual // 2
    for item in items:
        chunk.append(item)
        total += (own := size(item))
        if total >= 3 * usual or (total >= half and crc32(name(item)) % half < own if name else total >= usual):
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk
