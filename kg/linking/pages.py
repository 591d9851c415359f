"""Choose nLab pages. A page under a bare everyday word, such as "limit" or "frame", has a category theorist's sense."""

import re
from collections.abc import Mapping, Sequence

from extractors.identity import term_key
from extractors.opentapioca.disambiguation import Choice
from extractors.opentapioca.evidence import Spot
from extractors.opentapioca.names import agrees_in_case, everyday_senses, is_linkable, rewordings
from kg.indexes import Indexes
from kg.records import Entry, NlabLink

_HOME_WORDS = re.compile(
    r"categor(?:y|ica|if)|functor|monad|topos|sheaf|adjunct|adjoint|colimit|homotop|groupoid|operad|simplicial"
    r"|monoidal|fibration|(?:\b|epi|mono)morphism|pullback|pushout"
)
# The share of term uses with such words.
_HOME_SHARE = 0.05


def page_of(entry: Entry, names: Mapping[str, str]) -> str:
    """The page that goes by the term's name, whatever it is about, or "" if none does."""
    page = names.get(entry.key) or next((names[key] for key in rewordings(entry.key) if key in names), "")
    if not page and names.get(f"${entry.key}$") == entry.label:  # a category's name outside a formula: "Cat"
        page = entry.label
    return page if page and is_linkable(entry.key) and agrees_in_case(entry.label, page) else ""


def choose_pages(spots: Sequence[Spot], choices: Mapping[str, Choice], indexes: Indexes) -> dict[str, NlabLink]:
    """The page of each spot that means what its page does, by key. `choices` are the spots' Wikidata items."""
    at_home = {spot.key for spot in spots if _HOME_WORDS.search(spot.key)}
    total = sum(spot.weight for spot in spots)
    corpus_at_home = sum(spot.weight for spot in spots if spot.key in at_home) > _HOME_SHARE * total
    items = indexes.catalogue.items
    links = {}
    for spot in spots:
        item = items.get(choices[spot.key].qid) if spot.key in choices else None
        if item and item.nlab and (not spot.page or spot.page in item.nlab):
            links[spot.key] = NlabLink(spot.page or item.nlab[0], f"the nLab ID of its Wikidata item {item.qid}")
        elif spot.page and not _is_ambiguous(spot):
            links[spot.key] = NlabLink(spot.page, _match(spot))
        elif spot.page and corpus_at_home and not at_home.isdisjoint(spot.nearby):
            links[spot.key] = NlabLink(spot.page, f"{_match(spot)}, and is used among terms of category theory")
    return links


def _is_ambiguous(spot: Spot) -> bool:
    return bool(everyday_senses(spot.key)) or (spot.page.isalpha() and not spot.page.islower() and len(spot.page) < 7)


def _match(spot: Spot) -> str:
    same = term_key(spot.page) == spot.key.strip("$")
    return "matches the page's name" if same else "is another name for the page"
