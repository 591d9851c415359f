"""The triples of the terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kg.building.pieces import Order, orders_of
from kg.building.row_triples import term
from kg.knowledge.stages import Knowledge
from kg.model.records import Links
from kg.model.terms import TermRecord
from kg.model.vocabulary import PREFIXES, Iris, nlab_url

_NO_LINKS = Links()


def term_records(knowledge: Knowledge, iris: Iris) -> dict[int, TermRecord]:
    """By row, every term that occurs."""
    records, standing = {}, knowledge.standing
    synonyms: defaultdict[int, list[str]] = defaultdict(list)
    for other in knowledge.meanings.other_names:
        synonyms[other.concept] += [other.name.label] * (not other.is_adjective)
    for row, concept in enumerate(knowledge.census.concepts):
        if not concept.frequency:
            continue
        verdict, defined = concept.verdict, knowledge.definitions.shown.get(row)
        page, item = knowledge.linking.links.get(row, _NO_LINKS)
        records[row] = TermRecord(
            iri=iris.term(concept.id),
            label=concept.label,
            variants=concept.variants,
            score=_rounded(verdict.score) if verdict else None,
            key=bool(verdict and verdict.is_key),
            key_score=_rounded(verdict.key_score) if verdict and verdict.key_score is not None else None,
            flagged=row in standing.flags,
            connectivity=_rounded(standing.connectivity[row]),
            frequency=concept.frequency,
            documents=concept.documents,
            nlab=page and nlab_url(page.page),
            wikidata=item and PREFIXES["wd"] + item.qid,
            definition=(defined and defined.text) or None,
            reason=verdict and (verdict.reason or "chosen by the extractor"),
            flag=standing.flags.get(row),
            synonyms=tuple(sorted(synonyms[row])),
            qualifier=concept.qualifier or None,
            adjectives=concept.adjectives,
        )
    return records


def _rounded(score: float) -> float:
    return round(float(score), 4)


def term_orders(records: Mapping[int, TermRecord], knowledge: Knowledge, iris: Iris) -> Iterator[Order]:
    accepted = set(knowledge.standing.accepted)
    return orders_of(term, iris, ((tuple(record), row in accepted) for row, record in records.items()), triples=12)
