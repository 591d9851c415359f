"""The constraints that look at one value at a time. Each makes a test from its parameter."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal

from kg.model.vocabulary import PREFIXES
from kg.querying.shacl.table import Term

Test = Callable[[Term], bool]
_XSD, _DECIMAL = PREFIXES["xsd"], r"[+-]?(?:\d+\.?\d*|\.\d+)"
_NUMBERS = {
    _XSD + name: re.compile(form, re.ASCII)
    for form, names in (
        (r"[+-]?\d+", "integer int long"),
        (r"\+?\d+", "nonNegativeInteger"),
        (_DECIMAL, "decimal"),
        (rf"{_DECIMAL}(?:[eE][+-]?\d{{1,3}})?|[+-]?INF", "double float"),
    )
    for name in names.split()
}
_FORMS = _NUMBERS | {
    _XSD + "boolean": re.compile("true|false|1|0"),
    _XSD + "gYear": re.compile(r"-?\d{4,}"),
    _XSD + "date": re.compile(r"-?\d{4,}-\d\d-\d\d(?:Z|[+-]\d\d:\d\d)?"),
}


def compares(order: Callable[..., bool], first: Term, second: Term) -> bool:
    """Numbers go by value, and other literals of one type by their text. Nothing else has an order."""
    if first.datatype in _NUMBERS and second.datatype in _NUMBERS:
        return _is_well_formed(first) and _is_well_formed(second) and order(Decimal(first.text), Decimal(second.text))
    return bool(first.datatype) and first.datatype == second.datatype and order(first.text, second.text)


def _is_well_formed(term: Term) -> bool:
    return term.datatype not in _FORMS or _FORMS[term.datatype].fullmatch(term.text) is not None


def _bound(order: Callable[..., bool]) -> Callable[[Term], Test]:
    return lambda limit: lambda term: compares(order, term, limit)


def _length(order: Callable[..., bool]) -> Callable[[Term], Test]:
    return lambda limit: lambda term: term.kind != "BlankNode" and order(len(term.text), int(limit.text))


def _pattern(given: Term) -> Test:
    pattern = re.compile(given.text)
    return lambda term: term.kind != "BlankNode" and pattern.search(term.text) is not None


def in_languages(ranges: list[Term]) -> Test:
    starts = tuple(f"{each.text.lower()}-".removeprefix("*-") for each in ranges)
    return lambda term: bool(term.language) and f"{term.language.lower()}-".startswith(starts)


# By the name of the constraint: what it asks of a value, and the test.
TESTS: dict[str, tuple[str, Callable[[Term], Test]]] = {
    "datatype": ("a valid {}", lambda kind: lambda term: term.datatype == kind.text and _is_well_formed(term)),
    "nodeKind": ("of the kind {}", lambda kind: lambda term: term.kind in kind.text.partition("#")[2].split("Or")),
    "minInclusive": ("at least {}", _bound(operator.ge)),
    "maxInclusive": ("at most {}", _bound(operator.le)),
    "minExclusive": ("more than {}", _bound(operator.gt)),
    "maxExclusive": ("less than {}", _bound(operator.lt)),
    "minLength": ("of length {} or more", _length(operator.ge)),
    "maxLength": ("of length {} or less", _length(operator.le)),
    "pattern": ("of the form {}", _pattern),
}
