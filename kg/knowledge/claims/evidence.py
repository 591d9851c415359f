"""Evidence for and against a claim, and the claims that come of weighing it."""

from typing import Literal, NamedTuple

from kg.model.said import Cited

BROADER, NOT_BROADER = "skos:broader", "mk:notBroader"
INSTANCE_OF, NOT_INSTANCE_OF = "mk:instanceOf", "mk:notInstanceOf"
HAS, PRESERVES = "mk:has", "mk:preserves"
EQUIVALENT_TO, LEFT_ADJOINT_TO, GENERALIZES = "mk:equivalentTo", "mk:leftAdjointTo", "mk:generalizes"
VARIANT_OF, DUAL_OF = "mk:variantOf", "mk:dualOf"
DENIAL = {BROADER: NOT_BROADER, INSTANCE_OF: NOT_INSTANCE_OF}

Witness = Literal["name", "definition", "statement", "Wikidata", "inference", "curation"]


class Edge(NamedTuple):
    """Between two rows of the census."""

    subject: int
    predicate: str
    object: int


class Evidence(NamedTuple):
    """`weight` is the log-odds of the edge on this evidence alone. Under hypotheses, those concepts are `given`.

    `quote` has the cited sentence with those that it leans on, if there are any.
    """

    edge: Edge
    witness: Witness
    weight: float
    reason: str
    cited: tuple[Cited, ...] = ()
    given: tuple[int, ...] = ()
    quote: str = ""


class Claim(NamedTuple):
    """An edge of the graph or, if anything is `given`, a claim that is kept with its hypotheses and not asserted."""

    edge: Edge
    confidence: float
    reason: str
    cited: tuple[Cited, ...] = ()
    given: tuple[int, ...] = ()
    quote: str = ""
