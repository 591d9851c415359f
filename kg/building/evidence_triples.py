"""An edge with its evidence."""

from collections.abc import Sequence

from kg.building.document_triples import sentence_prefix
from kg.building.ntriples import describe, name, text
from kg.model.said import Cited, Source
from kg.model.vocabulary import Iris


def edge(
    iris: Iris, concept: str, predicate: str, value: str, reason: str, *more: tuple[str, str], detail: str = ""
) -> str:
    """`concept` is the subject's id. `detail` tells apart the edges that share a subject and a predicate."""
    asserted = describe(f"<{iris.term(concept)}>", (predicate, value))
    return asserted + evidence(iris, concept, predicate, value, reason, *more, detail=detail)


def evidence(
    iris: Iris, concept: str, predicate: str, value: str, reason: str, *more: tuple[str, str], detail: str = ""
) -> str:
    """The same without the edge itself."""
    node = f"<{iris.node(predicate.partition(':')[2], *filter(None, (concept, detail)))}>"
    statement = (("rdf:subject", f"<{iris.term(concept)}>"), ("rdf:predicate", name(predicate)), ("rdf:object", value))
    return describe(node, ("rdf:type", name("mk:Evidence")), *statement, ("mk:reason", text(reason)), *more)


def sentence_node(cited: Cited, sources: Sequence[Source], iris: Iris) -> str:
    return f"<{sentence_prefix(iris, sources[cited.document].id)}{cited.sentence}>"
