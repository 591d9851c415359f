from typing import NamedTuple

import pytest

from kg.sources import ReadOptions, read


class Reading(NamedTuple):
    documents: list
    problems: list

    @property
    def only(self):
        assert self.problems == []
        (document,) = self.documents
        return document

    @property
    def complaints(self):
        return "\n".join(f"{place}: {cause}" for place, cause in self.problems)

    def marked(self, kind):
        return [
            (document.body[mark.start : mark.end], mark.value)
            for document in self.documents
            for mark in document.marks
            if mark.kind == kind
        ]


@pytest.fixture(scope="session")
def read_sources(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")

    def run(*sources, data=data, **options):
        problems = []
        documents = list(read(sources, data=data, options=ReadOptions(**options), on_problem=problems.append))
        return Reading(documents, problems)

    return run


@pytest.fixture(scope="session")
def write_files(tmp_path_factory):
    def write(files):
        folder = tmp_path_factory.mktemp("source")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
        return folder

    return write


@pytest.fixture(scope="session")
def read_files(read_sources, write_files):
    return lambda files, **options: read_sources(write_files(files), **options)
