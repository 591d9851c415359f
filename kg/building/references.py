"""The reference lists: the three of Collard et al. (2022), and users' own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from extractors.identity import term_key, term_label
from kg.model.indexes import Indexes

NOTES = {
    "author": "The authors' keywords: precise but incomplete, so trust recall against them, not precision.",
    "nlab": "nLab page names: precise but incomplete, so trust recall against them, not precision.",
    "nps": "Adjective-noun and noun-noun pairs: broad and noisy. Many are not terms; single words are missing.",
}
OWN_NOTE = "A list given with the build: it shows only as much as it is precise and complete."
VERBATIM_NOTE = " Taken verbatim: only the exact string matches, so another letter case or a plural is a miss."


class Reference(NamedTuple):
    """`entries` maps keys to a spelling of each or, if the list is `verbatim`, its exact strings to themselves.

    A list that the user has `given` stays in the graph even if the corpus has none of its terms, so that this shows.
    """

    name: str
    note: str
    entries: Mapping[str, str]
    verbatim: bool = False
    given: bool = False


def references(
    keywords: Iterable[str],
    indexes: Indexes,
    pair_labels: Mapping[str, str],
    given: Mapping[str, Sequence[str]],
    verbatim: bool,
) -> list[Reference]:
    """The lists in full, before any is reduced to what the corpus holds."""
    # The nLab has pages on single letters, but in a text a letter is a variable.
    page_names = {key: name for key, name in indexes.nlab_names.items() if len(key.strip("$")) > 1}
    lists = {
        "author": Reference("author", NOTES["author"], by_key(keywords)),
        "nlab": Reference("nlab", NOTES["nlab"], page_names),
        "nps": Reference("nps", NOTES["nps"], pair_labels),
    }
    for name, lines in given.items():
        entries = {line: line for line in lines} if verbatim else by_key(lines)
        note = NOTES.get(name, OWN_NOTE) + VERBATIM_NOTE * verbatim
        lists[name] = Reference(name, note, entries, verbatim, given=True)
    return list(lists.values())


def by_key(phrases: Iterable[str]) -> dict[str, str]:
    """The label of the first spelling of each term, without the full stop that ends a list of keywords."""
    found: dict[str, str] = {}
    for phrase in (phrase.strip().rstrip(".;,") for phrase in phrases):
        if (key := term_key(phrase)) and key not in found:
            found[key] = term_label(phrase)
    return found
