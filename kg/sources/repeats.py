"""Passing on each document once, with an id of its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from kg.model.document import Document, Problem
from kg.model.structure import IN_TITLE, Structure
from kg.sources.identifiers import with_fragment
from kg.sources.packing import Packed, Work, called
from kg.sources.tidying import fingerprint


def each_once(works: Iterable[Work], on_problem: Callable[[Problem], None]) -> Iterator[Packed]:
    """Only a document that must change is unpacked."""
    ids: set[str] = set()
    first_with: dict[str, str] = {}
    for place, parts in works:
        digests = [part.fingerprint for part in parts]
        # The first document stands for the work, and goes only if the whole work is a repeat.
        own, digests[0] = digests[0], fingerprint(*digests) if len(parts) > 1 else digests[0]
        work, position = "", 0
        for part, digest in zip(parts, digests, strict=True):
            if digest in first_with and (part.size or not work):
                on_problem(Problem(place, f"“{called(part.unpack())}” repeats {first_with[digest]}, and counts once"))
                if not work:
                    break
                if not (heading := _heading_of(part.unpack())).structure.sections:
                    continue
                part = Packed.of(heading)
            identifier = part.id
            while identifier in ids:
                identifier = with_fragment(identifier, digest)
            if identifier != part.id or (work and (part.part_of, part.position) != (work, position)):
                document = replace(part.unpack(), id=identifier, part_of=work, position=position)
                part = Packed.of(document if (work or identifier) == parts[0].id else _on_its_own(document))
            ids.add(identifier)
            first_with.setdefault(digest, identifier)
            yield part
            work, position = work or identifier, position + 1
        if work:
            first_with.setdefault(own, work)


def _heading_of(part: Document) -> Document:
    """A section without its text, so that its work's contents stay whole."""
    sections = tuple(section for section in part.structure.sections if section.start == IN_TITLE)
    return replace(part, body="", marks=(), origins=(), lines=(), structure=Structure(sections))


def _on_its_own(document: Document) -> Document:
    """A work whose id was taken refers to no other: the ids of its companions may well be taken too."""
    references = (
        each._replace(target=None) if each.target and each.target.work else each
        for each in document.structure.references
    )
    return replace(document, structure=document.structure._replace(references=tuple(references)))
