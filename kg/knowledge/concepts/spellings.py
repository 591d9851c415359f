"""Names that differ only in how they are written."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from extractors.grounding.rewording import rewordings
from kg.knowledge.inventory import Name
from kg.model.lexicon import Lexicon

# The ways in which a name from another alphabet, or with an umlaut, comes into English.
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("t?sch|t?ch|kh", "h"), ("t[sz]|cz", "c"), ("(?<=[oe])(?:ff|w)$|w", "v"), ("(?:ij|ii|yi|iy|[yj])", "i"),
        ("(?<=[aou])e", ""), ("h", "c"),
    )
]  # fmt: skip
_EPONYM = re.compile(r"(?<![\w$\\{])[A-ZÀ-Ž][\w'’]{3,}")


def respellings(
    names: Sequence[Name], row_of: Mapping[str, int], lexicon: Lexicon, predicates: Container[str]
) -> Iterator[tuple[int, int, str]]:
    """Pairs of rows, with the reason."""
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for row, name in enumerate(names):
        alike[_closed_up(name)].append(row)
        if (swapped := row_of.get(_swapped(name.key, lexicon, predicates))) is not None:
            yield row, swapped, "the same words in another order"
        for other in rewordings(name.key):
            if other in row_of and not _only_drops_a_word(name.key, other) and not _is_a_part(name.key, other, lexicon):
                yield row, row_of[other], "another wording of the same name"
    for one, *others in alike.values():
        yield from ((one, other, "another spelling") for other in others if _cased_alike(names[one], names[other]))


def _swapped(key: str, lexicon: Lexicon, predicates: Container[str]) -> str:
    """A local Noetherian ring is a Noetherian local ring, but a maximal normal subgroup no normal maximal one."""
    words = key.split()
    if len(words) < 3 or not all(word in predicates and word not in lexicon.relative for word in words[:2]):
        return ""
    return " ".join([words[1], words[0], *words[2:]]) if words[0] < words[1] else ""


def _closed_up(name: Name) -> str:
    """The key without the spaces between its longer words, and with each person's name by its sound."""
    words = name.key.split()
    if not name.label.islower() and len(words) > 1:
        initials = {word[0].lower() for word in _EPONYM.findall(name.label)}
        words = [_by_sound(word) if word[0] in initials and len(word) > 4 else word for word in words]
    return "".join(word if len(word) > 2 and word.isalpha() else f" {word} " for word in words)


def _by_sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


def _cased_alike(one: Name, other: Name) -> bool:
    """FinSet is a category, and no finset."""
    return one.label[1:].islower() == other.label[1:].islower() or " " in one.label.strip()


def _only_drops_a_word(key: str, other: str) -> bool:
    """That needs the corpus's evidence."""
    return (set(other.split()) < set(key.split()) and "of" not in key.split()) or "infinity" in key


def _is_a_part(key: str, other: str, lexicon: Lexicon) -> bool:
    """An open set is an open subset, but a finite set need not be a subset of anything."""
    changed = set(key.split()) ^ set(other.split())
    return changed == {"set", "subset"} and not lexicon.intersective.isdisjoint(key.split())
