"""A mathematician's decisions. They outrank the machine's, and a later row outranks an earlier."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from extractors.identity import Key, term_key

# What marks a reason as a decision. Those who read a graph look for it.
BY_CURATION = "by curation"
# The decisions that state a claim, with its property.
CLAIMS = {
    "broader": "skos:broader",
    "not-broader": "mk:notBroader",
    "has": "mk:has",
    "instance-of": "mk:instanceOf",
    "not-instance-of": "mk:notInstanceOf",
    "equivalent-to": "mk:equivalentTo",
    "left-adjoint-to": "mk:leftAdjointTo",
    "preserves": "mk:preserves",
    "generalizes": "mk:generalizes",
}
ACTIONS = {
    "accept": "accepted",
    "reject": "rejected",
    "merge": "merged",
    "split": "split",
    "relabel": "relabelled",
    "define": "defined",
    "link": "linked",
    "unlink": "unlinked",
    **dict.fromkeys(CLAIMS, "stated"),
}
_QUALIFIED = re.compile(r"(?P<name>.*\w) \((?P<qualifier>.+)\)")
_UNLINKABLE = ("", "nlab", "wikidata", "definition")
ITEM = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q\d+)", re.IGNORECASE)
PAGE = re.compile(r"https?://(?:www\.)?ncatlab\.org/nlab/show/([^#]+)(?:#.*)?")


class Decision(NamedTuple):
    """`key` and `qualifier` name a term or one of its senses; `other` and `other_qualifier` do so for the value."""

    place: str
    action: str
    term: str
    key: Key
    value: str
    note: str
    qualifier: str = ""
    other: str = ""
    other_qualifier: str = ""

    @property
    def reason(self) -> str:
        what = f"{self.term} merged into it" if self.action == "merge" else ACTIONS[self.action]
        what += f" from {self.value}" if self.action == "unlink" and self.value else ""
        return f"{what} {BY_CURATION}" + (f": {self.note}" if self.note else "")


@dataclass(frozen=True, slots=True)
class Curation:
    decisions: tuple[Decision, ...] = ()

    def of(self, *actions: str) -> dict[str, Decision]:
        """Each term's last decision of these kinds."""
        return {decision.key: decision for decision in self.decisions if decision.action in actions}

    def vouched(self) -> dict[str, Decision]:
        """The keys that a decision makes into terms, if the corpus has them."""
        making = [each for each in self.decisions if each.action in ("merge", "split", "define", *CLAIMS)]
        accepted = {key: each for key, each in self.of("accept", "reject").items() if each.action == "accept"}
        return {key: each for each in making for key in (each.key, each.other) if key} | accepted

    def unrelated(self) -> set[frozenset[str]]:
        """The pairs of keys that are neither to be merged nor joined by an edge."""
        return {frozenset({each.key, each.other}) for each in self.decisions if each.action == "unlink" and each.other}


def item_id(value: str) -> str:
    return found[1].upper() if (found := ITEM.fullmatch(value)) else ""


def names_a_term(action: str, value: str) -> bool:
    """Whether a decision's value is another term."""
    is_link = value.lower() in _UNLINKABLE or item_id(value) or PAGE.fullmatch(value)
    return action == "merge" or action in CLAIMS or (action == "unlink" and not is_link)


def sense_name(phrase: str) -> tuple[Key, str]:
    """The key and the qualifier in "ideal (lattice)"."""
    parts = _QUALIFIED.fullmatch(phrase.strip())
    return (term_key(parts["name"]), parts["qualifier"]) if parts else (term_key(phrase), "")


def split_value(value: str) -> tuple[str, list[str]]:
    """The qualifier and the documents in "graph theory: notes.tex; On trees"."""
    qualifier, _, documents = value.partition(": ")
    return qualifier.strip(), [name.strip() for name in documents.split(";") if name.strip()]
