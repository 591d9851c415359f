"""The notions that a reader is taken to know."""

from collections.abc import Iterable
from functools import cached_property

from extractors.identity import term_key
from kg.building.study import Study
from kg.querying.reader import Reader


def defined_in(graph: Reader) -> frozenset[str]:
    """The keys of all the names of the concepts that a graph defines."""
    return frozenset(term_key(row["name"]) for row in graph.ask("internal/defined-names"))


class Standard:
    """`given` are the keys of the names that another graph defines."""

    def __init__(self, study: Study, given: Iterable[str] = ()) -> None:
        self._knowledge, self._indexes = study.knowledge, study.guidance.indexes
        self.given = frozenset(given)

    def __contains__(self, key: str) -> bool:
        """Whether a name is given, or its concept has a link."""
        links = self._knowledge.linking.links
        return key in self.given or any(row in links for row in self._knowledge.meanings.named(key))

    def has_name(self, key: str) -> bool:
        """Whether anything standard goes by a name, in the draft's sense or not."""
        return key in self or bool(self._indexes.namesake(key)) or key in self._indexes.catalogue.senses

    @cached_property
    def words(self) -> frozenset[str]:
        """All the words of standard names."""
        names = (*self._indexes.nlab_names, *self._indexes.catalogue.senses)
        return frozenset(word for name in names for word in name.split())
