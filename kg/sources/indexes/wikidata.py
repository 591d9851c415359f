"""Wikidata items from an N-Triples extract in Wikidata's own vocabulary."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from pyoxigraph import Literal, RdfFormat, parse

from extractors.errors import FileError
from extractors.grounding.catalogue import Catalogue, Item
from kg.model.vocabulary import PREFIXES

_ENTITY = PREFIXES["wd"]
_ITEM = re.compile(re.escape(_ENTITY) + "Q[1-9][0-9]*")
_DIRECT = "http://www.wikidata.org/prop/direct/"
_LITERALS = {
    PREFIXES["rdfs"] + "label": "label",
    PREFIXES["skos"] + "altLabel": "aliases",
    "http://schema.org/description": "description",
    "http://wikiba.se/ontology#sitelinks": "sitelinks",
    _DIRECT + "P4215": "nlab",
}
_EDGES = {
    _DIRECT + "P31": "types",
    _DIRECT + "P279": "superclasses",
    _DIRECT + "P2579": "fields",
}
_DIFFERENT_FROM = _DIRECT + "P1889"


def read_catalogue(path: Path) -> Catalogue:
    return Catalogue.from_items(read_items(path))


def read_items(path: Path) -> list[Item]:
    """The items that have a name in English, in all languages (`mul`) or on the nLab."""
    facts: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    try:
        for triple in parse(path=path, format=RdfFormat.N_TRIPLES):
            subject, predicate, value = triple.subject.value, triple.predicate.value, triple.object
            if not isinstance(value, Literal):
                if (target := value.value).startswith(_ENTITY) and predicate != _DIFFERENT_FROM:
                    facts[subject][_EDGES.get(predicate, "related")].append(target.removeprefix(_ENTITY))
            elif (field := _LITERALS.get(predicate)) and (language := value.language) in ("en", "mul", None):
                facts[subject]["shared" if language == "mul" and field == "label" else field].append(value.value)
    except (SyntaxError, OSError) as error:
        raise FileError(f"cannot read {path}: {error}; `mathkg fetch wikidata` gets a new copy", path) from error
    items = (_item(iri.removeprefix(_ENTITY), found) for iri, found in facts.items() if _ITEM.fullmatch(iri))
    return [item for item in items if item.label]


def _item(qid: str, facts: Mapping[str, list[str]]) -> Item:
    values = {field: tuple(found if len(found) == 1 else sorted(set(found))) for field, found in facts.items()}
    label = values.pop("label", ()) + values.pop("shared", ()) + values.get("nlab", ("",))
    description, sitelinks = values.pop("description", ("",))[0], values.pop("sitelinks", ("",))[0]
    return Item(
        qid, label[0], description, sitelinks=int(sitelinks) if sitelinks.isdecimal() else 0, words="", **values
    )
