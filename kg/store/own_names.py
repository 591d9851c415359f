"""A graph's own nodes in a query: `:monad` is the base IRI and `monad`."""

import re

from kg.store.sparql import skeleton

_USED = re.compile(r"(?<![\w.:\\%-]):")
_DECLARED = re.compile(r"(?i)\bPREFIX\s*:")
# What SPARQL's grammar has only behind a backslash in a prefixed name.
_ESCAPED = re.compile(r"[~!$&'()*+,;=/?#@]|\A[-.]|\.\Z")
_NAME = re.compile(r":((?:[\w%.:-]|\\.)+)")


def own_name(iri: str, base: str) -> str | None:
    r"""The node as a query may have it.

    >>> print(own_name("urn:x:(infinity,1)_topos", "urn:x:"))
    :\(infinity\,1\)_topos
    """
    return ":" + _ESCAPED.sub(r"\\\g<0>", iri.removeprefix(base)) if iri.startswith(base) else None


def own_iri(name: str, base: str) -> str | None:
    """Undo `own_name`."""
    return base + found[1].replace("\\", "") if (found := _NAME.fullmatch(name)) else None


def needs_own_prefix(sparql: str) -> bool:
    bare = skeleton(sparql) if _USED.search(sparql) else ""
    return bool(_USED.search(bare)) and not _DECLARED.search(bare)


def with_own_prefix(sparql: str, base: str) -> str:
    """Line numbers stay as they were."""
    return f"PREFIX : <{base}> {sparql}"
