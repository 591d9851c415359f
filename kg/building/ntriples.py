"""Writing N-Triples as plain strings, which is many times faster than through any library's objects."""

from functools import cache
from json.encoder import encode_basestring

from kg.model.vocabulary import expand

# JSON's escapes are a subset of N-Triples'.
text = encode_basestring


@cache
def name(prefixed: str) -> str:
    return f"<{expand(prefixed)}>"


_INTEGER, _DECIMAL = name("xsd:integer"), name("xsd:decimal")
TYPE, TRUE = name("rdf:type"), f'"true"^^{name("xsd:boolean")}'


def english(words: str) -> str:
    return text(words) + "@en"


def integer(number: int) -> str:
    return f'"{number}"^^{_INTEGER}'


def decimal(number: float) -> str:
    """To four places and without trailing zeros, as stores give it back."""
    digits = f"{number:.4f}".rstrip("0").rstrip(".")
    return f'"{digits}"^^{_DECIMAL}'


def describe(subject: str, *facts: tuple[str, str | None]) -> str:
    """A line for each fact, a prefixed name and a written object, whose object is not empty."""
    return "".join([f"{subject} {name(predicate)} {value} .\n" for predicate, value in facts if value])
