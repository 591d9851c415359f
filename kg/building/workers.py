"""Where the per-document work runs: here, in local processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import resource_tracker
from typing import Any, NamedTuple

from extractors.errors import MathkgError

Submit = Callable[..., Future]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
CONNECT_SECONDS = 10


class Workers(NamedTuple):
    """`examine` and `merge` both submit a call. Locally a merge is cheaper than sending its tallies anywhere."""

    size: int
    examine: Submit
    merge: Submit


def here(function: Callable[..., Any], *arguments: Any) -> Future:
    future: Future = Future()
    future.set_result(function(*arguments))
    return future


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[Workers]:
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield Workers(1, here, here)
    else:
        # Unlike multiprocessing, loky needs no `__main__` guard in the user's script and is safe beside threads.
        import loky

        count = jobs or loky.cpu_count()
        pool = loky.ProcessPoolExecutor(count, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)
        try:
            yield Workers(count, _uninterrupted(pool.submit), here)
        except loky.BrokenProcessPool as error:
            raise MathkgError("A worker process died, perhaps for lack of memory. Try --jobs 1.") from error
        finally:
            pool.shutdown(kill_workers=True)


def spread(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    """Like `map`, on all cores, with only a few items under way at a time. A single item is not worth a process."""
    items = iter(items)
    first = list(islice(items, 2))
    with workers(None if len(first) > 1 else 1, None) as pool:
        waiting: deque[Future] = deque()
        for item in chain(first, items):
            waiting.append(pool.examine(function, item))
            if len(waiting) > 2 * pool.size:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _uninterrupted(submit: Submit) -> Submit:
    """A submission may start workers. They inherit the blocked signal, and so ignore Ctrl-C from their first moment."""

    def shielded(*arguments: Any) -> Future:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return submit(*arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    if not hasattr(signal, "pthread_sigmask"):
        return submit
    resource_tracker.ensure_running()  # Starting it, as the first submission would, unblocks the signal.
    return shielded


def _follow(parent: int) -> None:
    """Leave interrupts to the parent, and do not outlive it."""
    import gc

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000, 50, 50)  # Findings are millions of small tuples with no cycles.
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MathkgError('--scheduler needs Dask. Install it with: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MathkgError(f"No Dask scheduler answers at {address}: {error}") from error

    def submit(function: Callable[..., Any], *arguments: Any) -> Any:
        # As a closure, so that Dask does not search the arguments for tasks.
        return client.submit(lambda: function(*arguments), pure=False, key=f"mathkg-{os.urandom(8).hex()}")

    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
            yield Workers(sum(client.nthreads().values()), submit, submit)
        except (KilledWorker, TimeoutError) as error:
            raise MathkgError(f"The cluster at {address} could not do the work: {error}") from error
