"""The indexes that concepts are linked to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from extractors.grounding.catalogue import Catalogue


@dataclass(frozen=True, slots=True)
class Indexes:
    """`nlab_names` maps a term key to a concept page. `fetched` names the indexes that are the data folder's."""

    nlab_names: Mapping[str, str]
    catalogue: Catalogue
    fetched: tuple[str, ...] = ()

    def superclasses(self, qid: str) -> Iterable[str]:
        """The item's direct parents by "subclass of" (P279)."""
        return item.superclasses if (item := self.catalogue.items.get(qid)) else ()
