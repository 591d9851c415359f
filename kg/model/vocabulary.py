"""The namespaces, and the IRIs of a graph's own nodes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NewType
from urllib.parse import quote, quote_plus, unquote

from extractors.errors import MathkgError

Iri = NewType("Iri", str)
"""An absolute IRI, without angle brackets."""

PREFIXES = {
    "mk": "https://w3id.org/mathkg/ontology#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "wd": "http://www.wikidata.org/entity/",
}
FORMAT_VERSION = 2
# The file that makes a folder a graph.
MANIFEST = "mathkg.json"
VAULT_LISTING = ".mathkg-vault"  # marks a folder of exported notes
DEFAULT_BASE = "https://w3id.org/mathkg/id/"
SCHEME_TITLE = "Mathematical concepts extracted by mathkg"
# The name that stands for the union of the reference lists.
COMBINED = "combined"
URL = re.compile(r"(?:https?://|urn:)\S+")
_PLAIN = re.compile(r"[a-z0-9 ]+")


def expand(name: str) -> Iri:
    """The IRI of a prefixed name such as `skos:broader`."""
    prefix, local = name.split(":")
    return Iri(PREFIXES[prefix] + local)


def prefixed(iri: str) -> str:
    """The reverse of `expand`. An IRI of no usual vocabulary comes back as it is."""
    return next((f"{name}:{iri[len(start) :]}" for name, start in PREFIXES.items() if iri.startswith(start)), iri)


def nlab_url(page: str) -> Iri:
    return Iri("https://ncatlab.org/nlab/show/" + quote_plus(page))


def is_iri(text: str) -> bool:
    from pyoxigraph import NamedNode

    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=1 << 17)
def slug(text: str) -> str:
    """One path segment for each distinct text, with underscores for spaces."""
    if _PLAIN.fullmatch(text):
        return text.replace(" ", "_")
    # Dots are escaped because "." and ".." are not segments but directions.
    return quote(text, safe=" (),*").replace("_", "%5F").replace(".", "%2E").replace(" ", "_")


def unslug(segment: str) -> str:
    return unquote(segment.replace("_", " "))


@dataclass(frozen=True, slots=True)
class Iris:
    """A term's IRI is the base plus its key. Every other node's has a slash after the base, which no key's has."""

    base: str

    @classmethod
    def under(cls, base: str) -> "Iris":
        if not is_iri(base):
            raise MathkgError(f"The base {base!r} is not an absolute IRI. Try one like https://example.org/kg/")
        if "?" in base or base in PREFIXES.values():
            raise MathkgError(
                f"The base {base!r} has a query or is a vocabulary's. Try one like https://example.org/kg/"
            )
        return cls(base if base.endswith(("/", "#", ":")) else base + "/")

    def term(self, key: str) -> Iri:
        return Iri(self.base + slug(key))

    def key(self, term: str) -> str:
        return unslug(term.removeprefix(self.base))

    def node(self, kind: str, *parts: str) -> Iri:
        return Iri(f"{self.base}{kind}/{'/'.join(map(slug, parts))}")

    def document(self, identifier: str) -> Iri:
        """A document's own URL if it has one."""
        return (
            Iri(identifier) if URL.fullmatch(identifier) and is_iri(identifier) else self.node("document", identifier)
        )
