"""The members of tar and zip archives, as files of a source."""

import io
import posixpath
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from functools import partial

from extractors.errors import MathkgError
from kg.model.document import Problem
from kg.sources.files import MAX_BYTES, SourceFile, escapes, in_memory, is_hidden

MAX_MEMBERS = 100_000
ZIP = b"PK\x03\x04"
# Zip files too, but their members are no texts.
OFFICE_SUFFIXES = (".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods")


def is_archive(file: SourceFile, head: bytes) -> bool:
    return head[257:262] == b"ustar" or (head.startswith(ZIP) and file.suffix not in OFFICE_SUFFIXES)


def list_members(archive: SourceFile) -> Iterator[SourceFile | Problem]:
    """The files of a tar or zip archive in order of name. Nothing is written to disk."""
    members: dict[str, SourceFile] = {}
    for count, (path, content) in enumerate(_unpack(archive.content())):
        if count == MAX_MEMBERS:
            raise MathkgError(f"more members than the limit of {MAX_MEMBERS:,}; split it")
        path = posixpath.normpath(path)
        name, place = f"{archive.name}/{path}", f"{archive.place}/{path}"
        if content is None or escapes(path):
            yield Problem(place, "a link, or a path that leads out of the archive")
        elif not any(map(is_hidden, path.split("/"))):
            members[name] = in_memory(name, place, content, partial(_member, members))
    yield from (members[name] for name in sorted(members))


def _member(members: Mapping[str, SourceFile], name: str) -> SourceFile | None:
    return members.get(posixpath.normpath(name))


def _unpack(data: bytes) -> Iterator[tuple[str, bytes | None]]:
    if data.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            entries = [entry for entry in zipped.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > MAX_BYTES:
                raise MathkgError(f"larger than the limit of {MAX_BYTES >> 20} MB when unpacked; split it")
            try:
                yield from ((entry.filename, zipped.read(entry)) for entry in entries)
            except RuntimeError as error:
                raise MathkgError("encrypted, or packed by an unknown method; unpack it first") from error
        return
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        for member in tar:
            if not member.isdir():
                stream = tar.extractfile(member) if member.isfile() and not member.issparse() else None
                yield member.name, stream.read() if stream else None
