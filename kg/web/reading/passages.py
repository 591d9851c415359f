"""Some sentences with their structure, from the graph or from a text of the reader's own."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kg.model.vocabulary import expand
from kg.querying.annotation import Span
from kg.sources.prose import Body
from kg.web.addresses import anchor
from kg.web.snapshot import Snapshot
from kg.web.typesetting.prose import Equation, Picture

# Blocks are followed outwards no further than this.
DEEPEST = 6
_READ = (
    "nif:anchorOf nif:beginIndex mk:inDocument mk:opensParagraph mk:listDepth mk:marker mk:inBlock mk:mentions "
    "mk:spot mk:characters mk:target mk:picture mk:startsAt mk:kind mk:number mk:within rdfs:label dcterms:title"
)
_NAMES = {str(expand(name)): name.partition(":")[2] for name in _READ.split()}
_Facts = dict[str, dict[str, Any]]


class Block(NamedTuple):
    """A definition, a theorem or the like. `label` is how the work calls it, and `name` what else it is called."""

    iri: str
    kind: str
    label: str
    name: str
    start: str


class Heading(NamedTuple):
    iri: str
    number: str


class Reference(NamedTuple):
    start: int
    end: int
    target: str


class Sentence(NamedTuple):
    """`depth` counts the lists that hold it, if it `opens` a paragraph. `blocks` hold it, the outermost first."""

    iri: str
    text: str
    document: str = ""
    is_title: bool = False
    opens: bool = False
    depth: int = 0
    marker: str = ""
    blocks: tuple[Block, ...] = ()
    heading: Heading | None = None
    terms: Sequence[str] = ()
    references: Sequence[Reference] = ()
    equations: Sequence[Equation] = ()
    pictures: Sequence[Picture] = ()


def from_graph(snapshot: Snapshot, iris: Sequence[str]) -> dict[str, Sentence]:
    """By IRI, in the order given."""
    iris = list(dict.fromkeys(iris))
    facts = _facts(snapshot, "sentence-facts", "sentence", iris)
    starting = defaultdict(list)
    for node in sorted(node for node, own in facts.items() if "startsAt" in own):
        starting[facts[node]["startsAt"]].append(node)
    for _ in range(DEEPEST):
        outer = {own.get("inBlock") or ("kind" in own and own.get("within")) for own in facts.values()}
        if not (unknown := sorted(iri for iri in outer if iri and iri not in facts and "block/" in iri)):
            break
        facts |= {iri: {} for iri in unknown} | _facts(snapshot, "node-facts", "node", unknown)
    return {iri: _sentence(iri, facts, starting.get(iri, ())) for iri in iris if iri in facts}


def in_order(snapshot: Snapshot, sentences: Sequence[tuple[str, str]]) -> list[str]:
    """Sentences, each given with its document, as they would be read. An IRI ends in the sentence's position."""
    documents = snapshot.library.documents

    def place(pair: tuple[str, str]) -> tuple[str, int, int]:
        listing = documents[pair[1]]
        return listing.work or listing.iri, listing.position, int(pair[0].rpartition("-")[2])

    return [sentence for sentence, _ in sorted((pair for pair in sentences if pair[1] in documents), key=place)]


def _facts(snapshot: Snapshot, query: str, variable: str, iris: Sequence[str]) -> _Facts:
    facts: _Facts = {}
    rows: Any = snapshot.ask(query, variable, iris).rows
    for node, predicate, value in rows:
        if name := _NAMES.get(predicate.value):
            own = facts.setdefault(node.value, {})
            if name in ("mentions", "spot"):
                own.setdefault(name, []).append(value.value)
            else:
                own[name] = value.value
    return facts


def _sentence(iri: str, facts: _Facts, starting: Sequence[str]) -> Sentence:
    own = facts[iri]
    spots = [(_characters(facts[spot]), facts[spot]) for spot in sorted(own.get("spot", ()))]
    equations = [node for node in starting if facts[node].get("kind") == "equation"]
    headings = (Heading(node, facts[node].get("number", "")) for node in starting if "kind" not in facts[node])
    return Sentence(
        iri,
        own["anchorOf"],
        own["inDocument"],
        is_title="beginIndex" not in own,
        opens="opensParagraph" in own or "listDepth" in own,
        depth=int(own.get("listDepth", 0)),
        marker=own.get("marker", ""),
        blocks=tuple(_holders(own.get("inBlock"), facts))[::-1],
        heading=next(headings, None),
        terms=sorted(own.get("mentions", ())),
        references=[Reference(*span, spot["target"]) for span, spot in spots if "target" in spot],
        equations=sorted(Equation(_characters(facts[n])[0], anchor(n), facts[n].get("number", "")) for n in equations),
        pictures=sorted(Picture(span[0], spot["picture"]) for span, spot in spots if "picture" in spot),
    )


def _characters(facts: dict[str, Any]) -> tuple[int, int]:
    start, end = facts["characters"].split(",")
    return int(start), int(end)


def _holders(iri: str | None, facts: _Facts) -> Iterator[Block]:
    for _ in range(DEEPEST):
        if iri and "kind" in (own := facts.get(iri, {})):
            yield Block(iri, own["kind"], own.get("label", ""), own.get("title", ""), own.get("startsAt", ""))
            iri = own.get("within")


def from_text(body: Body, spans: Sequence[Span]) -> Iterator[Sentence]:
    """Its nodes have no IRIs, only names of the same shape."""
    structure, starts = body.structure, [start for start, _ in spans]
    markers = {bisect_left(starts, mark.start): mark.value for mark in body.marks if mark.kind == "item"}
    lists = [mark for mark in body.marks if mark.kind == "list"]
    blocks = [
        (each, Block(f"block/{each.serial}", each.kind, each.heading, each.name, f"sentence/{at}"))
        for each in structure.blocks
        for at in [bisect_left(starts, each.start)]
    ]
    for number, (start, end) in enumerate(spans):
        within = range(start, end)
        headings = (
            Heading(f"section/{each.serial}", each.number) for each in structure.sections if each.start == start
        )
        yield Sentence(
            f"sentence/{number}",
            body.text[start:end],
            opens=body.text.count("\n", spans[number - 1].end if number else start, start) > 1 or not number,
            depth=sum(mark.start <= start < mark.end for mark in lists),
            marker=markers.get(number, ""),
            blocks=tuple(block for own, block in blocks if own.kind != "equation" and own.start <= start < own.end),
            heading=next(headings, None),
            references=[
                Reference(each.start - start, each.end - start, f"{each.target.kind}/{each.target.serial}")
                for each in structure.references
                if each.target and each.start in within
            ],
            equations=[
                Equation(own.start - start, anchor(block.iri), own.number)
                for own, block in blocks
                if own.kind == "equation" and own.start in within
            ],
            pictures=[Picture(each.start - start, each.source) for each in structure.pictures if each.start in within],
        )
