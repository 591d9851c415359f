"""Choose nLab pages. A page under a bare everyday word, such as "limit" or "frame", has a category theorist's sense."""

import re
from collections.abc import Container, Mapping, Sequence

from extractors.identity import term_key
from extractors.opentapioca.disambiguation import Choice
from extractors.opentapioca.evidence import Spot
from extractors.opentapioca.names import agrees_in_case, everyday_senses, full_words, is_linkable
from extractors.opentapioca.rewording import rewordings
from kg.indexes import Indexes
from kg.records import Entry, NlabLink

_CATEGORICAL = re.compile(
    r"categor(?:y|ica|if)|functor|monad|topos|sheaf|adjunct|adjoint|colimit|homotop|groupoid|operad|simplicial"
    r"|monoidal|fibration|(?:\b|epi|mono)morphism|pullback|pushout"
)
# Shares of a corpus's term uses. Of the corpora in training/links, those of category theory have such words in 0.16
# or more and the rest in under 0.05; the mathematical ones have technical page names in 0.15 or more, Inspec in 0.03.
_CATEGORICAL_SHARE = 0.1
_MATHEMATICAL_SHARE = 0.07
_LONGEST_ABBREVIATION = 6
_SURE_SCORE = 0.5  # the middle of the extractors' scale


def page_of(entry: Entry, names: Mapping[str, str]) -> str:
    """The page that goes by the term's name, whatever it is about, or "" if none does."""
    page = names.get(entry.key) or next((names[key] for key in rewordings(entry.key) if key in names), "")
    if not page and names.get(f"${entry.key}$") == entry.label:  # a category's name outside a formula: "Cat"
        page = entry.label
    return page if page and is_linkable(entry.key) and agrees_in_case(entry.label, page) else ""


def choose_pages(
    spots: Sequence[Spot], scores: Mapping[str, float], choices: Mapping[str, Choice], indexes: Indexes
) -> dict[str, NlabLink]:
    """The page of each spot that means what its page does, by key.

    `scores` are the extractor's, and `choices` the spots' Wikidata items.
    """
    categorical = {spot.key for spot in spots if _CATEGORICAL.search(spot.key)}
    technical = {spot.key for spot in spots if spot.page and not _is_ambiguous(spot)}
    in_category_theory = _share(categorical, spots) >= _CATEGORICAL_SHARE
    in_mathematics = in_category_theory or _share(technical, spots) >= _MATHEMATICAL_SHARE
    heads = {key.rpartition(" ")[2] for key in technical}

    def is_used_technically(spot: Spot) -> bool:
        """An everyday word needs more than its field: "limit" has "weighted limit", where "refinement" has nothing."""
        vouched = spot.key in heads or spot.key in choices or scores[spot.key] >= _SURE_SCORE
        in_company = any(key in categorical or key in technical for key in spot.nearby)
        return in_company and (vouched or not everyday_senses(spot.key))

    links = {}
    for spot in spots:
        item = indexes.catalogue.items.get(choices[spot.key].qid) if spot.key in choices else None
        if item and item.nlab and (not spot.page or spot.page in item.nlab):
            links[spot.key] = NlabLink(spot.page or item.nlab[0], f"the nLab ID of its Wikidata item {item.qid}")
        elif spot.key in technical:
            if in_mathematics or spot.key in choices or _is_distinctive(spot.key):
                links[spot.key] = NlabLink(spot.page, _match(spot))
        elif spot.page and in_category_theory and is_used_technically(spot):
            links[spot.key] = NlabLink(spot.page, f"{_match(spot)}, in a corpus of category theory")
    return links


def _share(keys: Container[str], spots: Sequence[Spot]) -> float:
    return sum(spot.weight for spot in spots if spot.key in keys) / (sum(spot.weight for spot in spots) or 1)


def _is_ambiguous(spot: Spot) -> bool:
    """An everyday word, or an abbreviation such as PROP or Top."""
    words, page = full_words(spot.key), spot.page
    is_abbreviation = page.isalpha() and not page.islower() and len(page) <= _LONGEST_ABBREVIATION
    return is_abbreviation or (len(words) == 1 and everyday_senses(words[0]) > 0 and not _is_categorical(spot.key))


def _is_categorical(key: str) -> bool:
    """A "2-category" is nothing else, as a "category" or a "2-group" may be."""
    return " " in key and _CATEGORICAL.search(key) is not None


def _is_distinctive(key: str) -> bool:
    """Whether the name means one thing in any field, as "Petri net" does and "normal form" does not."""
    return len(words := full_words(key)) > 1 and not all(map(everyday_senses, words))


def _match(spot: Spot) -> str:
    same = term_key(spot.page).strip("$") in (spot.key.strip("$"), term_key(spot.label))
    return "matches the page's name" if same else "is another name for the page"
