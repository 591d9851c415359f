"""What a term's own words say: a monoidal category is a category, a lax functor only a variant of a functor."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from extractors.identity.english import PARTICLES, PREPOSITIONS
from extractors.identity.tex import GREEK
from extractors.language.discourse import NOTION_VERBS
from kg.model.lexicon import Lexicon, effect_of

_HYPHENATED = re.compile(r"([a-z]+)\W{0,2}[-–](?=[a-z])")
_DIMENSION = re.compile(r"-?\d+|[nm]|\(.*[\d,n].*\)|a-infinity")
_NONE: frozenset[str] = frozenset()


class Relation(NamedTuple):
    """`source` is a kind of, a variant of, or the dual of `target`, by their names."""

    source: str
    kind: Literal["broader", "variantOf", "dualOf"]
    target: str
    reason: str


class _Change(NamedTuple):
    """A word is related to the word `base`."""

    base: str
    kind: Literal["broader", "variantOf", "dualOf"]
    reason: str


def relations_by_structure(key: str, label: str, concepts: Container[str], lexicon: Lexicon) -> Iterator[Relation]:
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
        yield from _without_modifiers(key, phrase, complement, hyphenated, concepts, lexicon)
    if complement and not (words[cut] == "of" and phrase[-1] in lexicon.not_kinds_with_of):
        if (stem := " ".join(phrase)) in concepts:
            yield Relation(key, "broader", stem, f"“{words[cut]} …” narrows it")
        else:
            edges = _without_modifiers(key, phrase, "", hyphenated, concepts, lexicon)
            yield from (edge for edge in edges if edge.kind == "broader")
    for place, word in enumerate(phrase):
        # A prefix on a modifier says nothing of kinds: a subobject classifier is no object classifier.
        if (change := _change(word, lexicon)) and (change.kind != "broader" or place == cut - 1):
            target = " ".join([*phrase[:place], change.base, *phrase[place + 1 :]]) + complement
            if target in concepts and (change.kind != "broader" or cut == 1):
                yield Relation(key, change.kind, target, change.reason)


def _without_modifiers(
    key: str,
    phrase: Sequence[str],
    complement: str,
    hyphenated: Container[str],
    concepts: Container[str],
    lexicon: Lexicon,
) -> Iterator[Relation]:
    """Drop modifiers from the left as far as the first concept that the term is a kind of."""
    last = len(phrase) - 1
    altered = ""  # why the term is no kind of what is left
    in_modifier = False  # whether that holds only until the modifier's own words are all dropped
    related = False
    for place in range(last):
        word, following = phrase[place], phrase[place + 1]
        if word in lexicon.other_senses.get(phrase[last], _NONE) and place + 1 == last:
            return
        # "Locally cartesian closed": the adverb reaches over both adjectives.
        if in_modifier and not _is_adverb(word, lexicon) and following != "closed" and following not in lexicon.bound:
            altered, in_modifier = "", False
        if not altered or in_modifier:
            effect, in_modifier = _effect(phrase, place, word in hyphenated, lexicon)
            altered = f"“{word}” {effect}" if effect else altered
        if following in lexicon.bound or word in PARTICLES or (word in hyphenated and place + 1 < last and not altered):
            continue
        if (rest := " ".join(phrase[place + 1 :]) + complement) not in concepts:
            continue
        if not altered or (place + 1 == last and following in lexicon.general_nouns):
            yield Relation(key, "broader", rest, "its name ends with this term")
            return
        if not related:
            related = True
            yield Relation(key, "variantOf", rest, altered)


def _effect(phrase: Sequence[str], place: int, hyphenated: bool, lexicon: Lexicon) -> tuple[str, bool]:
    """What a modifier does if it does not narrow, and whether it does that only to the next modifier."""
    word, following, noun = phrase[place], phrase[place + 1], phrase[-1]
    before_noun = place + 2 == len(phrase)
    change = _change(word, lexicon)  # A key has "super ∞" as one word.
    if effect := effect_of(word, lexicon.altering) or (
        change and change.kind != "dualOf" and effect_of(change.base, lexicon.altering)
    ):
        if noun in lexicon.narrowed_anyway.get(word, _NONE) and before_noun:
            return "", False
        weakens_structure = effect == "weakens" and following in lexicon.structures
        verb, _, rest = effect.partition(" ")
        return f"{verb} it {rest}".rstrip(), weakens_structure and not before_noun
    if before_noun and noun in lexicon.widened_only.get(word, _NONE):
        return "widens it", False
    if word in ("left", "right") and following in lexicon.two_sided:
        return "asks for one side only", not before_noun
    if _is_adverb(word, lexicon) and not (before_noun and word in lexicon.adverb_like):
        return ("", False) if word in lexicon.strengthening else ("changes the condition", True)
    if word == "dimensional" and noun in lexicon.enrichable:
        return "categorifies it", False
    if _DIMENSION.fullmatch(word) and noun not in lexicon.measured and word != "1":
        return "changes its dimension", not before_noun and hyphenated
    if (
        noun in lexicon.enrichable
        and (len(word) == 1 or word in GREEK or hyphenated)
        and word not in ("1", "hom", "star")
    ):
        return "moves it to another setting", not before_noun
    return "", False


def _is_adverb(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.adverb_like or (
        word.endswith("ly") and word not in ("family", "assembly", "anomaly", "butterfly", "kelly")
    )


@lru_cache(maxsize=1 << 16)
def _change(word: str, lexicon: Lexicon) -> _Change | None:
    """How a word may be made from another."""
    for dual in lexicon.duals.get(word, ()):
        return _Change(dual, "dualOf", f"“{word}” is dual to “{dual}”")
    if word in lexicon.unprefixed or not (prefixed := _prefixed(lexicon).fullmatch(word)):
        return None
    prefix, base = prefixed.groups()
    if prefix == "co":
        return _Change(base, "dualOf", "“co-” dualises it")
    if effect := effect_of(prefix, lexicon.altering_prefixes):
        return _Change(base, "variantOf", f"“{prefix}-” {effect} it")
    nouns = lexicon.narrowing_prefixes[prefix]
    return _Change(base, "broader", f"“{prefix}-” narrows it") if not nouns or base in nouns else None


@lru_cache(maxsize=1)
def _prefixed(lexicon: Lexicon) -> re.Pattern[str]:
    prefixes = sorted({"co", *lexicon.narrowing_prefixes}.union(*lexicon.altering_prefixes.values()))
    return re.compile(f"({'|'.join(map(re.escape, prefixes))})([a-z]{{3,}})")


def are_contrasted(key: str, other: str, lexicon: Lexicon) -> bool:
    """Whether two names are duals or opposites, which a text may well set side by side with "or"."""
    own, others = set(key.split()) - set(other.split()), set(other.split()) - set(key.split())
    return any(
        b in ("non" + a, "in" + a, "un" + a, "op" + a, "contra" + a.removeprefix("co"))
        or ((change := _change(b, lexicon)) is not None and change.kind == "dualOf" and change.base == a)
        or b in lexicon.opposites.get(a, _NONE)
        for pair in product(own, others)
        for a, b in (pair, pair[::-1])
    )
