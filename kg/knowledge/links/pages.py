"""Choose nLab pages. A page under a bare everyday word, such as "limit" or "frame", has a category theorist's sense."""

import re
from collections.abc import Container, Mapping, Sequence

from extractors.grounding.disambiguation import Choice
from extractors.grounding.evidence import Usage
from extractors.grounding.names import agrees_in_case, everyday_senses, full_words, is_linkable
from extractors.grounding.rewording import rewordings
from extractors.identity import term_key
from kg.model.indexes import Indexes
from kg.model.records import Concept, NlabLink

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


def page_of(concept: Concept, names: Mapping[str, str]) -> str:
    """The page that goes by the term's name, whatever it is about, or "" if none does."""
    page = names.get(concept.key) or next((names[key] for key in rewordings(concept.key) if key in names), "")
    if not page and names.get(f"${concept.key}$") == concept.label:  # a category's name outside a formula: "Cat"
        page = concept.label
    return page if page and is_linkable(concept.key) and agrees_in_case(concept.label, page) else ""


def choose_pages(
    usages: Sequence[Usage], scores: Mapping[str, float], choices: Mapping[str, Choice], indexes: Indexes
) -> dict[str, NlabLink]:
    """The page of each usage that means what its page does, by key.

    `scores` are the extractor's, and `choices` the usages' Wikidata items.
    """
    categorical = {usage.key for usage in usages if _CATEGORICAL.search(usage.key)}
    technical = {usage.key for usage in usages if usage.page and not _is_ambiguous(usage)}
    in_category_theory = _share(categorical, usages) >= _CATEGORICAL_SHARE
    in_mathematics = in_category_theory or _share(technical, usages) >= _MATHEMATICAL_SHARE
    heads = {key.rpartition(" ")[2] for key in technical}

    def is_used_technically(usage: Usage) -> bool:
        """An everyday word needs more than its field: "limit" has "weighted limit", where "refinement" has nothing."""
        vouched = usage.key in heads or usage.key in choices or scores[usage.key] >= _SURE_SCORE
        in_company = any(key in categorical or key in technical for key in usage.nearby)
        return in_company and (vouched or not everyday_senses(usage.key))

    links = {}
    for usage in usages:
        item = indexes.catalogue.items.get(choices[usage.key].qid) if usage.key in choices else None
        if item and item.nlab and (not usage.page or usage.page in item.nlab):
            links[usage.key] = NlabLink(usage.page or item.nlab[0], f"the nLab ID of its Wikidata item {item.qid}")
        elif usage.key in technical:
            if in_mathematics or usage.key in choices or _is_distinctive(usage.key):
                links[usage.key] = NlabLink(usage.page, _match(usage))
        elif usage.page and in_category_theory and is_used_technically(usage):
            links[usage.key] = NlabLink(usage.page, f"{_match(usage)}, in a corpus of category theory")
    return links


def _share(keys: Container[str], usages: Sequence[Usage]) -> float:
    return sum(usage.weight for usage in usages if usage.key in keys) / (sum(usage.weight for usage in usages) or 1)


def _is_ambiguous(usage: Usage) -> bool:
    """An everyday word, or an abbreviation such as PROP or Top."""
    words, page = full_words(usage.key), usage.page
    is_abbreviation = page.isalpha() and not page.islower() and len(page) <= _LONGEST_ABBREVIATION
    return is_abbreviation or (len(words) == 1 and everyday_senses(words[0]) > 0 and not _is_categorical(usage.key))


def _is_categorical(key: str) -> bool:
    """A "2-category" is nothing else, as a "category" or a "2-group" may be."""
    return " " in key and _CATEGORICAL.search(key) is not None


def _is_distinctive(key: str) -> bool:
    """Whether the name means one thing in any field, as "Petri net" does and "normal form" does not."""
    return len(words := full_words(key)) > 1 and not all(map(everyday_senses, words))


def _match(usage: Usage) -> str:
    same = term_key(usage.page).strip("$") in (usage.key.strip("$"), term_key(usage.label))
    return "matches the page's name" if same else "is another name for the page"
