"""Choose nLab pages. A page under a bare everyday word, such as "limit" or "frame", has a category theorist's sense."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from extractors.grounding.disambiguation import Choice
from extractors.grounding.names import agrees_in_case, everyday_senses, full_words, is_linkable
from extractors.grounding.rewording import rewordings
from extractors.grounding.usage import Usage
from extractors.identity import term_key
from kg.knowledge.links.contests import CLEAR_LEAD, fit_of, longer_names, winners
from kg.knowledge.links.setting import CATEGORICAL, Setting
from kg.model.indexes import Indexes
from kg.model.records import NlabLink

# Shares of a corpus's term uses. Of the corpora in training/links, those of category theory have such words in 0.16
# or more and the rest in under 0.05; the mathematical ones have technical page names in 0.15 or more, Inspec in 0.03.
_CATEGORICAL_SHARE = 0.1
_MATHEMATICAL_SHARE = 0.07
_LONGEST_ABBREVIATION = 6
_USUAL_SHARE = 0.8
_SURE_SCORE = 0.5  # the middle of the extractors' scale


def page_of(key: str, label: str, others: Sequence[str], names: Mapping[str, str]) -> str:
    """The page that goes by one of a term's names, whatever it is about, or "" if none does.

    A synonym that is an everyday word, as "triple" is of "monad", has its page in another sense.
    """
    page = names.get(key) or next((names[other] for other in rewordings(key) if other in names), "")
    if not page and names.get(f"${key}$") == label:  # a category's name outside a formula: "Cat"
        page = label
    if page and is_linkable(key) and agrees_in_case(label, page):
        return page
    pages = (page_of(other, other, (), names) for other in others if not everyday_senses(other))
    return next(filter(None, pages), "")


def choose_pages(
    usages: Sequence[Usage],
    scores: Mapping[str, float],
    choices: Mapping[str, Choice],
    indexes: Indexes,
    setting: Setting,
) -> dict[str, NlabLink]:
    """The page of each usage that means what its page does, by `id`.

    `scores` are the extractor's, and `choices` the usages' Wikidata items.
    """
    judge, names = _Judge(usages, scores, choices, indexes, setting), defaultdict(list)
    for usage in usages:
        names[usage.key].append(usage)
    longer = longer_names(indexes.nlab_names, {name for usage in usages for name in (usage.key, *usage.others)})
    return {name: link for key, senses in names.items() for name, link in judge.links(senses, longer.get(key, []))}


class _Judge:
    def __init__(
        self,
        usages: Sequence[Usage],
        scores: Mapping[str, float],
        choices: Mapping[str, Choice],
        indexes: Indexes,
        setting: Setting,
    ) -> None:
        self._scores, self._choices, self._indexes, self._setting = scores, choices, indexes, setting
        self._categorical = {usage.key for usage in usages if CATEGORICAL.search(usage.key)}
        self._technical = {usage.key for usage in usages if usage.page and not _is_ambiguous(usage)}
        self._heads = {key.rpartition(" ")[2] for key in self._technical}
        self._share = _share(self._categorical, usages)
        self._in_mathematics = (
            self._share >= _CATEGORICAL_SHARE or _share(self._technical, usages) >= _MATHEMATICAL_SHARE
        )

    def links(self, senses: Sequence[Usage], longer: Sequence[str]) -> Iterator[tuple[str, NlabLink]]:
        """The links of the senses of one name, each with its `id`. `longer` are pages that it may be short for."""
        by_item = {link.page: (usage.id, link) for usage in senses if (link := self._by_item(usage))}
        yield from by_item.values()
        rest = [usage for usage in senses if all(usage.id != name for name, _ in by_item.values())]
        rivals = {usage.id: self._rivals(usage, longer) for usage in rest}
        if len(senses) == 1 and not any(rivals.values()):
            yield from ((usage.id, link) for usage in rest if (link := self._by_name(usage)))
            return
        fits = {
            (usage.id, page): fit_of(usage, page, self._indexes) + CLEAR_LEAD * self._is_likely(usage, page, senses)
            for usage in rest
            for page in (usage.page, *rivals[usage.id])
            if page and page not in by_item
        }
        won = winners(fits, {usage.page for usage in rest})
        for usage in rest:
            if (page := won.get(usage.id)) and page != usage.page and self._in_mathematics:
                yield usage.id, NlabLink(page, "of the pages for its name, the one that fits its context")
            elif page and page == usage.page and (link := self._by_name(usage)):
                yield usage.id, link

    def _by_item(self, usage: Usage) -> NlabLink | None:
        item = self._indexes.catalogue.items.get(self._choices[usage.id].qid) if usage.id in self._choices else None
        if not item or not item.nlab:
            return None
        pages = (usage.page, *self._indexes.nlab_rivals.get(usage.key, ()))
        page = next((page for page in pages if page in item.nlab), "" if usage.page else item.nlab[0])
        return NlabLink(page, f"the nLab ID of its Wikidata item {item.qid}") if page else None

    def _rivals(self, usage: Usage, longer: Sequence[str]) -> list[str]:
        """A longer name is one only if it fits better, and Wikidata does not know the short name as it is used."""
        fit = max(1, 2 * fit_of(usage, usage.page, self._indexes)) if longer else 0
        likely = (page for page in longer if usage.id not in self._choices and fit_of(usage, page, self._indexes) > fit)
        return [*self._indexes.nlab_rivals.get(usage.key, ()), *likely] if is_linkable(usage.key) else []

    def _is_likely(self, usage: Usage, page: str, senses: Sequence[Usage]) -> bool:
        """An everyday word's page has category theory's sense, and another name's has its usual one."""
        if page != usage.page:
            return False
        if everyday_senses(usage.key):
            return self._in_category_theory(usage)
        return len(senses) > 1 and usage.weight >= _USUAL_SHARE * sum(sense.weight for sense in senses)

    def _by_name(self, usage: Usage) -> NlabLink | None:
        if not usage.page:
            return None
        if usage.key in self._technical:
            is_sure = self._in_mathematics or usage.id in self._choices or _is_distinctive(usage.key)
            return NlabLink(usage.page, _match(usage)) if is_sure else None
        is_sure = self._in_category_theory(usage) and self._is_used_technically(usage)
        return NlabLink(usage.page, f"{_match(usage)}, in texts of category theory") if is_sure else None

    def _in_category_theory(self, usage: Usage) -> bool:
        """By the corpus and by its own documents alike, since a few short documents say little."""
        return (self._share + self._setting.categorical.get(usage.id, self._share)) / 2 >= _CATEGORICAL_SHARE

    def _is_used_technically(self, usage: Usage) -> bool:
        """An everyday word needs more than its field: "limit" has "weighted limit", where "refinement" has nothing."""
        vouched = usage.key in self._heads or usage.id in self._choices or self._scores[usage.id] >= _SURE_SCORE
        in_company = any(key in self._categorical or key in self._technical for key in usage.nearby)
        return in_company and (vouched or not everyday_senses(usage.key))


def _share(keys: Container[str], usages: Sequence[Usage]) -> float:
    return sum(usage.weight for usage in usages if usage.key in keys) / (sum(usage.weight for usage in usages) or 1)


def _is_ambiguous(usage: Usage) -> bool:
    """An everyday word, or an abbreviation such as PROP or Top."""
    words, page = full_words(usage.key), usage.page
    is_abbreviation = page.isalpha() and not page.islower() and len(page) <= _LONGEST_ABBREVIATION
    return is_abbreviation or (len(words) == 1 and everyday_senses(words[0]) > 0 and not _is_categorical(usage.key))


def _is_categorical(key: str) -> bool:
    """A "2-category" is nothing else, as a "category" or a "2-group" may be."""
    return " " in key and CATEGORICAL.search(key) is not None


def _is_distinctive(key: str) -> bool:
    """Whether the name means one thing in any field, as "Petri net" does and "normal form" does not."""
    return len(words := full_words(key)) > 1 and not all(map(everyday_senses, words))


def _match(usage: Usage) -> str:
    same = term_key(usage.page).strip("$") in (usage.key.strip("$"), term_key(usage.label))
    return "matches the page's name" if same else "is another name for the page"
