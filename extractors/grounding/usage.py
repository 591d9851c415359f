"""A concept as the linkers see it: its names, and the words and terms around it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from extractors.grounding.names import stems


class Usage(NamedTuple):
    """A term to link. `weight` is how much the text uses it, `nearby` the keys of the terms seen with it.

    `page` is the nLab page of its name, if there is one, and `plural` says that it is also written in the plural.
    `others` are the keys of its synonyms and, of the fuller names that it stands for. `gloss` is its definition.

    The senses of a name share its key, and `sense` tells them apart. Each has a `qualifier`, and its
    `company`: the keys of the terms in its own documents, with their weights there.
    """

    key: str
    label: str
    weight: float
    nearby: Sequence[str]
    page: str = ""
    plural: bool = False
    others: Sequence[str] = ()
    gloss: str = ""
    sense: str = ""
    qualifier: str = ""
    company: Mapping[str, float] = MappingProxyType({})

    @property
    def id(self) -> str:
        """What no other usage of the text has."""
        return self.sense or self.key

    @property
    def context(self) -> set[str]:
        """The stems of the words that say which sense is meant."""
        return stems(" ".join((*self.nearby, self.qualifier, self.gloss))) - stems(self.key)
