"""Which of a concept's definitions hold beyond their own work, and which one to show."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from extractors.grounding.names import everyday_senses, stems
from extractors.identity import head_of
from kg.knowledge.concepts import Meanings
from kg.knowledge.concepts.comparing import has_its_page, is_partial, rank
from kg.knowledge.concepts.fit import fits
from kg.knowledge.concepts.kinship import UNTELLING
from kg.knowledge.curation import rows_named
from kg.knowledge.guidance import Guidance
from kg.model.lexicon import Lexicon
from kg.model.records import Concept
from kg.model.said import Cited, Defined, Source

# The place of a definition that the curator wrote.
CURATED = Cited(-1, -1)
# Log-odds that a definition gives what the corpus's other works mean by the name.
GENERAL = {
    "before any evidence": 1.0,
    "other works": -1.0,  # times the logarithm of their number
    "its work has used it before": -0.7,  # times the logarithm of those sections' number
    "a late special case": -2.0,
    "a notion of every branch, in one setting": -4.0,
    "a setting that few of its uses have": -4.0,
    "the one that something gives rise to": -6.0,
    "one word": -0.7,
    "everyday word": -1.5,
    "its own page": 6.0,
    "only a section": -3.0,
    "a page in a setting": 0.5,
    "says what it is": 2.5,
    "in the first person": -0.7,
    "in passing": -1.5,
    "of one thing": -3.0,
    "partial": -5.0,
    "definition block": 1.5,
    "emphasised": 1.0,
    "in a long work": 2.0,
    "a named theorem": 6.0,
    "its genus is its head": 1.5,
    "as Wikidata describes it": 2.0,
    "it fits the other uses": 3.0,  # times the share of the other documents that it fits, less a half
    "an everyday word that fits few": -3.0,
}
DOCUMENTS_A_WORK, MOST_WORKS = 3, 300
LONG_USED, LONG_USED_SHARE = 4, 0.45  # sections before its definition, and their share of those that use a name
_OF_A_BLOCK = 0.9  # the confidence of a marked term in a definition block
# What a point of those log-odds is worth, beside a definition's confidence, in choosing the one to show.
WORTH, SECTION = 0.05, 0.4
# What a definition loses for each factor of e by which its setting is rarer than its name, and for resting on another.
NARROW, BORROWED = 0.07, 0.3
WIDESPREAD, SMALL_REACH = 30, 0.025  # documents of a name, and the share of them that have a definition's setting
_RESTS_ON = re.compile(r"in the sense of (?:\w+, )?(?:Definition|Section)|conditions of (?:\w+, )?Lemma")
_IMPERSONAL = frozenset({"“an X is a Y”", "“consists of”", "“that is”", "with a condition"})


class Definitions(NamedTuple):
    """By row: all of a concept's definitions, the best first, and the one to show."""

    every: dict[int, list[Defined]]
    shown: dict[int, Defined]


def choose_definitions(meanings: Meanings, sources: Sequence[Source], guidance: Guidance) -> Definitions:
    works = np.array([source.work for source in sources])
    every: defaultdict[int, list[Defined]] = defaultdict(list)
    ranked = []
    for defined in meanings.definitions:
        odds = sum(
            GENERAL[sign] * size for sign, size in signs_of_generality(defined, meanings, works, guidance).items()
        )
        lack, place = rank(defined)
        # A section's title is that of one case among its work's, and no claim on the name.
        lack += SECTION * (has_its_page(defined) and works[place[0]] != place[0])
        lack += NARROW * -log(_reach(defined, meanings)) + BORROWED * _borrows(defined, meanings)
        ranked.append(((round(lack - WORTH * odds, 1), lack, place), defined._replace(general=odds > 0)))
    for _, defined in sorted(ranked, key=itemgetter(0)):
        if all(other.cited != defined.cited for other in every[defined.row]):
            every[defined.row].append(defined)
    for decision in guidance.curation.decisions:
        for row in rows_named(meanings, decision.key, decision.qualifier):
            if decision.action == "define":
                every[row].insert(0, Defined(row, decision.value, CURATED, (decision.reason,), 1.0, general=True))
            elif decision.action == "unlink" and decision.value.lower() == "definition":
                every.pop(row, None)
    general = {
        row: [each for each in own if each.general and not is_outdone(each, own, works)]
        for row, own in sorted(every.items())
    }
    return Definitions(dict(sorted(every.items())), {row: own[0] for row, own in general.items() if own})


def is_outdone(defined: Defined, others: Sequence[Defined], works: np.ndarray) -> bool:
    """A remark that reads like a definition is not shown in place of its own work's real one."""
    own = (each for each in others if works[each.cited.document] == works[defined.cited.document])
    return any(
        each.confidence >= defined.confidence + 0.2 for each in own if CURATED not in (each.cited, defined.cited)
    )


