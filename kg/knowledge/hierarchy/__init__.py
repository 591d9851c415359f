"""Relate concepts as kinds, variants and duals of each other, from their names, their definitions and Wikidata."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from kg.knowledge.hierarchy.lexicon import LOOSE_CLASSES, NOT_GENERA
from kg.knowledge.hierarchy.structure import relations_by_structure
from kg.model.records import Concept, Relation

__all__ = ["relate"]


def relate(
    entries: Sequence[Concept],
    genera: Mapping[str, str],
    superclasses: Mapping[str, Sequence[str]],
    unrelated: Container[frozenset[str]] = (),
) -> list[Relation]:
    """The sorted edges between `entries`. The `broader` ones have no cycle.

    `genera` gives the Y of each definition "an X is a Y such that", and `superclasses` the concepts that Wikidata
    puts above each. Where they disagree a term's own words outrank its definition, and that outranks Wikidata.
    No edge joins a pair of keys that is `unrelated`.
    """

    def allowed(edges: Iterable[Relation]) -> list[Relation]:
        return [edge for edge in edges if frozenset({edge.source, edge.target}) not in unrelated]

    labels = {entry.key: entry.label for entry in entries}
    by_name = allowed(edge for key in sorted(labels) for edge in relations_by_structure(key, labels[key], labels))
    sideways = {(edge.source, edge.target): edge for edge in by_name if edge.kind != "broader"}
    above: defaultdict[str, dict[str, Relation]] = defaultdict(dict)
    barred: defaultdict[str, set[str]] = defaultdict(set)
    for edge in sideways.values():
        barred[edge.source].add(edge.target)
        if edge.kind == "dualOf":
            barred[edge.target].add(edge.source)
    # These lead from longer keys to shorter ones, so they make no cycle.
    for edge in by_name:
        if edge.kind == "broader" and (edge.source, edge.target) not in sideways:
            above[edge.source].setdefault(edge.target, edge)
    named = {edge for parents in above.values() for edge in parents.values()}
    for edge in allowed([*_by_definition(genera, labels), *_by_wikidata(superclasses, labels)]):
        reached = _ancestors(above, [edge.target]) | {edge.target}
        if edge.source not in reached and reached.isdisjoint(barred.get(edge.source, ())):
            above[edge.source].setdefault(edge.target, edge)
    broader = [edge for key in above for edge in _direct(above, key, named)]
    # "A sheaf is a presheaf" says more than "a presheaf is a variant of a sheaf".
    return sorted([*broader, *(edge for edge in sideways.values() if edge.source not in above.get(edge.target, ()))])


def _by_definition(genera: Mapping[str, str], concepts: Container[str]) -> Iterator[Relation]:
    for key, genus in sorted(genera.items()):
        if key in concepts and genus:
            heads = (edge.target for edge in relations_by_structure(genus, "", concepts) if edge.kind == "broader")
            target = genus if genus in concepts else next(heads, "")
            if target and target not in NOT_GENERA:
                yield Relation(key, "broader", target, "its definition says so")


def _by_wikidata(superclasses: Mapping[str, Sequence[str]], concepts: Container[str]) -> Iterator[Relation]:
    for key in sorted(superclasses):
        for target in sorted(superclasses[key]):
            if key in concepts and target in concepts and target not in NOT_GENERA and target not in LOOSE_CLASSES:
                yield Relation(key, "broader", target, "a subclass in Wikidata")


def _direct(above: Mapping[str, Mapping[str, Relation]], key: str, named: set[Relation]) -> list[Relation]:
    """The edges from `key` that no path of others implies, and those that its name shows, which readers expect."""
    parents = above[key]
    implied = _ancestors(above, parents) if len(parents) > 1 else ()
    return [edge for parent, edge in parents.items() if parent not in implied or edge in named]


def _ancestors(above: Mapping[str, Iterable[str]], keys: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(keys)
    while waiting:
        for parent in above.get(waiting.pop(), ()):
            if parent not in found:
                found.add(parent)
                waiting.append(parent)
    return found
