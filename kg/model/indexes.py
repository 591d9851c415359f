"""The indexes that concepts are linked to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from extractors.grounding.catalogue import Catalogue


@dataclass(frozen=True, slots=True)
class Indexes:
    """`nlab_names` maps a term key to a concept page. `fetched` names the indexes that are the data folder's.

    `nlab_rivals` has the further pages of a key: "loop (algebra)", or one that claims the name as a redirect.
    `nlab_merged` has the names whose page was merged into another, and which as a rule still lead there.
    `nlab_words` has, by page, the stems that go with its name in the nLab's sentences, with spaces between.
    """

    nlab_names: Mapping[str, str]
    catalogue: Catalogue
    fetched: tuple[str, ...] = ()
    nlab_rivals: Mapping[str, Sequence[str]] = field(default_factory=dict)
    nlab_merged: Mapping[str, str] = field(default_factory=dict)
    nlab_words: Mapping[str, str] = field(default_factory=dict)

    def superclasses(self, qid: str) -> Iterable[str]:
        """The item's direct parents by "subclass of" (P279)."""
        return item.superclasses if (item := self.catalogue.items.get(qid)) else ()

    def namesake(self, key: str) -> str:
        """An nLab page that goes by this name, whatever it is about, or "" if none does."""
        return self.nlab_names.get(key) or self.nlab_merged.get(key) or next(iter(self.nlab_rivals.get(key, ())), "")
