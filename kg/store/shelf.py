"""Setting bytes aside on disk until they are wanted again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile

Shelved = Callable[[], bytes]
Shelf = Callable[[bytes], Shelved]
_BYTES_IN_MEMORY = 2**22


@contextmanager
def shelf(folder: Path | None = None) -> Iterator[Shelf]:
    """A function that takes bytes, and returns one that gives them back. Its file has no name, so none is ever left."""
    with SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=str(folder) if folder else None) as file:

        def shelve(content: bytes) -> Shelved:
            start, size = file.seek(0, 2), file.write(content)

            def fetch() -> bytes:
                file.seek(start)
                return file.read(size)

            return fetch

        yield shelve
