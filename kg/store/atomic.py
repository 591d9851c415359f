"""Writing a file so that it appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from extractors.errors import FileError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a scratch file, which takes the place of `path` if the block ends well."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise FileError.unwritable(path, error) from error
    finally:
        scratch.unlink(missing_ok=True)
