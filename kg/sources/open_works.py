"""Works that refer to each other are read in two steps: opened, and then finished once all labels are known."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import tee
from typing import Any, NamedTuple, Protocol

from kg.model.document import Document, Problem
from kg.sources.files import READ_ERRORS, SourceFile, cause_of
from kg.sources.options import ReadOptions
from kg.sources.packing import Found, works_in
from kg.sources.pointers import Anchor, Lookup
from kg.sources.prose import Prose
from kg.sources.steps import Done, Perform, Step
from kg.store.shelf import Shelf, Shelved


class OpenWork(Protocol):
    """A work whose references are not yet resolved."""

    @property
    def about(self) -> Document: ...

    @property
    def prose(self) -> Prose: ...

    @property
    def facts(self) -> Any:
        """What else its reader must know of it while it is open."""

    def documents(self, elsewhere: Lookup) -> Iterator[Document | Problem]: ...


class Outlook(NamedTuple):
    """An open work from outside: its own labels, and those that it `wants` from other works."""

    id: str
    anchors: dict[str, Anchor]
    wants: list[str]
    facts: Any

    def exported(self, label: str) -> Anchor | None:
        """What a label of its own means to another work."""
        anchor = self.anchors.get(label)
        return anchor._replace(target=anchor.target._replace(work=self.id)) if anchor and anchor.target else anchor


def outlook_of(work: OpenWork) -> Outlook:
    own = work.prose.anchors()
    return Outlook(work.about.id, own, sorted(work.prose.labels_used().difference(own)), work.facts)


def opening(open_work: Callable[..., OpenWork], file: SourceFile, *arguments: Any, likely: Sequence[str] = ()) -> Step:
    return Step(_open, file, (open_work, arguments), likely)


class Opened(NamedTuple):
    """`outlook` is the cause instead, if the file could not be read."""

    file: SourceFile
    outlook: Outlook | str
    step: Step
    stamp: str
    work: Shelved

    def finishing(self, elsewhere: Callable[[Outlook], Lookup], options: ReadOptions) -> Step | Problem:
        """`elsewhere` makes the lookup for a work. The step's value is that of `works_in`."""
        if isinstance(self.outlook, str):
            return Problem(self.file.place, self.outlook)
        find = elsewhere(self.outlook)
        answers = {label: anchor for label in self.outlook.wants if (anchor := find(label))}
        arguments = *self.step.arguments, self.stamp, answers, options
        return Step(_finish, self.file, arguments, self.step.likely, self.work())


def open_all(openings: Iterable[Step], perform: Perform, shelve: Shelf) -> Iterator[Opened]:
    openings, ahead = tee(openings)
    for done, step in zip(perform(ahead), openings, strict=True):
        assert step.file
        yield Opened(step.file, done.value, step, done.stamp, shelve(done.aid))


def _open(file: SourceFile, open_work: Callable[..., OpenWork], arguments: tuple) -> Done:
    try:
        work = open_work(file, *arguments)
    except READ_ERRORS as error:
        return Done(cause_of(error))
    return Done(outlook_of(work), pickle.dumps(work))


def _finish(
    file: SourceFile,
    open_work: Callable[..., OpenWork],
    arguments: tuple,
    stamp: str,
    answers: Mapping[str, Anchor],
    options: ReadOptions,
    pickled: bytes = b"",
) -> list[Found]:
    """The opening's `stamp` stands for the files, which are not looked at if the work comes `pickled`."""
    work = pickle.loads(pickled) if pickled else open_work(file, *arguments)
    return works_in(file, work.documents(answers.get), options)
