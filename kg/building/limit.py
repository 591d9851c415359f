"""The most that one graph is built from."""

from collections.abc import Iterable, Iterator

from extractors.errors import MathkgError
from kg.sources.files import SourceFile
from kg.sources.formats import FORMATS
from kg.sources.packing import Packed
from kg.sources.stream import Listing

# About 130 million words of LaTeX. docs/performance.md estimates the memory and the disk for it.
MOST_BYTES = 10**9
# The size of these says little of their text.
_BULKY = ("pdf", "html", "notebook")
_TEXT_SUFFIXES = frozenset(suffix for name, form in FORMATS.items() if name not in _BULKY for suffix in form.suffixes)


def files_of(listings: Iterable[Listing]) -> list[SourceFile]:
    return [entry for listing in listings for entry in listing.entries if isinstance(entry, SourceFile)]


def check_size(files: Iterable[SourceFile]) -> None:
    """Before any file is read."""
    texts = [file for file in files if file.suffix in _TEXT_SUFFIXES]
    if (size := sum(file.size for file in texts)) > MOST_BYTES:
        largest = max(texts, key=lambda file: file.size)
        raise _refusal(f"{size // 10**6:,} MB of text files, the largest being {largest.place}")


def within_limit(documents: Iterable[Packed]) -> Iterator[Packed]:
    """For the text that only reading shows, as in archives and PDFs."""
    size = 0
    for document in documents:
        if (size := size + document.size) > MOST_BYTES:
            raise _refusal(f"too much text by the time of {document.id}")
        yield document


def _refusal(found: str) -> MathkgError:
    limit = f"{MOST_BYTES // 10**6:,} MB"
    return MathkgError(f"The sources hold {found}. The limit is {limit}: build a graph for each part, such as a field.")
