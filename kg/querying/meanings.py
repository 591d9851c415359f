"""Which of a graph's concepts a name means in a new text."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from extractors.identity import head_of, term_key
from kg.model.curation import BY_CURATION
from kg.model.records import OTHER_USES
from kg.model.terms import TermRecord
from kg.model.vocabulary import Iris

# The text's rarest concepts say the most of its subject.
CONTEXT = 30
# A sense's documents are taken as if it had so many more, like those of the name's other senses.
DOUBT = 3.0
# Concepts come together, so that many are less evidence than they seem: the sum of n counts as this root of n would.
DAMPING = 0.5
# Log-odds by which a sense must lead the next, and what it gains if the text names its qualifier: "ideal (lattice)".
LEAD, QUALIFIER_NAMED = 2.0, 1.5

DocumentsOf = Callable[[Sequence[str]], Mapping[str, Set[str]]]


class Names(NamedTuple):
    """By key, the commonest first: the `senses` of each name, and the concepts that an adjective stands for.

    The keys that are `curated` are found by their words, as in a build, since an extractor may never offer them.
    """

    senses: dict[str, list[TermRecord]]
    adjectives: dict[str, list[TermRecord]]
    curated: frozenset[str]

    @classmethod
    def of(cls, terms: Iterable[TermRecord], iris: Iris) -> "Names":
        """A term's own name outranks another's abbreviation."""
        own, others, adjectives = (defaultdict[str, list[TermRecord]](list) for _ in range(3))
        for term in sorted(terms, key=lambda term: (-term.frequency, term.iri)):
            own[key := own_key(term, iris)].append(term)
            for other in set(map(term_key, (term.label, *term.variants))) - {key}:
                others[other].append(term)
            for adjective in set(map(term_key, term.adjectives)):
                adjectives[adjective].append(term)
        curated = frozenset(key for key, senses in own.items() if BY_CURATION in (senses[0].reason or ""))
        return cls({**others, **own}, dict(adjectives), curated)


def own_key(term: TermRecord, iris: Iris) -> str:
    key = iris.key(term.iri)
    return key.removesuffix(f" ({term.qualifier})") if term.qualifier else key


def by_noun(candidates: Sequence[TermRecord], keys: Set[str]) -> list[TermRecord]:
    """Of the concepts that an adjective may stand for, those whose noun is among a text's keys."""
    return [term for term in candidates if head_of(term_key(term.label)) in keys]


class Company:
    """Weighs a name's senses by how many of their documents have each of the text's other concepts."""

    def __init__(self, certain: Iterable[TermRecord], keys: Set[str], documents_of: DocumentsOf) -> None:
        rarest = sorted({term for term in certain if term.documents > 1}, key=lambda term: (term.documents, term.iri))
        self._keys, self._documents_of = keys, documents_of
        self._context = documents_of([term.iri for term in rarest[:CONTEXT]])

    def meant(self, senses: Sequence[TermRecord]) -> TermRecord | None:
        """None if that is in doubt. The uses that fit no definition are no sense to choose."""
        documents = self._documents_of([sense.iri for sense in senses])
        everywhere = set[str]().union(*documents.values())
        shares = [(others, len(others & everywhere) / len(everywhere)) for others in self._context.values()]
        telling = [(others, share) for others, share in shares if share]

        def evidence(sense: TermRecord) -> float:
            own = documents.get(sense.iri, set())
            ratios = [(len(own & others) + DOUBT * share) / (len(own) + DOUBT) / share for others, share in telling]
            company = sum(map(math.log, ratios)) / max(len(ratios), 1) ** DAMPING
            subject = term_key(sense.qualifier or "").removesuffix(" theory")
            return company + QUALIFIER_NAMED * (subject in self._keys and subject != term_key(sense.label))

        (first, best), (second, _) = sorted(((evidence(each), each) for each in senses), key=lambda pair: -pair[0])[:2]
        return best if first - second >= LEAD and best.qualifier != OTHER_USES else None
