"""What a term's own words say: a monoidal category is a category, a lax functor only a variant of a functor."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from extractors.identity.english import PARTICLES, PREPOSITIONS
from extractors.identity.tex import GREEK
from extractors.language.discourse import NOTION_VERBS
from kg.knowledge.hierarchy import lexicon
from kg.model.records import Relation

_HYPHENATED = re.compile(r"([a-z]+)\W{0,2}[-–](?=[a-z])")
_DIMENSION = re.compile(r"-?\d+|[nm]|\(.*[\d,n].*\)|a-infinity")
_PREFIXED = re.compile(
    f"(co|{'|'.join(sorted([*lexicon.ALTERING_PREFIXES, *lexicon.NARROWING_PREFIXES]))})([a-z]{{3,}})"
)
_NONE: frozenset[str] = frozenset()


class _Change(NamedTuple):
    """A word is related to the word `base`."""

    base: str
    kind: Literal["broader", "variantOf", "dualOf"]
    reason: str


def relations_by_structure(key: str, label: str, concepts: Container[str]) -> Iterator[Relation]:
    """The edges from the term `key` to those of `concepts` that its words contain or alter."""
    words = key.split()
    if words[0] in NOTION_VERBS:  # To preserve limits is no kind of limit.
        return
    hyphenated = _HYPHENATED.findall(label.lower()) if "-" in label or "–" in label else ()
    cut = len(words)
    if not PREPOSITIONS.isdisjoint(words):
        # The one in "identity-on-objects functor" starts no phrase.
        places = (place for place in range(1, cut - 1) if words[place] in PREPOSITIONS)
        cut = next((place for place in places if words[place] not in hyphenated), cut)
    phrase, complement = words[:cut], "".join(f" {word}" for word in words[cut:])
    if cut > 1:
        yield from _without_modifiers(key, phrase, complement, hyphenated, concepts)
    if complement and not (words[cut] == "of" and phrase[-1] in lexicon.NOT_KINDS_WITH_OF):
        if (stem := " ".join(phrase)) in concepts:
            yield Relation(key, "broader", stem, f"“{words[cut]} …” narrows it")
        else:
            edges = _without_modifiers(key, phrase, "", hyphenated, concepts)
            yield from (edge for edge in edges if edge.kind == "broader")
    for place, word in enumerate(phrase):
        # A prefix on a modifier says nothing of kinds: a subobject classifier is no object classifier.
        if (change := _change(word)) and (change.kind != "broader" or place == cut - 1):
            target = " ".join([*phrase[:place], change.base, *phrase[place + 1 :]]) + complement
            if target in concepts and (change.kind != "broader" or cut == 1):
                yield Relation(key, change.kind, target, change.reason)


def _without_modifiers(
    key: str, phrase: Sequence[str], complement: str, hyphenated: Container[str], concepts: Container[str]
) -> Iterator[Relation]:
    """Drop modifiers from the left as far as the first concept that the term is a kind of."""
    last = len(phrase) - 1
    altered = ""  # why the term is no kind of what is left
    in_modifier = False  # whether that holds only until the modifier's own words are all dropped
    related = False
    for place in range(last):
        word, following = phrase[place], phrase[place + 1]
        if word in lexicon.OTHER_SENSES.get(phrase[last], _NONE) and place + 1 == last:
            return
        # "Locally cartesian closed": the adverb reaches over both adjectives.
        if in_modifier and not _is_adverb(word) and following != "closed" and following not in lexicon.BOUND:
            altered, in_modifier = "", False
        if not altered or in_modifier:
            effect, in_modifier = _effect(phrase, place, word in hyphenated)
            altered = f"“{word}” {effect}" if effect else altered
        if following in lexicon.BOUND or word in PARTICLES or (word in hyphenated and place + 1 < last and not altered):
            continue
        if (rest := " ".join(phrase[place + 1 :]) + complement) not in concepts:
            continue
        if not altered or (place + 1 == last and following in lexicon.GENERAL_NOUNS):
            yield Relation(key, "broader", rest, "its name ends with this term")
            if place == 0 and last > 1 and {word, following} <= lexicon.INTERSECTIVE:
                other = " ".join([word, *phrase[2:]]) + complement
                if other in concepts:
                    yield Relation(key, "broader", other, f"“{following}” narrows it")
            return
        if not related:
            related = True
            yield Relation(key, "variantOf", rest, altered)


def _effect(phrase: Sequence[str], place: int, hyphenated: bool) -> tuple[str, bool]:
    """What a modifier does if it does not narrow, and whether it does that only to the next modifier."""
    word, following, noun = phrase[place], phrase[place + 1], phrase[-1]
    before_noun = place + 2 == len(phrase)
    if word in lexicon.ALTERING:
        if noun in lexicon.NARROWED_ANYWAY.get(word, _NONE) and before_noun:
            return "", False
        weakens_structure = lexicon.ALTERING[word] == "weakens" and following in lexicon.STRUCTURES
        return f"{lexicon.ALTERING[word]} it", weakens_structure and not before_noun
    if before_noun and noun in lexicon.WIDENED_ONLY.get(word, _NONE):
        return "widens it", False
    if word in ("left", "right") and following in lexicon.TWO_SIDED:
        return "asks for one side only", not before_noun
    if _is_adverb(word) and not (before_noun and word in lexicon.ADVERB_LIKE):
        return ("", False) if word in lexicon.STRENGTHENING else ("changes the condition", True)
    if word == "dimensional" and noun in lexicon.ENRICHABLE:
        return "categorifies it", False
    if _DIMENSION.fullmatch(word) and noun not in lexicon.MEASURED and word != "1":
        return "changes its dimension", not before_noun and hyphenated
    if (
        noun in lexicon.ENRICHABLE
        and (len(word) == 1 or word in GREEK or hyphenated)
        and word not in ("1", "hom", "star")
    ):
        return "moves it to another setting", not before_noun
    return "", False


def _is_adverb(word: str) -> bool:
    return word in lexicon.ADVERB_LIKE or (
        word.endswith("ly") and word not in ("family", "assembly", "anomaly", "butterfly", "kelly")
    )


@lru_cache(maxsize=1 << 16)
def _change(word: str) -> _Change | None:
    """How a word may be made from another."""
    if word in lexicon.DUALS:
        return _Change(lexicon.DUALS[word], "dualOf", f"“{word}” is dual to “{lexicon.DUALS[word]}”")
    if word in lexicon.UNPREFIXED or not (prefixed := _PREFIXED.fullmatch(word)):
        return None
    prefix, base = prefixed.groups()
    if prefix == "co":
        return _Change(base, "dualOf", "“co-” dualises it")
    if prefix in lexicon.ALTERING_PREFIXES:
        return _Change(base, "variantOf", f"“{prefix}-” {lexicon.ALTERING_PREFIXES[prefix]} it")
    nouns = lexicon.NARROWING_PREFIXES[prefix]
    return _Change(base, "broader", f"“{prefix}-” narrows it") if not nouns or base in nouns else None
