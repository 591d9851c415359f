"""Where a graph breaks its shapes. A constraint that is not implemented here is an error, never passed over."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES, expand
from kg.querying.shacl.table import SUBCLASS, TYPE, Nodes, Pairs, Table, Term
from kg.querying.shacl.values import TESTS, Test, compares, in_languages

SH = "http://www.w3.org/ns/shacl#"
_FIRST, _REST = (f"<{expand(name)}>" for name in ("rdf:first", "rdf:rest"))
_TARGETS = ("targetClass", "targetSubjectsOf", "targetObjectsOf")
_NO_CONSTRAINTS = (*_TARGETS, "path", "message", "name", "description", "order", "group", "severity")
_ORDERS = {"lessThan": ("less than", operator.lt), "lessThanOrEquals": ("at most", operator.le)}
# Whether a value passes, given how many of how many shapes it meets.
_LOGIC: dict[str, tuple[str, Callable[[Nodes, int], np.ndarray]]] = {
    "node": ("of the shape", operator.eq),
    "not": ("other than", lambda met, _: met == 0),
    "and": ("of all the shapes", operator.eq),
    "or": ("of one of the shapes", lambda met, _: met > 0),
    "xone": ("of exactly one of the shapes", lambda met, _: met == 1),
}
Findings = Iterator[tuple[Nodes, str]]


class Failure(NamedTuple):
    node: str
    rule: str


def failures(lines: Iterable[str], shapes: bytes) -> list[Failure]:
    """Of the N-Triples `lines`, against `shapes` in Turtle."""
    facts: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for quad in ox.parse(shapes, ox.RdfFormat.TURTLE):
        name = quad.predicate.value
        facts[str(quad.subject)][name.removeprefix(SH) if name.startswith(SH) else f"<{name}>"].append(str(quad.object))
    named = {value for about in facts.values() for values in about.values() for value in values}
    checker = _Checker(Table(lines, named | {TYPE, SUBCLASS}), facts)
    return sorted({failure for shape in list(facts) for failure in checker.failures(shape)})


class _Checker:
    def __init__(self, table: Table, facts: defaultdict[str, defaultdict[str, list[str]]]) -> None:
        self._table, self._facts = table, facts
        self._instances, self._path = cache(table.instances), cache(self._follow)

    def failures(self, shape: str) -> Iterator[Failure]:
        about, table = self._facts[shape], self._table
        if "targetNode" in about:
            raise _unknown("targetNode")
        targets = [self._instances(kind) for kind in about.get("targetClass", ())]
        targets += [table.pairs(name).nodes for name in about.get("targetSubjectsOf", ())]
        targets += [table.pairs(name).values for name in about.get("targetObjectsOf", ())]
        for nodes, rule in self._check(shape, np.unique(np.concatenate(targets))) if targets else ():
            yield from (Failure(self._term(node).text, rule) for node in np.unique(nodes).tolist())

    def _check(self, shape: str, focus: Nodes) -> Findings:
        """The nodes that break each constraint of the shape, with what it asks."""
        about = self._facts[shape]
        pairs, subject = Pairs(focus, focus), "It"
        for path in about.get("path", ()):
            pairs, subject = self._path(path), f"Its {self._shown(path)}"
            pairs = pairs.where(np.isin(pairs.nodes, focus))
        message = next((Term.read(text).text for text in about.get("message", ())), "")
        for name, parameters in about.items():
            for parameter in () if name in _NO_CONSTRAINTS or name.startswith("<") else parameters:
                if name == "property":
                    yield from self._check(parameter, np.unique(pairs.values))
                else:
                    nodes, demand = self._breaking(name, parameter, focus, pairs)
                    yield nodes, message or f"{subject} must {demand}."

    def _breaking(self, name: str, parameter: str, focus: Nodes, pairs: Pairs) -> tuple[Nodes, str]:
        if name in ("minCount", "maxCount"):
            counts, limit = np.bincount(np.searchsorted(focus, pairs.nodes), minlength=len(focus)), _count(parameter)
            broken, side = (counts < limit, "least") if name == "minCount" else (counts > limit, "most")
            return focus[broken], f"have at {side} {limit} value{'s' * (limit != 1)}"
        if name == "hasValue":
            having = pairs.nodes[pairs.values == self._table.number(parameter)]
            return np.setdiff1d(focus, having), f"include {self._shown(parameter)}"
        if name in ("equals", "disjoint", *_ORDERS):
            others = self._table.pairs(parameter)
            nodes, demand = self._against(name, pairs, others.where(np.isin(others.nodes, focus)))
            return nodes, f"{demand} its {self._shown(parameter)}"
        values = np.unique(pairs.values)
        passing, demand = self._passing(name, parameter, values)
        return pairs.nodes[np.isin(pairs.values, values[~passing])], f"be {demand}"

    def _against(self, name: str, own: Pairs, others: Pairs) -> tuple[Nodes, str]:
        if name == "equals":
            return np.append(own.nodes[~own.among(others)], others.nodes[~others.among(own)]), "be the same as"
        if name == "disjoint":
            return own.nodes[own.among(others)], "differ from"
        (words, order), (places, limits) = _ORDERS[name], others.join(own.nodes)
        met = Pairs(own.values[places], limits)
        distinct = Pairs.distinct(*met)
        terms = zip(*(map(self._term, side.tolist()) for side in distinct), strict=True)
        wrong = distinct.where(np.array([not compares(order, *pair) for pair in terms], bool))
        return own.nodes[places][met.among(wrong)], f"be {words}"

    def _passing(self, name: str, parameter: str, values: Nodes) -> tuple[np.ndarray, str]:
        shown = self._shown(parameter)
        if name == "class":
            return np.isin(values, self._instances(parameter)), f"of the class {shown}"
        if name == "in":
            return np.isin(values, list(map(self._table.number, self._members(parameter)))), f"one of {shown}"
        if name == "languageIn":
            return self._tested(in_languages(list(map(Term.read, self._members(parameter)))), values), f"in {shown}"
        if name in TESTS:
            return self._tested(TESTS[name][1](Term.read(parameter)), values), TESTS[name][0].format(shown)
        if name not in _LOGIC:
            raise _unknown(name)
        shapes = self._members(parameter) or [parameter]
        met = np.sum([self._conforming(shape, values) for shape in shapes], axis=0)
        return _LOGIC[name][1](met, len(shapes)), f"{_LOGIC[name][0]} {shown}"

    def _conforming(self, shape: str, nodes: Nodes) -> np.ndarray:
        return ~np.isin(nodes, np.concatenate([nodes[:0], *(broken for broken, _ in self._check(shape, nodes))]))

    def _tested(self, test: Test, values: Nodes) -> np.ndarray:
        return np.fromiter(map(test, map(self._term, values.tolist())), bool, len(values))

    def _term(self, number: int) -> Term:
        return Term.read(self._table.written[number])

    def _follow(self, path: str) -> Pairs:
        about = self._facts[path]
        if path.startswith("<"):
            return self._table.pairs(path)
        if "inversePath" in about:
            return Pairs.distinct(*reversed(self._path(about["inversePath"][0])))
        if "alternativePath" in about:
            parts = map(self._path, self._members(about["alternativePath"][0]))
            return Pairs.distinct(*map(np.concatenate, zip(*parts, strict=True)))
        if _FIRST not in about:
            raise _unknown(next(iter(about), "path"))
        pairs, *steps = map(self._path, self._members(path))
        for step in steps:
            places, values = step.join(pairs.values)
            pairs = Pairs.distinct(pairs.nodes[places], values)
        return pairs

    def _members(self, node: str) -> list[str]:
        about = self._facts[node]
        return [about[_FIRST][0], *self._members(about[_REST][0])] if _FIRST in about else []

    def _shown(self, node: str) -> str:
        """A parameter or a path, for a message."""
        if members := self._members(node):
            return f"({', '.join(map(self._shown, members))})"
        if node.startswith("_:"):
            parts = ((name, value) for name, values in self._facts[node].items() for value in values)
            return f"[{'; '.join(f'{name} {self._shown(value)}' for name, value in parts)}]"
        text, prefixes = Term.read(node).text, (PREFIXES | {"sh": SH}).items()
        return next((text.replace(start, f"{name}:", 1) for name, start in prefixes if text.startswith(start)), text)


def _count(parameter: str) -> int:
    return int(Term.read(parameter).text)


def _unknown(name: str) -> MathkgError:
    return MathkgError(f"The shapes use sh:{name}, which kg/querying/shacl does not check yet.")
