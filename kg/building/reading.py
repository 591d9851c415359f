"""The steps of reading, done by the workers or found in the cache.

A worker is sent the files that a step will likely open, so it need not see this machine's. It notes each name that the
step looks for, and what it finds. The result holds, now and in later builds, while the source gives the same answers.
"""

import hashlib
import pickle
import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from io import BytesIO
from typing import IO, Any, NamedTuple

from kg.building.cache import Cache, compressed, decompressed
from kg.building.stamps import digest_of
from kg.building.workers import Workers, here
from kg.model.chunks import chunks
from kg.sources.files import READ_ERRORS, SourceFile
from kg.sources.steps import Done, Step

BYTES_A_TASK = 100_000
# What a step counts for besides its input.
BYTES_A_STEP = 2_000

# A file's bytes, or why it cannot be read.
Content = bytes | Exception


class Outcome(NamedTuple):
    """`seen` has the digest of each file that was looked for, or None if there was none. `value` is compressed."""

    seen: dict[str, str | None]
    value: bytes


class _Filed(NamedTuple):
    step: Step
    key: str
    outcome: Outcome | None

    def size(self) -> int:
        if self.outcome:
            return BYTES_A_STEP + len(self.outcome.value)
        return BYTES_A_STEP + (self.step.file.size if self.step.file else BYTES_A_TASK)


class Performer:
    """A `kg.sources.steps.Perform`. `stamp` is the code's."""

    def __init__(self, pool: Workers, cache: Cache, stamp: str) -> None:
        self._pool, self._cache, self._stamp = pool, cache, stamp
        self._digests: dict[str, str] = {}

    def __call__(self, steps: Iterable[Step]) -> Iterator[Done]:
        tasks = map(self._start, chunks(map(self._look_up, steps), BYTES_A_TASK, _Filed.size))
        for chunk, results in self._pool.in_order(tasks):
            fresh = iter(results)
            for step, key, outcome in chunk:
                outcome, aid = (outcome, b"") if outcome else self._completed(step, key, *next(fresh))
                yield Done(_unpickled(decompressed(outcome.value)), aid, digest_of(key, outcome.seen))

    def _look_up(self, step: Step) -> _Filed:
        file = step.file
        key = digest_of(self._stamp, step.function, file and (file.name, self._digest(file)), step.arguments)
        outcome = _unpickled(entry) if (entry := self._cache.get(key)) else None
        holds = outcome and all(self._digest(_find(step, name)) == seen for name, seen in outcome.seen.items())
        return _Filed(step, key, outcome if holds else None)

    def _digest(self, file: SourceFile | None) -> str | None:
        if file and file.place not in self._digests:
            self._digests[file.place] = _digest(_content(file))
        return self._digests[file.place] if file else None

    def _start(self, chunk: list[_Filed]) -> tuple[list[_Filed], Future]:
        calls = [_call(step, step.likely) for step, _, outcome in chunk if not outcome]
        return chunk, self._pool.submit(_perform_all, calls) if calls else here(list)

    def _completed(self, step: Step, key: str, outcome: Outcome, aid: bytes) -> tuple[Outcome, bytes]:
        """A step that looked for a file which it had not been sent is done again."""
        sent = set(step.likely)
        while missed := {name for name, seen in outcome.seen.items() if not seen and _find(step, name)} - sent:
            sent |= missed
            outcome, aid = self._pool.submit(_perform, *_call(step, sent)).result()
        self._cache[key] = pickle.dumps(outcome)
        return outcome, aid


def _find(step: Step, name: str) -> SourceFile | None:
    return step.file and (step.file if name == step.file.name else step.file.find(name))


def _content(file: SourceFile) -> Content:
    try:
        return file.raw()
    except READ_ERRORS as error:
        return error


def _digest(content: Content) -> str:
    return hashlib.sha256(content if isinstance(content, bytes) else repr(content).encode()).hexdigest()[:32]


def _call(step: Step, names: Iterable[str]) -> tuple[Step, str, dict[str, Content]]:
    """The step without its file, that file's name, and the files to send."""
    if not step.file:
        return step, "", {}
    files = () if step.aid else filter(None, (_find(step, name) for name in {step.file.name, *names}))
    return step._replace(file=None, likely=()), step.file.name, {file.name: _content(file) for file in files}


def _perform_all(calls: Sequence[tuple[Step, str, Mapping[str, Content]]]) -> list[tuple[Outcome, bytes]]:
    return [_perform(*call) for call in calls]


def _perform(step: Step, name: str, contents: Mapping[str, Content]) -> tuple[Outcome, bytes]:
    seen: dict[str, str | None] = {}

    def find(name: str) -> SourceFile | None:
        if (name := posixpath.normpath(name)) not in seen:
            seen[name] = _digest(contents[name]) if name in contents else None
        return sent(name) if name in contents else None

    def sent(name: str) -> SourceFile:
        content = contents.get(name, b"")
        return SourceFile(name, name, lambda: _opened(content), find, len(content) if isinstance(content, bytes) else 0)

    done = step._replace(file=(find(name) if contents else sent(name)) if name else None)()
    return Outcome(seen, compressed(pickle.dumps(done.value))), done.aid


def _opened(content: Content) -> IO[bytes]:
    if isinstance(content, Exception):
        raise content
    return BytesIO(content)


class _RecordsOnly(pickle.Unpickler):
    """A cache may have come with someone else's graph, so it can make our named tuples and call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name) if module.startswith("kg.") and "." not in name else None
        if not (isinstance(found, type) and issubclass(found, tuple)):
            raise pickle.UnpicklingError(f"{module}.{name} is no record")
        return found


def _unpickled(pickled: bytes) -> Any:
    return _RecordsOnly(BytesIO(pickled)).load()
