"""A name's senses. Most names have one: it takes definitions that disagree, on it or its head, to split one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractors.definitions.entries import owner_in
from extractors.identity import head_of
from kg.knowledge.concepts.branches import Branches
from kg.knowledge.concepts.comparing import APART, Comparer, is_plainest, is_titled, rank, title_setting
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.fit import fits
from kg.knowledge.inventory import Name
from kg.knowledge.network.incidence import Rows
from kg.model.said import Defined, Source

# A definition founds a sense only if its author has marked it as one.
_MARKED = frozenset({"definition block", "title", "emphasised", "indexed", "its own page"})
# So many of a name's definitions are compared, the best of each work first.
MOST_COMPARED = 40
# Log-odds that a document means one sense.
MEANT = {
    "likeness": 3.0,
    "its branch": 4.0,  # times the overlap of their shares
    "fits": 1.0,
    "does not fit": -3.0,
    "setting in the title": 3.0,
    "named with its setting": 3.0,
    "its own page": 2.0,
    "any page": 0.5,
    "head's sense": 4.0,
}
# The likeliest sense needs this score, and must lead by so much. Otherwise the use is of no defined sense.
LEAST, LEAD = 3.5, 0.5
# So many documents whose uses fit no definition can show a sense by their branch.
ENOUGH_USES = 10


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
        comparer: Comparer,
        branches: Branches,
    ) -> None:
        self._names, self._row_of, self._sources, self._contexts = names, row_of, sources, contexts
        self._comparer, self._branches = comparer, branches
        self._works = np.array([source.work for source in sources])
        self._sense_in: dict[int, dict[int, int]] = {}

    def split(self, definitions: Sequence[Defined]) -> dict[int, list[Sense]]:
        """The senses of each name that has several, in the order of their first definitions."""
        founders: defaultdict[int, list[Defined]] = defaultdict(list)
        for defined in definitions:
            is_of_a_kind = "theorem" not in defined.signs and (
                "of one thing" not in defined.signs or is_titled(defined)
            )
            if is_of_a_kind and not _MARKED.isdisjoint(defined.signs):
                founders[defined.row].append(defined)
        found = {}
        for row in sorted(founders, key=lambda row: (self._names[row].key.count(" "), row)):
            groups = self._groups(row, self._best_of_each_work(founders[row]))
            senses = list(self._with_documents(row, groups)) if groups[1:] else self._by_head(row, groups[0])
            if len(senses) > 1 and self._are_established(row, senses):
                found[row] = senses
                known = (sense for sense in senses if sense.definitions or branch_of_uses(sense, self._branches))
                self._sense_in[row] = {own: number for number, sense in enumerate(known) for own in sense.documents}
        return found

    def _are_established(self, row: int, senses: Sequence[Sense]) -> bool:
        """Definitions in passing that most uses of the name do not fit are their works' conventions, and no senses:
        unless those uses are all in a branch that has none of the definitions."""
        *defined, last = senses
        if last.definitions or any(is_titled(each) for sense in defined for each in sense.definitions):
            return True
        branches, key = self._branches, self._names[row].key
        taken = ["", *(branches.chief(branches.of_definitions(key, sense.definitions)) for sense in defined)]
        fitted = sum(len(sense.documents) for sense in defined)
        return len(last.documents) <= fitted or branch_of_uses(last, branches) not in taken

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
        heads = list(map(self._head_senses(row).get, documents))
        apart = np.zeros((len(documents), len(documents)))
        for a, b in combinations(range(len(definitions)), 2):
            signs = self._comparer.signs(self._names[row].key, definitions[a], definitions[b])
            signs["other sense of the head"] = None not in (heads[a], heads[b]) and heads[a] != heads[b]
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

    def _head_senses(self, row: int) -> dict[int, int]:
        head = self._row_of.get(head_of(self._names[row].key))
        return self._sense_in.get(head, {}) if head is not None and head != row else {}

    def _with_documents(self, row: int, groups: list[list[Defined]]) -> Iterator[Sense]:
        documents = self._contexts.of(row)
        chosen = self._chosen(row, groups, documents)
        # A work that defines the name means its own sense.
        for number, group in enumerate(groups):
            chosen[np.isin(self._works[documents], [self._works[each.cited.document] for each in group])] = number
        yield from (Sense(group, documents[chosen == number].tolist()) for number, group in enumerate(groups))
        if (chosen < 0).any():
            yield Sense([], documents[chosen < 0].tolist())

    def _by_head(self, row: int, group: list[Defined]) -> list[Sense]:
        """A prime ideal that only lattice theory defines is not what many uses beside a ring's ideals mean."""
        heads = self._head_senses(row)
        wanted = {heads.get(each.cited.document) for each in group} - {None}
        documents = self._contexts.of(row).tolist() if wanted else []
        others = [each for each in documents if heads.get(each) not in wanted]
        if sum(each in heads for each in others) < max(ENOUGH_USES, len(documents) / 2):
            return []
        branch = self._branches.chief(self._branches.of_definitions(self._names[row].key, group))
        senses = [Sense(group, sorted({*documents} - {*others})), Sense([], others)]
        return senses if branch and branch_of_uses(senses[1], self._branches) not in ("", branch) else []

    def _chosen(self, row: int, groups: list[list[Defined]], documents: Rows) -> NDArray[np.intp]:
        """The group that each document means, or -1."""
        scores = np.array([self._scores(row, group, documents) for group in groups])
        ordered, best = np.sort(scores, axis=0), scores.argmax(axis=0)
        chosen = np.where((ordered[-1] >= LEAST) & (ordered[-1] - ordered[-2] >= LEAD), best, -1)
        # A name with just one page of its own means that, unless a document shows otherwise.
        if len(general := [number for number, group in enumerate(groups) if any(map(is_plainest, group))]) == 1:
            chosen[(chosen < 0) & (scores[general[0]] >= np.maximum(ordered[-1] - LEAD, LEAST))] = general[0]
        return chosen

    def _scores(self, row: int, group: list[Defined], documents: Rows) -> NDArray[np.float64]:
        own = [defined.cited.document for defined in group]
        scores = MEANT["likeness"] * self._contexts.likeness(documents, own).max(axis=1)
        branch = self._branches.of_definitions(self._names[row].key, group)
        scores += MEANT["its branch"] * np.round(
            np.sqrt(self._branches.of_documents[documents] * branch).sum(axis=1), 3
        )
        scores += MEANT["its own page"] * any(map(is_plainest, group)) + MEANT["any page"] * any(map(is_titled, group))
        fitting = fits(self._names[row].key, group[0], documents, self._contexts, self._row_of)
        if fitting is not None:
            scores += np.where(fitting, MEANT["fits"], MEANT["does not fit"])
        if titled := {key for defined in group for key in title_setting(defined)}:
            scores += MEANT["setting in the title"] * np.array(
                [self._title_owner(each) in titled for each in documents.tolist()]
            )
        wholes = (f"{self._names[row].key} of {key}" for defined in group for key in defined.setting)
        if named := {self._row_of[key] for key in wholes if key in self._row_of}:
            is_named = np.any([self._contexts.holds(each, documents) for each in named], axis=0)
            scores += MEANT["named with its setting"] * is_named
        if heads := self._head_senses(row):
            wanted = {heads.get(each) for each in own} - {None}
            scores += MEANT["head's sense"] * np.array([heads.get(each) in wanted for each in documents.tolist()])
        return scores

    def _title_owner(self, document: int) -> str:
        return owner_in(self._sources[document].title)


def branch_of_uses(sense: Sense, branches: Branches) -> str:
    """The branch that most documents of a sense are in, if they are enough to tell."""
    is_enough = len(sense.documents) >= ENOUGH_USES
    return branches.chief(branches.of_documents[sense.documents].mean(axis=0)) if is_enough else ""
