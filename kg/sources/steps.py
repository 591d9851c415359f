"""Reading as a series of pure steps, which a build sends to its workers and remembers."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kg.model.document import Document, Problem
from kg.sources.files import SourceFile


class Step(NamedTuple):
    """The call `function(file, *arguments)`. It may depend only on those, and on the files that it finds from `file`.

    What it returns is made of plain values and named tuples. `likely` are the names of the other files that it will
    probably open. An `aid` is passed last: it spares the function work, and the need of any file.
    """

    function: Callable[..., Any]
    file: SourceFile | None
    arguments: tuple[Any, ...] = ()
    likely: Sequence[str] = ()
    aid: bytes = b""

    def __call__(self) -> "Done":
        value = self.function(*filter(None, [self.file]), *self.arguments, *filter(None, [self.aid]))
        return value if isinstance(value, Done) else Done(value)


class Done(NamedTuple):
    """A step's `value`. The `aid` for a later step is too large to remember, and so may be missing.

    `stamp` changes with anything that the value depends on.
    """

    value: Any
    aid: bytes = b""
    stamp: str = ""


# It answers in order, and may take steps ahead of the answers that were asked for.
Perform = Callable[[Iterable[Step]], Iterator[Done]]


def in_turn(steps: Iterable[Step]) -> Iterator[Done]:
    return (step() for step in steps)


class Unread(NamedTuple):
    """One record of a file that holds many. `call` is pickled, and gives its documents or raises `MathkgError`."""

    place: str
    call: bytes


def unread(place: str, call: Callable[[], Iterable[Document]]) -> Unread | Problem:
    try:
        return Unread(place, pickle.dumps(call))
    except RecursionError:
        return Problem(place, "a record that is nested too deeply")
