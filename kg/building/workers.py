"""Where the work runs: here, in local processes, or on a Dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from extractors.errors import MathkgError

Submit = Callable[..., Future]
Tag = TypeVar("Tag")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
CONNECT_SECONDS = 10
# A worker that has had no task for so long ends. Thus it holds no memory during a large corpus's own stages.
IDLE_SECONDS = 4
BYTES_FOR_PROCESSES = 200_000
# For each worker: the tasks that may be unfinished at once, and the results that may wait for an earlier one.
TASKS_UNDER_WAY, RESULTS_WAITING = 2, 12


class Workers(NamedTuple):
    """`submit` and `submit_nearby` both start a call; the second where it sees this machine's files."""

    size: int
    submit: Submit
    submit_nearby: Submit

    @property
    def is_local(self) -> bool:
        return self.submit is self.submit_nearby

    def map(self, function: Callable[..., Any], calls: Iterable[tuple]) -> Iterator[Any]:
        """Like `starmap`."""
        return (result for _, result in self.in_order((None, self.submit(function, *call)) for call in calls))

    def in_order(self, tasks: Iterable[tuple[Tag, Future]]) -> Iterator[tuple[Tag, Any]]:
        """The results of tasks that start as they are taken. Only enough are taken to keep the workers busy."""
        waiting: deque[tuple[Tag, Future]] = deque()
        for task in tasks:
            waiting.append(task)
            while waiting and (waiting[0][1].done() or self._is_full([future for _, future in waiting])):
                tag, future = waiting.popleft()
                yield tag, future.result()
        while waiting:
            tag, future = waiting.popleft()
            yield tag, future.result()

    def _is_full(self, futures: list[Future]) -> bool:
        unfinished = sum(not future.done() for future in futures)
        return unfinished >= TASKS_UNDER_WAY * self.size or len(futures) >= RESULTS_WAITING * self.size


def jobs_for(source_bytes: int) -> int | None:
    """One for each core, unless starting processes would cost more than it saves."""
    return 1 if source_bytes < BYTES_FOR_PROCESSES else None


def here(function: Callable[..., Any], *arguments: Any) -> Future:
    future: Future = Future()
    future.set_result(function(*arguments))
    return future


@contextmanager
def workers(jobs: int | None, scheduler: str | None, scratch: Path | None = None) -> Iterator[Workers]:
    """Local workers keep their temporary files in `scratch`, since they may be killed."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield Workers(1, here, here)
    else:
        # Unlike multiprocessing, loky needs no `__main__` guard in the user's script and is safe beside threads.
        import loky

        count = jobs or loky.cpu_count()
        environment = _ONE_THREAD | ({"TMPDIR": str(scratch.absolute())} if scratch else {})
        # That a worker was replaced, for idling or for growing, is nothing that a user need know.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)", UserWarning, "loky")
        pool = loky.ProcessPoolExecutor(
            count, timeout=IDLE_SECONDS, initializer=_follow, initargs=(os.getpid(),), env=environment
        )
        try:
            submit = _uninterrupted(pool.submit)
            yield Workers(count, submit, submit)
        except loky.BrokenProcessPool as error:
            raise MathkgError("A worker process died, perhaps for lack of memory. Try --jobs 1.") from error
        finally:
            pool.shutdown(kill_workers=True)


def spread(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    """Like `map`, on all cores, with only a few items under way at a time. A single item is not worth a process."""
    items = iter(items)
    first = list(islice(items, 2))
    with workers(None if len(first) > 1 else 1, None) as pool:
        yield from pool.map(function, zip(chain(first, items)))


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
    if hasattr(os, "nice"):
        os.nice(4)  # What the parent does, all else waits for.
    gc.set_threshold(100_000, 500, 50)  # Findings are millions of small tuples with no cycles.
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
            yield Workers(sum(client.nthreads().values()), submit, here)
        except (KilledWorker, TimeoutError) as error:
            raise MathkgError(f"The cluster at {address} could not do the work: {error}") from error
