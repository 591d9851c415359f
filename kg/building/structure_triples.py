"""The triples of a work, and of the sections, blocks, references and pictures in one of its documents."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kg.building.ntriples import describe, english, integer, name, text
from kg.model.document import Document
from kg.model.structure import IN_TITLE, Block, Target
from kg.model.vocabulary import Iris

_IN_BLOCK = name("mk:inBlock")


@lru_cache(maxsize=1024)
def digest(identifier: str) -> str:
    """It keeps IRIs short, and a URL may have a fragment already."""
    return hashlib.sha256(identifier.encode()).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Nodes:
    """The written IRIs in one document. `starts` are those of its sentences, counted in its body."""

    iris: Iris
    document: Document
    prefix: str
    starts: Sequence[int]

    def of(self, target: Target | None) -> str | None:
        if target is None:
            return None
        return f"<{self.iris.base}{target.kind}/{digest(target.work or self.document.work)}-{target.serial}>"

    def position_at(self, at: int) -> int:
        return max(bisect_right(self.starts, at) - 1, 0)

    def sentence_at(self, at: int) -> str:
        return f"<{self.prefix}{self.position_at(at)}>"

    def characters(self, start: int, end: int) -> str:
        """A range within its sentence."""
        opening = self.starts[self.position_at(start)]
        return f'"{start - opening},{end - opening}"'

    def positions(self, start: int, end: int) -> range:
        """The sentences that start in a range."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))


def structure_triples(document: Document, sentences: Sequence[tuple[int, int]], iris: Iris, prefix: str) -> str:
    """`sentences` count characters of `document.text()`, and a sentence's IRI is `prefix` and its position."""
    if not sentences or not (document.work_title or document.marks or document.structure.pictures):
        return ""
    nodes = Nodes(iris, document, prefix, [start - document.body_start for start, _ in sentences])
    innermost = {
        position: block
        for block in document.structure.blocks
        if block.kind != "equation"
        for position in nodes.positions(block.start, block.end)
    }
    lines = [*_work(nodes), *_sections(nodes), *_blocks(nodes), *_references(nodes, innermost), *_lists(nodes)]
    written = {block.serial: nodes.of(Target("block", block.serial)) for block in document.structure.blocks}
    lines += [f"<{prefix}{position}> {_IN_BLOCK} {written[block.serial]} .\n" for position, block in innermost.items()]
    return "".join(lines)


def _work(nodes: Nodes) -> Iterator[str]:
    document = nodes.document
    if document.work_title:
        work = f"<{nodes.iris.node('work', document.work)}>"
        if not document.part_of:
            yield describe(work, ("rdf:type", name("mk:Work")), ("dcterms:title", text(document.work_title)))
        yield describe(
            f"<{nodes.iris.document(document.id)}>",
            ("dcterms:isPartOf", work),
            ("mk:position", integer(document.position)),
            ("mk:number", _text(document.number)),
        )


def _sections(nodes: Nodes) -> Iterator[str]:
    for section in nodes.document.structure.sections:
        yield describe(
            f"{nodes.of(Target('section', section.serial))}",
            ("rdf:type", name("mk:Section")),
            ("dcterms:title", _text(section.title)),
            ("mk:number", _text(section.number)),
            *(("mk:label", text(label)) for label in section.labels),
            ("mk:within", nodes.of(section.within)),
            ("mk:startsAt", f"<{nodes.prefix}0>" if section.start == IN_TITLE else nodes.sentence_at(section.start)),
        )


def _blocks(nodes: Nodes) -> Iterator[str]:
    document = f"<{nodes.iris.document(nodes.document.id)}>"
    for block in nodes.document.structure.blocks:
        if not block.resumed:
            yield describe(
                f"{nodes.of(Target('block', block.serial))}",
                ("rdf:type", name("mk:Block")),
                ("mk:kind", text(block.kind)),
                ("rdfs:label", english(block.heading)),
                ("mk:number", _text(block.number)),
                ("dcterms:title", _text(block.name)),
                *(("mk:label", text(label)) for label in block.labels),
                ("mk:inDocument", document),
                ("mk:within", nodes.of(block.within)),
                ("mk:startsAt", nodes.sentence_at(block.start)),
                ("mk:characters", nodes.characters(block.start, block.end) if block.kind == "equation" else None),
                ("mk:proves", nodes.of(block.proves)),
            )


def _references(nodes: Nodes, innermost: dict[int, Block]) -> Iterator[str]:
    """Each reference and picture at its place in its sentence, and each edge from a block once."""
    structure = nodes.document.structure
    edges = {(block.serial, target): None for block in structure.blocks if not block.resumed for target in block.uses}
    spots = [(each.start, each.end, "mk:target", nodes.of(each.target)) for each in structure.references]
    spots += [(each.start, each.end, "mk:picture", _text(each.source)) for each in structure.pictures]
    for start, end, predicate, value in {spot[0]: spot for spot in spots if spot[3]}.values():
        position = nodes.position_at(start)
        spot = f"<{nodes.prefix}{position}-{start - nodes.starts[position]}>"
        yield describe(f"<{nodes.prefix}{position}>", ("mk:spot", spot))
        yield describe(spot, ("mk:characters", nodes.characters(start, end)), (predicate, value))
    for reference in structure.references:
        if reference.target and (block := innermost.get(nodes.position_at(reference.start))):
            edges[block.serial, reference.target] = None
    for serial, target in edges:
        if target != (source := Target("block", serial)):
            yield describe(f"{nodes.of(source)}", ("dcterms:references", nodes.of(target)))


def _lists(nodes: Nodes) -> Iterator[str]:
    marks, starts = nodes.document.marks, nodes.starts
    depths = Counter(at for mark in marks if mark.kind == "list" for at in nodes.positions(mark.start, mark.end))
    markers = {bisect_left(starts, mark.start): mark.value for mark in marks if mark.kind == "item"}
    for position, depth in depths.items():
        if not starts[position] or nodes.document.body[starts[position] - 1] == "\n":
            facts = ("mk:listDepth", integer(depth)), ("mk:marker", _text(markers.get(position, "")))
            yield describe(f"<{nodes.prefix}{position}>", *facts)


def _text(words: str) -> str | None:
    return text(words) if words else None
