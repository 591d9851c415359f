"""Which spellings of authors' names are one person. In doubt they stay apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from extractors.identity.english import word_set
from extractors.identity.tex import unaccented

PARTICLES = word_set("van von de der den del della di da do dos du la le ten ter el al mac mc st")
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
# So many people bear these that an initial tells nothing.
COMMON_SURNAMES = word_set(
    "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang "
    "han feng deng cao peng zeng xiao tian dong pan yuan cai jiang yu du ye cheng wei su lu ding ren shen yao jin "
    "fu qiu xia shi gu wong chan chang tan ng kim lee park choi jung kang cho yoon nguyen tran le pham sato suzuki "
    "takahashi tanaka watanabe ito yamamoto nakamura kobayashi kato singh kumar sharma patel gupta das khan ali "
    "ahmed smith johnson williams brown jones miller davis wilson taylor martin muller schmidt schneider garcia "
    "rodriguez martinez gonzalez lopez hernandez perez sanchez silva santos ivanov cohen"
)
# A corpus that has this many first names with one surname shows that it is common too.
NAMESAKES = 5
# Letters that are no other letter with an accent.
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""})
WORD = re.compile(r"([-‐–]?)([^\W_]+)")


class Name(NamedTuple):
    """Words in lower case and without accents. The given names at `bound` are halves of a hyphenated name."""

    given: tuple[str, ...]
    family: str
    suffix: str = ""
    bound: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        return " ".join([*self.given, self.family, self.suffix]).strip()


class Person(NamedTuple):
    key: str
    name: str
    spellings: tuple[str, ...]


def fold(text: str) -> str:
    if text.isascii():
        return text.lower().replace("'", "")
    return unaccented(text.casefold()).translate(LETTERS)


@lru_cache(maxsize=1 << 16)
def parse(spelling: str) -> Name:
    """A name that has its given names first."""
    # "JRB Cockett" has three initials.
    spaced = spelling if spelling.isupper() else re.sub(r"\b[A-Z]{2,3}(?= )", lambda run: " ".join(run[0]), spelling)
    words = WORD.findall(fold(spaced))
    suffix = words.pop()[1] if len(words) > 2 and words[-1][1] in SUFFIXES else ""
    first = len(words) - 1
    while first > 1 and words[first - 1][1] in PARTICLES:
        first -= 1
    bound = frozenset(at for place, (hyphen, _) in enumerate(words) if hyphen for at in (place - 1, place))
    return Name(tuple(word for _, word in words[:first]), "".join(word for _, word in words[first:]), suffix, bound)


def _plain(word: str) -> str:
    """Umlauts are also written "oe" and "ue". "Xue" and "Xu" are two names."""
    return re.sub("(?<=[ou])e(?=.{2})", "", word)


def _agree(a: str, b: str) -> bool:
    return a[0] == b[0] if 1 in (len(a), len(b)) else _plain(a) == _plain(b)


def may_be_one(a: Name, b: Name) -> bool:
    """Whether the surnames are the same, and one has the other's given names, perhaps shortened or in part."""
    if _plain(a.family) != _plain(b.family) or (a.suffix != b.suffix and a.suffix and b.suffix):
        return False
    short, long = sorted((a, b), key=lambda name: len(name.given))
    if not short.given:
        return not long.given
    matched, rest = set(), iter(enumerate(long.given))
    for word in short.given:
        if (place := next((place for place, other in rest if _agree(word, other)), None)) is None:
            return False
        matched.add(place)
    # F. William Lawvere is also William Lawvere.
    by_middle_name = len(long.given[0]) == 1 and len(short.given[0]) > 1 and len(long.given[min(matched)]) > 1
    return (0 in matched or by_middle_name) and all(at in matched for at in long.bound if at < len(long.given))


def identify(bylines: Iterable[Sequence[str]]) -> list[Person]:
    """The people behind the bylines of a corpus, in order of their keys."""
    papers: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for byline in dict.fromkeys(map(tuple, bylines)):
        for spelling in byline:
            papers[spelling].append(byline)
    families: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(papers, key=_fullest_first):
        families[_plain(parse(spelling).family)].append(spelling)
    return sorted(
        _person(group) for family, spellings in families.items() for group in _groups(family, spellings, papers)
    )


def _fullest_first(spelling: str) -> tuple[object, ...]:
    given = parse(spelling).given
    accents = len(normalize("NFD", spelling)) - len(spelling)
    written_out = sum(len(word) > 1 for word in given)
    return -written_out, -len(given), spelling.isupper(), -accents, -len(spelling), spelling


def _groups(family: str, spellings: list[str], papers: dict[str, list[tuple[str, ...]]]) -> Iterator[list[str]]:
    """A spelling joins a fuller one if no other person fits it. With a common surname they must share a coauthor."""
    alike: dict[str, list[str]] = defaultdict(list)
    for spelling in spellings:
        alike[parse(spelling).key or spelling].append(spelling)
    first_names = {given[0] for spelling in spellings if (given := parse(spelling).given) and len(given[0]) > 1}
    is_common = family in COMMON_SURNAMES or len(first_names) >= NAMESAKES
    # Only people who share an initial with a spelling are compared with it.
    by_initial: dict[str, list[list[str]]] = defaultdict(list)
    groups = []
    for same in alike.values():
        name = parse(same[0])
        near = by_initial[name.given[0][0]] if name.given else []
        fitting = [group for group in near if may_be_one(name, parse(group[0]))]
        if len(fitting) == 1 and _may_join(same, fitting[0], papers, is_common):
            fitting[0] += same
        else:
            groups.append(same)
            for initial in {word[0] for word in name.given[:2]}:
                by_initial[initial].append(same)
    return iter(groups)


def _may_join(new: list[str], group: list[str], papers: dict[str, list[tuple[str, ...]]], is_common: bool) -> bool:
    ours, theirs = ({other for each in side for byline in papers[each] for other in byline} for side in (new, group))
    further = [name for name in map(parse, group) if len(name.given) >= len(parse(group[0]).given)]
    if not ours.isdisjoint(group) or not all(may_be_one(parse(new[0]), name) for name in further):
        return False
    shared = {parse(other).family for other in ours} & {parse(other).family for other in theirs}
    return not is_common or len(shared - COMMON_SURNAMES - {parse(new[0]).family}) > 0


def _person(spellings: list[str]) -> Person:
    """The name shown is the fullest, with the accents that any spelling gives its surname."""
    given, _, last = spellings[0].rpartition(" ")
    surnames = [word for spelling in spellings if fold(word := spelling.rpartition(" ")[2]) == fold(last)]
    accented = min(surnames, key=str.isascii)
    return Person(parse(spellings[0]).key or spellings[0], f"{given} {accented}".strip(), tuple(sorted(spellings)))
