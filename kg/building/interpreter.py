"""What a build asks of Python and of its allocator."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def tuned_for_building() -> Iterator[None]:
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    # A build makes millions of tuples and no cycles to speak of: searching them for garbage is wasted time.
    gc.set_threshold(200_000, 500, 50)
    # The threads that feed the workers wait this long for each pipeful while the main one computes.
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


def release_memory() -> None:
    """glibc keeps what a stage's arrays have freed, where the next stage's objects cannot use it."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
