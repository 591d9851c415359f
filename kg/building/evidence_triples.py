"""An edge with its evidence."""

from kg.building.ntriples import describe, name, text
from kg.model.vocabulary import Iris


def edge(
    iris: Iris, concept: str, predicate: str, value: str, reason: str, *more: tuple[str, str], detail: str = ""
) -> str:
    """`concept` is the subject's id. `detail` tells apart the edges that share a subject and a predicate."""
    subject = f"<{iris.term(concept)}>"
    evidence = f"<{iris.node(predicate.partition(':')[2], *filter(None, (concept, detail)))}>"
    statement = (("rdf:subject", subject), ("rdf:predicate", name(predicate)), ("rdf:object", value))
    return describe(subject, (predicate, value)) + describe(
        evidence, ("rdf:type", name("mk:Evidence")), *statement, ("mk:reason", text(reason)), *more
    )
