"""An adjective on its own stands for a concept: "contractible" for "contractible type"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kg.knowledge.concepts.assignment import Assignment
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.inventory import Name
from kg.model.lexicon import Lexicon
from kg.model.said import Defined, Source

# The share of the evidence that one noun needs in a document.
CLEAR_SHARE = 0.7
# What a name counts for, beside the number of its documents, if the corpus defines it or the document has it.
DEFINED, IN_DOCUMENT, DEFINED_HERE = 8, 10, 100
# An adjective before a noun that the document lacks is hardly meant of it.
WITHOUT_NOUN = 0.15
# The share of an adjective's nouns that one needs, to be meant in a document that never has the two together.
USUAL_SHARE = 0.3


def join_adjectives(
    adjectives: Mapping[str, int],
    names: Sequence[Name],
    row_of: Mapping[str, int],
    definitions: Iterable[Defined],
    sources: Sequence[Source],
    contexts: Contexts,
    lexicon: Lexicon,
) -> Assignment:
    """`adjectives` has the row of each key that stands alone after "is"."""
    defined_in: defaultdict[int, list[int]] = defaultdict(list)
    meanings: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for defined in definitions:
        defined_in[defined.row].append(defined.cited.document)
        if (
            defined.adjective
            and defined.row < len(names)
            and names[defined.row].key.startswith(defined.adjective + " ")
        ):
            noun = names[defined.row].key.rpartition(" ")[2]
            # Beside "cocomplete category", "cocomplete" is not short for "cocomplete abelian category".
            meanings[defined.adjective][row_of.get(f"{defined.adjective} {noun}", defined.row)] = noun
    for row, name in enumerate(names):
        adjective, _, noun = name.key.rpartition(" ")
        if adjective in adjectives and contexts.spread[row]:
            meanings[adjective][row] = noun
    joined, unfit = {}, lexicon.general_nouns | lexicon.universal
    for adjective, every in meanings.items():
        # Before "rule" or "formula" there stands a noun: a geometric series is no geometric series formula.
        # Nor are disjoint sets a disjoint union.
        nouns = {row: noun for row, noun in every.items() if noun not in unfit}
        if not nouns or adjective not in adjectives or not len(documents := contexts.of(adjectives[adjective])):
            continue
        rows = sorted(nouns)
        weights = np.empty((len(rows), len(documents)))
        for place, row in enumerate(rows):
            has_noun = contexts.holds(row_of[nouns[row]], documents) if nouns[row] in row_of else False
            weights[place] = (
                contexts.spread[row] * np.where(has_noun, 1, WITHOUT_NOUN) * (DEFINED if row in defined_in else 1)
            )
            weights[place, contexts.holds(row, documents)] *= IN_DOCUMENT
            if row in defined_in:
                weights[place, np.isin(documents, defined_in[row])] *= DEFINED_HERE
        is_usual = contexts.spread[rows] >= USUAL_SHARE * contexts.spread[rows].sum()
        clear = weights.max(axis=0) >= CLEAR_SHARE * weights.sum(axis=0)
        for document, best in zip(documents[clear].tolist(), weights.argmax(axis=0)[clear].tolist(), strict=True):
            is_known = rows[best] in defined_in or (len(rows) == 1 and " " in adjective)
            is_likely = is_usual[best] and not _is_still_to_come(defined_in.get(rows[best], ()), document, sources)
            if is_known and (is_likely or contexts.holds(rows[best], np.array([document]))[0]):
                joined[adjectives[adjective], document] = rows[best]
    return Assignment(in_document=joined)


def _is_still_to_come(defining: Sequence[int], document: int, sources: Sequence[Source]) -> bool:
    """A book that defines injective objects at its end has until then said "injective" of functions."""
    return bool(defining) and all(each > document and sources[each].work == sources[document].work for each in defining)
