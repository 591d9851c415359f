"""A name's senses. Most names have one: it takes two definitions that disagree to split a name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.definitions.entries import owner_in
from extractors.identity import head_of
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.kinship import Kinship
from kg.knowledge.inventory import Name
from kg.model.said import Defined, Source

# A definition founds a sense only if its author has marked it as one.
_MARKED = frozenset({"definition block", "title", "emphasised", "indexed", "its own page"})
# So many of a name's definitions are compared, the best of each work first.
MOST_COMPARED = 40
# Log-odds that two definitions are of different things.
APART = {
    "before any evidence": -1.5,
    "other setting": 2.5,
    "narrower setting": -0.5,
    "same setting": -2.0,
    "other genus": 1.5,
    "same genus": -0.5,
    "other sense of the head": 4.0,
    "titled in different settings": 3.0,
    "unlike documents": 4.0,  # times how far their likeness is under a half
    "shared words": -5.0,  # times their share
}
# Log-odds that a document means one sense.
MEANT = {"likeness": 4.0, "setting": 1.5, "setting in the title": 2.0, "general": 1.5, "head's sense": 4.0}
# By how much the likeliest sense must lead. A document that leaves it in doubt has the name in no defined sense.
LEAD = 0.6


class Sense(NamedTuple):
    """The `definitions` that found it, the best first, and the `documents` that use the name so.

    The uses that fit no definition make a sense that has none.
    """

    definitions: list[Defined]
    documents: list[int]


class Senses:
    """Splits names, the shorter first, since a compound follows the sense of its head."""

    def __init__(
        self,
        names: Sequence[Name],
        row_of: Mapping[str, int],
        sources: Sequence[Source],
        contexts: Contexts,
        kinship: Kinship,
    ) -> None:
        self._names, self._row_of, self._sources, self._contexts, self._kinship = (
            names,
            row_of,
            sources,
            contexts,
            kinship,
        )
        self._works = np.array([source.work for source in sources])
        self._sense_in: dict[int, dict[int, int]] = {}

    def split(self, definitions: Sequence[Defined]) -> dict[int, list[Sense]]:
        """The senses of each name that has several, in the order of their first definitions."""
        founders: defaultdict[int, list[Defined]] = defaultdict(list)
        for defined in definitions:
            if not _MARKED.isdisjoint(defined.signs) and "theorem" not in defined.signs:
                founders[defined.row].append(defined)
        found = {}
        for row in sorted(founders, key=lambda row: (self._names[row].key.count(" "), row)):
            if len(groups := self._groups(row, self._best_of_each_work(founders[row]))) > 1:
                found[row] = senses = list(self._with_documents(row, groups))
                defined_senses = enumerate(sense for sense in senses if sense.definitions)
                self._sense_in[row] = {own: number for number, sense in defined_senses for own in sense.documents}
        return found

    def _best_of_each_work(self, definitions: Sequence[Defined]) -> list[Defined]:
        """One work nearly always keeps to one sense."""
        best: dict[int, Defined] = {}
        for defined in sorted(definitions, key=rank):
            best.setdefault(self._sources[defined.cited.document].work, defined)
        return list(best.values())[:MOST_COMPARED]

    def _groups(self, row: int, definitions: list[Defined]) -> list[list[Defined]]:
        """Average-linkage clustering, until every two groups are more likely apart than not."""
        if len(definitions) < 2:
            return [definitions]
        documents = [defined.cited.document for defined in definitions]
        likeness = self._contexts.likeness(documents, documents)
        apart = np.zeros_like(likeness)
        for a, b in combinations(range(len(definitions)), 2):
            signs = self._signs_apart(row, definitions[a], definitions[b], likeness[a, b])
            apart[a, b] = apart[b, a] = sum(APART[sign] * size for sign, size in signs.items())
        groups = [[place] for place in range(len(definitions))]
        while len(groups) > 1:
            np.fill_diagonal(apart, np.inf)
            a, b = sorted(divmod(int(apart.argmin()), len(groups)))
            if apart[a, b] > 0:
                break
            apart[a] = apart[:, a] = np.average(apart[[a, b]], axis=0, weights=[len(groups[a]), len(groups[b])])
            apart = np.delete(np.delete(apart, b, 0), b, 1)
            groups[a] += groups.pop(b)
        found = [[definitions[place] for place in sorted(group)] for group in groups]
        return sorted(found, key=lambda group: min(defined.cited for defined in group))

    def _signs_apart(self, row: int, one: Defined, other: Defined, likeness: float) -> dict[str, float]:
        kinship = self._kinship
        signs = {"before any evidence": 1.0, "unlike documents": 0.5 - likeness}
        if settings := kinship.between(one.setting, other.setting):
            signs[f"{settings} setting"] = 1
        if genera := kinship.between(kinship.genus_of(one), kinship.genus_of(other)):
            signs["other genus" if genera == "other" else "same genus"] = 1
        if is_titled(one) and is_titled(other) and _title_setting(one) != _title_setting(other):
            signs["titled in different settings"] = 1
        heads = [self._head_senses(row).get(defined.cited.document) for defined in (one, other)]
        signs["other sense of the head"] = None not in heads and heads[0] != heads[1]
        shared = set(one.uses) & set(other.uses)
        signs["shared words"] = len(shared) / (min(len(one.uses), len(other.uses)) + 2)
        return signs

    def _head_senses(self, row: int) -> dict[int, int]:
        head = self._row_of.get(head_of(self._names[row].key))
        return self._sense_in.get(head, {}) if head is not None and head != row else {}

    def _with_documents(self, row: int, groups: list[list[Defined]]) -> Iterator[Sense]:
        documents = self._contexts.of(row)
        scores = np.array([self._scores(row, group, documents) for group in groups])
        # A work that defines the name means its own sense.
        for number, group in enumerate(groups):
            scores[number, np.isin(self._works[documents], [self._works[each.cited.document] for each in group])] = 99
        ordered = np.sort(scores, axis=0)
        chosen = np.where(ordered[-1] - ordered[-2] >= LEAD, scores.argmax(axis=0), -1)
        yield from (Sense(group, documents[chosen == number].tolist()) for number, group in enumerate(groups))
        if (chosen < 0).any():
            yield Sense([], documents[chosen < 0].tolist())

    def _scores(self, row: int, group: list[Defined], documents: NDArray[np.integer]) -> NDArray[np.float64]:
        own = [defined.cited.document for defined in group]
        scores = MEANT["likeness"] * self._contexts.likeness(documents, own).max(axis=1)
        is_general = any(is_titled(defined) and not _title_setting(defined) for defined in group)
        scores += MEANT["general"] * is_general
        settings = [self._row_of[key] for defined in group for key in defined.setting if key in self._row_of]
        if settings:
            scores += MEANT["setting"] * np.any(
                [self._contexts.holds(each, documents) for each in set(settings)], axis=0
            )
        if titled := {key for defined in group for key in _title_setting(defined)}:
            scores += MEANT["setting in the title"] * np.array(
                [self._title_owner(each) in titled for each in documents.tolist()]
            )
        if heads := self._head_senses(row):
            wanted = {heads.get(each) for each in own} - {None}
            scores += MEANT["head's sense"] * np.array([heads.get(each) in wanted for each in documents.tolist()])
        return scores

    def _title_owner(self, document: int) -> str:
        return owner_in(self._sources[document].title)


def is_titled(defined: Defined) -> bool:
    return "title" in defined.signs or "its own page" in defined.signs


def _title_setting(defined: Defined) -> tuple[str, ...]:
    return defined.setting if "in a setting" in defined.signs else ()


def rank(defined: Defined) -> tuple[float, tuple[int, int]]:
    """The best first: the general case, on a page or in a block of its own, and the earliest of equals."""
    on_its_page = is_titled(defined) and "in a setting" not in defined.signs
    return -(defined.confidence + 0.3 * on_its_page + 0.05 * is_titled(defined)), defined.cited
