"""A pool of worker processes. The engine cannot be interrupted, so a query is stopped by killing its process."""

import asyncio
import json
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import psutil

from kg.web.sparql.messages import MEGABYTE, Answer, Job, Limits, RefusedError, stopped

WATCH_SECONDS = 0.05
# A worker that has grown to this share of the memory limit is replaced, so that the next query has room.
RETIRING_SHARE = 0.3
HasLeft = Callable[[], Awaitable[bool]]


class Pool:
    """Workers start when needed. The one used last is used next, so a lone client keeps one process warm."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.limits, self._folder = limits, folder.resolve()
        self._turns = asyncio.Semaphore(limits.workers)
        self._idle: list[Process] = []
        self._is_closed = False

    @property
    def is_full(self) -> bool:
        return self._turns.locked()

    async def ask(self, sparql: str, results_type: str | None, rdf_type: str | None, has_left: HasLeft) -> Answer:
        """The whole answer or a RefusedError, never a part. `has_left` tells whether the client has gone."""
        job = Job(sparql, results_type, rdf_type, self.limits.rows, self.limits.answer_bytes)
        async with self._turns:
            worker, is_sound = await self._worker(), False
            try:
                outcome = await self._watched(worker, job, has_left)
                is_sound = _memory(worker) < RETIRING_SHARE * self.limits.memory_bytes
            finally:
                if is_sound and not self._is_closed:
                    self._idle.append(worker)
                else:
                    await _end(worker)
        if isinstance(outcome, RefusedError):
            raise outcome
        return outcome

    async def close(self) -> None:
        """End the idle workers. Each query in flight then ends its own."""
        self._is_closed = True
        while self._idle:
            await _end(self._idle.pop())

    async def _worker(self) -> Process:
        while self._idle:
            if (worker := self._idle.pop()).returncode is None:
                return worker
        # -P: a folder called `kg` where the server was started must not stand in for the package.
        command = [sys.executable, "-P", "-m", "kg.web.sparql.worker", str(self._folder)]
        return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    async def _watched(self, worker: Process, job: Job, has_left: HasLeft) -> Answer | RefusedError:
        deadline = time.monotonic() + self.limits.seconds
        exchange = asyncio.ensure_future(_exchange(worker, job))
        try:
            while (await asyncio.wait([exchange], timeout=WATCH_SECONDS))[1]:
                if time.monotonic() > deadline:
                    raise stopped(f"time limit of {self.limits.seconds:g} s")
                if _memory(worker) > self.limits.memory_bytes:
                    raise stopped(f"memory limit of {self.limits.memory_bytes / MEGABYTE:g} MB")
                if self._is_closed:
                    raise RefusedError(503, "The server is shutting down.")
                if await has_left():
                    raise RefusedError(400, "The query was stopped because its client left.")
            return exchange.result()
        finally:
            exchange.cancel()
            await asyncio.gather(exchange, return_exceptions=True)


async def _end(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()  # Its pipes close only once they are read to the end.


async def _exchange(worker: Process, job: Job) -> Answer | RefusedError:
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(json.dumps(job).encode() + b"\n")
        await worker.stdin.drain()
        heading = json.loads(await worker.stdout.readuntil())
        body = await worker.stdout.readexactly(heading.pop("length"))
    except (asyncio.IncompleteReadError, ConnectionError) as error:
        raise RefusedError(500, "The query brought its process down. It may be nested too deeply.") from error
    return RefusedError(heading["status"], body.decode()) if "status" in heading else Answer(body=body, **heading)


def _memory(worker: Process) -> int:
    try:
        return psutil.Process(worker.pid).memory_info().rss
    except psutil.Error:
        return 0
