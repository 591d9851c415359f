"""What a graph holds, in brief, and how that differs from an earlier edition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kg.building.summary import Changes
from kg.knowledge.claims.evidence import DUAL_OF, VARIANT_OF
from kg.knowledge.stages import Knowledge
from kg.model.terms import TermRecord, qualified
from kg.querying.facts import Fact, Named

Triple = tuple[str, str, str]


class Contents(NamedTuple):
    """The digest of each document's text by its id, the concepts' names, and the claims between names."""

    documents: Mapping[str, str]
    concepts: list[str]
    claims: list[Triple]

    @classmethod
    def of(cls, texts: Mapping[str, str], listing: Iterable[TermRecord], knowledge: Knowledge) -> "Contents":
        """The best concepts come first, and the claims that some sentence states."""
        names = [qualified(each.label, each.qualifier) for each in knowledge.census.concepts]
        edges = (each.edge for each in sorted(knowledge.claims, key=lambda each: not each.cited) if not each.given)
        claims = [(names[a], relation, names[b]) for a, relation, b in edges if relation not in (VARIANT_OF, DUAL_OF)]
        return cls(texts, [term.name for term in listing if not term.flagged], claims)

    def since(self, earlier: "Contents") -> Changes:
        return Changes(
            added=_beyond(self.documents, earlier.documents),
            edited=tuple(each for each, text in self.documents.items() if earlier.documents.get(each, text) != text),
            removed=_beyond(earlier.documents, self.documents),
            concepts_gained=_beyond(self.concepts, earlier.concepts),
            concepts_lost=_beyond(earlier.concepts, self.concepts),
            claims_gained=tuple(map(_wording, _beyond(self.claims, earlier.claims))),
            claims_lost=tuple(map(_wording, _beyond(earlier.claims, self.claims))),
        )


def _beyond(some: Iterable, others: Iterable) -> tuple:
    known = set(others)
    return tuple(each for each in some if each not in known)


def _wording(claim: Triple) -> str:
    subject, relation, target = claim
    return Fact(Named("", subject), relation, Named("", target), (), None, "", ()).wording
