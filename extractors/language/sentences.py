"""Sentence boundaries, by rule."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extractors.identity.english import word_set

# Far beyond any written sentence: only tables, lists and text without punctuation are cut.
LONGEST_SENTENCE = 300
# After a word this long, a full stop is taken for one even before a small letter: abbreviations are shorter.
UNABBREVIATED = 7

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_STOP_INSIDE = re.compile(r"(?<!\\right)(?<!\.)\.(?:\s|\\[,;! ]|\}|\\end\{\w+\*?\})*+(?:\$\$?|\\[\])])$")
_CLOSERS = frozenset([")", "]", "}", '"', "'", "''", "’", "”", "»"])
_PAUSES = frozenset(",;:")
# Words that show a new sentence where a capital does not: after an initial, an abbreviation or a displayed formula.
_OPENERS = word_set(
    """A After Again All Also Although An Another Any As Assume At Because Both But By Choose Clearly Consider
    Conversely Define Denote Each Equivalently Every Finally First For From Further Furthermore Given Hence Here
    However If In Indeed It Its Let Many Moreover Next Note Now Observe On One Our Proof Recall See Set Similarly Since
    So Some Such Suppose Take That The Their Then There Therefore These They This Those Thus To Under Using We When
    Where Which While With Write"""
)
# Abbreviations that are split from their stop, because the tokeniser cannot tell them from a word or a category's name.
_CLIPPED = word_set(
    """Acad Adv Amer Ann Appl Bull Categ Comp Comput Diff Ed Ex Exp Geom Inc Lect Math Mem Mr Mrs Ms No Phys Proc Publ
    Ref Rem Sci Soc Th Theor Trans Univ approx ch ed eds eq fig ibid iff loc no op p ref sec wrt"""
)
_NEVER_LAST = frozenset(["i.e.", "e.g.", "cf.", "resp.", "viz.", "vs.", "w.r.t.", "s.t."])


def split_sentences(content: str, words: Sequence[str], starts: Sequence[int]) -> list[range]:
    """The sentences of `content`, as ranges of the tokens that `split_words` gives. Each token is in exactly one."""
    breaks = {0, len(words), *(bisect_left(starts, blank.end()) for blank in _BLANK_LINE.finditer(content))}
    for last in [i for i, word in enumerate(words) if word[-1] in ".?!$])"]:
        following = last + 1
        while following < len(words) and words[following] in _CLOSERS and words[last] not in _CLOSERS:
            if starts[following] > starts[following - 1] + len(words[following - 1]):
                break
            following += 1
        # A stop does not end a sentence that so far has nothing in it, or only an item's number.
        too_early = words[last] == "." and (last in breaks or (last - 1 in breaks and words[last - 1][0].isdigit()))
        if following < len(words) and not too_early and _ends_sentence(words, last, following):
            breaks.add(following)
    return [part for first, stop in pairwise(sorted(breaks)) for part in _cut(words, first, stop)]


def passages(sentences: Sequence[range], size: int) -> Iterator[Sequence[range]]:
    """The sentences in runs, each closed as soon as it has `size` tokens."""
    first = 0
    for last, sentence in enumerate(sentences):
        if sentence.stop - sentences[first].start >= size or last == len(sentences) - 1:
            yield sentences[first : last + 1]
            first = last + 1


def _ends_sentence(words: Sequence[str], last: int, following: int) -> bool:
    word, after = words[last], words[following]
    if after[0] in ",;:.?!)]}":
        return False
    small = after[0].islower() and after[1:2] != "-"  # "p-adic numbers are …" may open a sentence
    opener = after in _OPENERS and (after != "A" or "." not in words[following + 1 : following + 2])
    if word == ".":
        before = words[last - 1]
        if before in _CLIPPED or (len(before) == 1 and before.isupper() and after[0] not in "$("):
            return opener
        return not small or len(before) >= UNABBREVIATED
    if word in ("?", "!"):
        return not small
    if word[-1] == ".":
        return opener and word.lower() not in _NEVER_LAST
    if len(word) > 2 and not small:
        return (opener and word.startswith(("$$", "\\["))) or _STOP_INSIDE.search(word[-40:]) is not None
    return False


def _cut(words: Sequence[str], first: int, stop: int) -> Iterator[range]:
    while stop - first > LONGEST_SENTENCE:
        limit = first + LONGEST_SENTENCE
        cut = next((i for i in range(limit, limit - LONGEST_SENTENCE // 2, -1) if words[i - 1] in _PAUSES), limit)
        yield range(first, cut)
        first = cut
    yield range(first, stop)
