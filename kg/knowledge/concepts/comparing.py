"""Whether two definitions of a name are of one thing."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import fsum, log, sqrt

from extractors.grounding.names import everyday_senses, stems
from extractors.identity import head_of
from extractors.identity.formulas import FORMULA
from kg.knowledge.concepts.branches import Branches, distance
from kg.knowledge.concepts.kinship import UNTELLING, Kinship
from kg.model.lexicon import Lexicon
from kg.model.said import Defined

# Log-odds that they are of different things. Within one branch it takes much: two books word one thing differently.
APART = {
    "before any evidence": -4.7,
    "one word": 1.2,
    "everyday word": 0.7,
    "a notion of every branch": -5.0,
    "a branch's own word": -1.5,
    "other branch": 7.0,  # times their distance
    "other setting": 1.2,
    "same setting": -1.5,
    "other genus": 0.8,
    "same genus": -0.3,
    "other sense of the head": 2.7,
    "pages in different settings": 9.0,
    "two pages": 1.5,
    "shared words": -4.0,  # times their cosine, less `USUAL_OVERLAP`
}
USUAL_OVERLAP = 0.1
# More than the definitions of any one name that are compared.
_REMEMBERED = 128
# It goes on from what is not shown, says only what the thing is like, or announces conditions that do not follow.
_LEANS = re.compile(
    r"[a-z]|(?:For (?:example|instance)|As above|Equivalently|In particular)\b"
    r"|An? [^.]{1,40} is an? (?:example|generali[sz]ation) of"
)
_BREAKS_OFF = re.compile(r"(?:the following(?: \w+){0,2}|as follows|certain (?:propert\w+|axioms|conditions))[.:]$|:$")


class Comparer:
    def __init__(self, definitions: Sequence[Defined], kinship: Kinship, branches: Branches, lexicon: Lexicon) -> None:
        self._kinship, self._definitions, self._lexicon = kinship, definitions, lexicon
        self._branches, self._branch = branches, lru_cache(_REMEMBERED)(branches.of_definition)
        self._wording = lru_cache(_REMEMBERED)(self._weighed_stems)

    def signs(self, key: str, one: Defined, other: Defined) -> dict[str, float]:
        kinship = self._kinship
        signs = {
            "before any evidence": 1.0,
            "one word": " " not in key,
            "everyday word": everyday_senses(key) > 0,
            "a notion of every branch": key in self._lexicon.common_notions
            or head_of(key) in self._lexicon.general_nouns,
            "a branch's own word": self._branches.is_telling(key),
            "other branch": bool(one.text and other.text)
            and distance(self._branch(key, one), self._branch(key, other)),
            "two pages": is_titled(one) and is_titled(other),
        }
        if (settings := kinship.between(one.setting, other.setting)) in ("same", "other"):
            signs[f"{settings} setting"] = 1
        if genera := kinship.between(kinship.genus_of(one), kinship.genus_of(other)):
            signs["other genus" if genera == "other" else "same genus"] = 1
        # A title such as "groupoid (algebra)" is there because another page has the name in another sense.
        is_told_apart = signs["two pages"] and ("told apart" in one.signs) != ("told apart" in other.signs)
        if is_told_apart or (
            title_setting(one) and title_setting(other) and title_setting(one) != title_setting(other)
        ):
            signs["pages in different settings"] = 1
            signs.pop("same setting", None)
        elif one.text and other.text:
            signs["shared words"] = self._overlap(key, one.text, other.text) - USUAL_OVERLAP
        return signs

    def _overlap(self, key: str, one: str, other: str) -> float:
        """The cosine of two texts' stems beside the name's own. Those that few definitions have count the most."""
        (a, of_a), (b, of_b) = self._wording(key, one), self._wording(key, other)
        return round(fsum(map(self._weights.__getitem__, a & b)) / (sqrt(of_a * of_b) or 1), 3)

    def _weighed_stems(self, key: str, text: str) -> tuple[set[str], float]:
        own = _stems(text) - stems(key)
        return own, fsum(map(self._weights.__getitem__, own))

    @cached_property
    def _weights(self) -> dict[str, float]:
        spread = Counter(chain.from_iterable(_stems(defined.text) for defined in self._definitions))
        return {stem: log((len(self._definitions) + 10) / times) for stem, times in spread.items()}


def _stems(text: str) -> set[str]:
    return stems(FORMULA.sub(" ", text))


def is_titled(defined: Defined) -> bool:
    return "title" in defined.signs or "its own page" in defined.signs


def has_its_page(defined: Defined) -> bool:
    """Whether it is on a page, or in a block, whose title is the name and no more."""
    return is_titled(defined) and "in a setting" not in defined.signs


def is_plainest(defined: Defined) -> bool:
    """Whether its page is on the name alone, or on it "of a map" or "of sets", which is to say of anything."""
    return is_titled(defined) and UNTELLING.issuperset(title_setting(defined))


def is_partial(defined: Defined) -> bool:
    return bool(_LEANS.match(defined.text) or _BREAKS_OFF.search(defined.text[-60:]))


def title_setting(defined: Defined) -> tuple[str, ...]:
    return defined.setting if "in a setting" in defined.signs else ()


def rank(defined: Defined) -> tuple[float, tuple[int, int]]:
    """The best first: the general case, on a page or in a block of its own, and the earliest of equals."""
    is_an_example = "of one thing" in defined.signs and not has_its_page(defined)
    narrowness = sum(key.count(" ") + 1 for key in title_setting(defined))
    merit = 0.4 * has_its_page(defined) + 0.15 * is_titled(defined) - 0.3 * is_an_example - 0.02 * narrowness
    merit -= 0.7 * is_partial(defined)
    return -round(defined.confidence + merit, 2), defined.cited