def signs_of_generality(
    defined: Defined, meanings: Meanings, works: np.ndarray, guidance: Guidance
) -> dict[str, float]:
    census, own = meanings.census, defined.cited.document
    concept, documents = census.concepts[defined.row], census.incidence.documents_of(defined.row)
    their_works = works[documents]
    is_other = their_works != works[own]
    others, before = documents[is_other], int(np.count_nonzero(documents[~is_other] < own))
    # A work's documents are consecutive, so each change is a further work.
    other_works = 1 + int(np.count_nonzero(np.diff(their_works[is_other])))
    if not len(others):
        # One paper's aside does not settle what all the world means by a well-known name.
        is_known = concept.key in guidance.indexes.catalogue.senses and not _agrees_with_wikidata(
            concept, defined, guidance
        )
        return {
            "before any evidence": 1,
            "in passing": is_known and "in passing" in defined.signs and works[own] == own,
            # A book that has long used a word is no longer saying what it means, but what it means here.
            "a late special case": before >= max(LONG_USED, LONG_USED_SHARE * len(documents))
            and (defined.confidence < _OF_A_BLOCK or _is_special(concept, defined)),
        }
    fitting = fits(concept.key, defined, others, meanings.contexts, meanings.row_of)
    share = 0.5 if fitting is None else fitting.mean()
    return {
        "before any evidence": 1,
        "other works": log(min(max(other_works, len(others) / DOCUMENTS_A_WORK), MOST_WORKS)),
        "its work has used it before": log(max(before, 1)),
        "a notion of every branch, in one setting": concept.key in guidance.lexicon.common_notions
        and not _is_abstract(defined),
        "a setting that few of its uses have": _reach(defined, meanings) < SMALL_REACH,
        "the one that something gives rise to": _is_incidental(concept, defined, guidance.lexicon),
        "one word": " " not in concept.key,
        "everyday word": everyday_senses(concept.key) > 0,
        "its own page": has_its_page(defined) or "told apart" in defined.signs,
        "only a section": has_its_page(defined) and works[own] != own,
        "a page in a setting": "in a setting" in defined.signs,
        "definition block": "definition block" in defined.signs,
        "says what it is": not _IMPERSONAL.isdisjoint(defined.signs),
        "in the first person": any("we " in sign for sign in defined.signs),
        "in passing": "in passing" in defined.signs,
        "of one thing": "of one thing" in defined.signs,
        "partial": is_partial(defined),
        "emphasised": "emphasised" in defined.signs,
        "in a long work": works[own] != own,
        "a named theorem": "theorem" in defined.signs,
        "its genus is its head": " " in concept.key and head_of(defined.genus) == head_of(concept.key),
        "as Wikidata describes it": _agrees_with_wikidata(concept, defined, guidance),
        "it fits the other uses": share - 0.5,
        "an everyday word that fits few": everyday_senses(concept.key) > 0 and share < 0.4,
    }


def _reach(defined: Defined, meanings: Meanings) -> float:
    """How common a definition's narrowest setting is, beside a widespread name: few stalks are of ℓ-adic sheaves."""
    documents = meanings.census.concepts[defined.row].documents
    if documents < WIDESPREAD:
        return 1.0
    spreads = (meanings.contexts.spread[meanings.row_of[key]] for key in defined.setting if key in meanings.row_of)
    return float(min([1.0, *(max(spread, 1) / documents for spread in spreads)]))


def _borrows(defined: Defined, meanings: Meanings) -> bool:
    """ "A map of stacks is a monomorphism if it is a monomorphism of sheaves" only carries the notion over."""
    concept = meanings.census.concepts[defined.row]
    if concept.documents < WIDESPREAD:  # First, since a pattern for each name is slow to compile.
        return False
    name = re.escape(concept.label)
    again = re.search(rf"(?i)\b{name}\b[^.;]*?\b(?:if|is)\b[^.;]*?\b{name}\b", defined.text)
    return bool(again or _RESTS_ON.search(defined.text))


def _is_incidental(concept: Concept, defined: Defined, lexicon: Lexicon) -> bool:
    """ "The underlying space of a stack is…" and "the sheaf associated to $D$ is…" do not say what any other one is."""
    if concept.documents < WIDESPREAD:
        return False
    first = re.search(
        rf"(?i)\bthe (\w+ )?{re.escape(concept.label)}(?: \$[^$]*\$)?( \w+ed (?:to|by|with))?", defined.text
    )
    words = (each.split()[0] for each in first.groups() if each) if first else ()
    return not lexicon.incidental.isdisjoint(words)


def _is_special(concept: Concept, defined: Defined) -> bool:
    """ "A tree on $p$ is a rooted tree whose…" counts on the reader's knowing what a tree is."""
    return head_of(defined.genus) == concept.key


def _is_abstract(defined: Defined) -> bool:
    return all(key in UNTELLING or head_of(key) == "category" for key in defined.setting)


def _agrees_with_wikidata(concept: Concept, defined: Defined, guidance: Guidance) -> bool:
    catalogue = guidance.indexes.catalogue
    items = [catalogue.items[sense.qid] for sense in catalogue.senses.get(concept.key, ())]
    words = stems(defined.text) - stems(concept.key) if items else set()
    return any(len(words.intersection(item.words.split())) >= 2 for item in items)
