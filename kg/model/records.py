"""What the corpus-wide stages of a build hand to each other. Terms are named by their keys."""

from typing import NamedTuple

from extractors.identity import Key
from extractors.protocol import Term

# The qualifier of the sense that holds the mentions which fit no other.
OTHER_USES = "other uses"


class Concept(NamedTuple):
    """What a name means in the corpus, unless it comes to be flagged. The score runs from 0 to 1.

    `verdict` is the first extractor's or the curator's, if either has one. The senses of a name share its `key` and
    have a `qualifier` each; all but one add `sense` to their IRIs. `synonyms` are the keys of its other names, and
    `definition` is the text of its best one. `adjectives` are the labels of those that stand for it.
    """

    key: Key
    label: str
    variants: tuple[str, ...]
    score: float
    frequency: int
    documents: int
    verdict: Term | None = None
    qualifier: str = ""
    sense: str = ""
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    adjectives: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """What its IRI is made from. Unlike the key, no other concept has it."""
        return f"{self.key} ({self.sense})" if self.sense else self.key


class WikidataLink(NamedTuple):
    """`runners_up` are the IDs of the senses that lost, best first."""

    qid: str
    label: str
    description: str
    exact: bool
    confidence: float
    reason: str
    runners_up: tuple[str, ...] = ()


class NlabLink(NamedTuple):
    page: str
    reason: str


class Links(NamedTuple):
    nlab: NlabLink | None = None
    wikidata: WikidataLink | None = None
