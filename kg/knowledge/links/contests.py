"""Which page is meant where the nLab has several for a name, or the corpus has several senses of it.

A page's words are those of its qualifier, of the Wikidata item that claims it, and of the nLab's sentences that name
it. The page whose words a sense's neighbours and definition share is chosen; without a clear lead, none is.
"""

from collections import defaultdict
from collections.abc import Container, Mapping

from extractors.grounding.catalogue import unqualified
from extractors.grounding.names import stems
from extractors.grounding.usage import Usage
from extractors.identity import term_key
from kg.model.indexes import Indexes

# In shared words. One is chance; a word of the page's own name counts as two, and so does the nLab's own field.
CLEAR_LEAD = 2


def longer_names(names: Mapping[str, str], used: Container[str]) -> dict[str, list[str]]:
    """By key, the pages that a name may be short for, unless the corpus has `used` their own.

    The nLab tells two notions of one name apart by spelling out the modifier of one: its "tangent bundle category" is
    many authors' "tangent category".
    """
    found = defaultdict(list)
    for key, page in names.items():
        if key.count(" ") == 2 and key not in used:
            first, second, head = key.split()
            if f"{first} {head}" in names and f"{first} {second}" in names:
                found[f"{first} {head}"].append(page)
    return found


def fit_of(usage: Usage, page: str, indexes: Indexes) -> int:
    """How many of the page's words the usage has around it."""
    key, catalogue, context = term_key(unqualified(page)), indexes.catalogue, usage.context
    words = set(indexes.nlab_words.get(page, "").split())
    if key.count(" ") == 2 and key != usage.key:
        words.update(indexes.nlab_words.get(indexes.nlab_names.get(key.rpartition(" ")[0], ""), "").split())
    for sense in catalogue.senses.get(key, ()):
        if page in (item := catalogue.items[sense.qid]).nlab:
            words |= item.stems
    named = context & stems(page)
    return CLEAR_LEAD * (len(named) + len(named & stems(usage.qualifier))) + len(context & words - named)


def winners(fits: Mapping[tuple[str, str], int], plain: Container[str]) -> dict[str, str]:
    """The page of each sense that fits it better than it fits any other, and than any other sense fits the page.

    `fits` is by a sense's `id` and a page. Among pages, one with a `plain` name needs only a lead of one.
    """

    def leads(sense: str, page: str) -> bool:
        others = (fit for (one, other), fit in fits.items() if one == sense and other != page)
        senses = (fit for (one, other), fit in fits.items() if other == page and one != sense)
        fit, lead = fits[sense, page], 1 if page in plain else CLEAR_LEAD
        return fit >= max(others, default=0) + lead and all(fit >= other + CLEAR_LEAD for other in senses)

    return {sense: page for sense, page in fits if leads(sense, page)}
