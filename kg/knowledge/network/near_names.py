"""Which concepts an nLab page may treat under a near name. That is too little for a link, but they are not missing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from extractors.language.discourse import FRAME_NOUNS, SHELL_NOUNS, VIEWPOINTS, keys_of
from extractors.termhood.background import load_background
from kg.knowledge.census import Census
from kg.knowledge.links.stage import Linking
from kg.model.indexes import Indexes
from kg.model.records import Links

# Modifiers that a page treats along with its subject: "left Kan extension" is on the page "Kan extension".
ROUTINE = VIEWPOINTS | keys_of("""
    base binary bounded categorified countable dimensional effective finite free full ground higher infinite internal
    large left lower proper relative right small strict strong strongly upper valued weak weakly""")
_VARIABLES = keys_of("alpha beta gamma delta kappa lambda mu sigma tau phi")
# Heads that only gather what their modifier names: "topos theory", "exactness condition", "monad morphism".
GATHERING = SHELL_NOUNS | FRAME_NOUNS | keys_of("functor homomorphism isomorphism morphism")
# A page's name may have so many words before a concept's, and still be near.
MOST_ADDED = 2
# Endings and prefixes that make one word of another.
_ENDING = re.compile(r"(?<=.{4})(?:ability|able|ivity|ive|icity|ality|ity|ness|ation|ion|ment|ing|ed|al|ic|e)$")
_PREFIX = re.compile(r"^(?:co|op|bi|non|pre|pseudo|quasi|sub)(?=.{5})")
# The spellings that transliteration leaves open in a name: Mal'tsev and Malcev.
_SPELLINGS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (("t[sz](?=.)", "c"), ("(?<=...)[jy]", "i"), ("(?<=.[ou])e(?=..)", ""), ("(?<=.)w|ff$", "v"))
)
_MAY_VARY = re.compile("t[sz]|[jyw]|[ou]e|ff$")


def nearly_named(census: Census, concepts: Iterable[int], linking: Linking, indexes: Indexes) -> list[int]:
    """Of the key terms among the concepts that have neither a page nor a namesake, those near to a page's name."""
    wanted = [
        row
        for row in concepts
        if (verdict := census.concepts[row].verdict) and verdict.is_key
        if row not in linking.namesakes and not linking.links.get(row, Links()).nlab
    ]
    pages = _Pages([*indexes.nlab_merged, *indexes.nlab_names] if wanted else [])
    return [row for row in wanted if pages.have_near(census.concepts[row].key.split(), census.concepts[row].label)]


class _Pages:
    """Names are held as their roots run together, so "sup-lattice" is "suplattice"."""

    def __init__(self, keys: Iterable[str]) -> None:
        names = [_roots(key.split()) for key in keys]
        self._whole = set(map("".join, names))
        self._modifiers = {"".join(roots[:-1]) for roots in names}
        self._parts = {
            "".join(roots[start:stop])
            for roots in names
            for start in range(min(MOST_ADDED + 1, len(roots)))
            for stop in range(start + 1, len(roots) + 1)
        }
        # "Elementary topos" is near "elementary (∞,1)-topos".
        self._parts.update(roots[0] + roots[2] for roots in names if len(roots) == 3)

    def have_near(self, words: list[str], label: str) -> bool:
        core = _core(words)
        return (
            not self._parts.isdisjoint((_joined(words), _joined(core)))
            or not self._whole.isdisjoint(map(_joined, _broader(words, core)))
            or (_joined(core[:-1]) in self._modifiers and _is_known_by_modifier(core, label))
        )


def _is_known_by_modifier(core: list[str], label: str) -> bool:
    """A plain head after a rare word or a surname says little: "Chu category" is near "Chu construction"."""
    *modifiers, head = load_background().are_english(core) if len(core) > 1 else (True, False)
    return bool(head) and (label[0].isupper() or not all(modifiers))


def _core(words: Sequence[str]) -> list[str]:
    """The name without what is routine in it: variables, numbers, and a head that only gathers."""
    if words[1:2] == ["of"] and words[0] in ("category", "class", "variety"):
        words = words[2:]
    core = [
        word for word in words if word not in ROUTINE and word not in _VARIABLES and len(word) > 1 and word.isalpha()
    ]
    return core[:-1] if len(core) > 1 and core[-1] in GATHERING else core


def _broader(words: Sequence[str], core: list[str]) -> Iterator[Sequence[str]]:
    """The names whose page this one would be a section of."""
    for length in range(len(words) - 1, 1, -1):
        runs = (words[at : at + length] for at in range(len(words) - length + 1))
        yield from (run for run in runs if "of" not in run)
    if core:
        yield from (core, [*core[:-1], _PREFIX.sub("", core[-1])])


def _joined(words: Sequence[str]) -> str:
    return "".join(_roots(words))


def _roots(words: Sequence[str]) -> list[str]:
    """The same for "category of presheaves" as for "presheaf category"."""
    if "of" in words:
        words = [*words[words.index("of") + 1 :], *words[: words.index("of")]]
    return list(map(_root, words))


@lru_cache(maxsize=1 << 15)
def _root(word: str) -> str:
    root = _ENDING.sub("", word.removesuffix("ly"))
    for pattern, plain in _SPELLINGS if _MAY_VARY.search(root) else ():
        root = pattern.sub(plain, root)
    return root
