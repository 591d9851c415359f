"""A mathematician's decisions. They outrank the machine's, and a later row outranks an earlier."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from extractors.errors import MathkgError
from extractors.identity import Key, term_key

ACTIONS = {
    "accept": "accepted",
    "reject": "rejected",
    "merge": "merged",
    "relabel": "relabelled",
    "link": "linked",
    "unlink": "unlinked",
}
_UNLINKABLE = ("", "nlab", "wikidata", "definition")
ITEM = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q\d+)", re.IGNORECASE)
PAGE = re.compile(r"https?://(?:www\.)?ncatlab\.org/nlab/show/([^#]+)(?:#.*)?")


class Decision(NamedTuple):
    place: str
    action: str
    term: str
    key: Key
    value: str
    note: str

    @property
    def reason(self) -> str:
        what = f"{self.term} merged into it" if self.action == "merge" else ACTIONS[self.action]
        what += f" from {self.value}" if self.action == "unlink" and self.value else ""
        return f"{what} by curation" + (f": {self.note}" if self.note else "")


@dataclass(frozen=True, slots=True)
class Curation:
    decisions: tuple[Decision, ...] = ()

    def of(self, *actions: str) -> dict[str, Decision]:
        """Each term's last decision of these kinds."""
        return {decision.key: decision for decision in self.decisions if decision.action in actions}

    def merges(self) -> dict[str, str]:
        """For each merged key, the key at the end of its chain of merges."""
        into = {key: term_key(decision.value) for key, decision in self.of("merge").items()}
        final: dict[str, str] = {}
        for key, target in into.items():
            seen = {key}
            while target in into and target not in seen:
                seen.add(target)
                target = into[target]
            if target in seen:
                raise MathkgError(f"{self.of('merge')[key].place}: the merges of {key!r} go round in a circle.")
            final[key] = target
        return final

    def undefined(self) -> set[str]:
        """The keys whose definitions are to go."""
        return {each.key for each in self.decisions if each.action == "unlink" and each.value.lower() == "definition"}

    def unrelated(self) -> set[frozenset[str]]:
        """The pairs of keys that no edge of the hierarchy may join."""
        return {frozenset({each.key, other}) for each in self.decisions if (other := other_term(each))}


def item_id(value: str) -> str:
    return found[1].upper() if (found := ITEM.fullmatch(value)) else ""


def other_term(decision: Decision) -> str:
    """The key of the term that an `unlink` names, if it names one."""
    value = decision.value
    is_term = decision.action == "unlink" and not (
        value.lower() in _UNLINKABLE or item_id(value) or PAGE.fullmatch(value)
    )
    return term_key(value) if is_term else ""
