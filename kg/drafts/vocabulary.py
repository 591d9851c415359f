"""What a reader of the draft can be taken to understand by a word: from the draft, from mathematics, or from English.

The counts and grades are those of termhood's background. The lists are of kinds of word, and model-written.
"""

import re

from extractors.grounding.names import FUNCTION_WORDS, everyday_senses
from extractors.language.discourse import BLAND_MODIFIERS, POINTERS, SHELL_NOUNS, VIEWPOINTS, keys_of
from extractors.termhood import cues as cue
from extractors.termhood.background import PHRASE_COLUMNS, WORD_COLUMNS, is_common_word, load_background, stems
from kg.drafts.draft import Draft
from kg.drafts.standard import Standard
from kg.drafts.terms import Terms

# Logarithms of a word's count in the background's mathematics. Under the first it is foreign there, and from the
# second every mathematician knows it.
FOREIGN, FAMILIAR = 2.5, 5.2
# The logarithm of the number of its documents from which a phrase is in common use.
WIDESPREAD = 2.0
# The grade from which a noun names a kind of mathematical object.
TECHNICAL = 0.7

# Each of these makes a new condition of an old one.
CHANGING_ADVERBS = keys_of("weakly strongly strictly locally almost virtually essentially properly stably")
# Authors give these a new meaning for each new noun, as they do the lexicon's `relative` ones.
_OVERLOADED = keys_of(
    "admissible elementary essential exact good mild nice normal regular rich rigid separated smooth special"
)
# Their ordinary meaning is all that these mean: colours, places, counts, sizes and times.
_PLAIN = keys_of("""
    black white gray red orange yellow green blue purple pink brown dashed shaded colored
    top bottom upper lower inner outer leftmost rightmost topmost middle adjacent neighboring opposite outgoing incoming
    internal external horizontal vertical nearby intermediate constituent ambient
    single sole whole entire overall individual fourth fifth sixth nth ith jth kth distinct separate
    constant linear quadratic cubic quartic unary binary ternary nullary nonzero nonempty nonnegative infinite
    countable uncountable increasing decreasing ascending descending
    initial final eventual earliest successive consecutive tiny huge actual true false random favorite toy sample
""").union(FUNCTION_WORDS, POINTERS, BLAND_MODIFIERS, VIEWPOINTS) - _OVERLOADED  # fmt: skip
# A condition on one of a kin is understood of the others: an injective function, an injective homomorphism.
_KINS = (
    keys_of("map function mapping morphism homomorphism transformation operator"),
    keys_of("set subset family collection class"),
    keys_of("space subspace manifold"),
    keys_of("matrix operator"),
    keys_of("order ordering relation poset"),
    keys_of("variable distribution measure"),
)
# These say what a thing has to do with, or what was done to it: "economic", "emanating", "updated".
_DESCRIPTIVE = re.compile(r"(?:ic|al|ary|ing|est|ed|ible|wise|like)$")
_INFLECTION = re.compile(r"(?<=...)(?:ing|ed|er|est)$")
# With one of these a word means what its rest means, negated, dualised or as a part.
_REGULAR_PREFIX = re.compile(r"^(?:non|un|in|ir|im|co|sub|op)(?=[a-z]{3})")
_ABSTRACT = re.compile(r"(?:ity|ness|ing|tion|ment|ance|ence|cy)$")


class Vocabulary:
    """Words and phrases are given as keys."""

    def __init__(self, draft: Draft, terms: Terms, standard: Standard) -> None:
        self._draft, self._terms, self._standard, self._background = draft, terms, standard, load_background()
        self._own = {word for name in (*terms.introduced, *standard.given) for word in name.split()}

    def explains_modifier(self, modifier: str) -> bool:
        """Whether it needs no definition, whatever it is said of."""
        first, *rest = words = modifier.split()
        if first in CHANGING_ADVERBS and rest:
            is_of_own_term = " ".join(rest) in self._terms.modifiers and modifier not in self._terms.modifiers
            is_of_own_term &= not self._standard.has_name(" ".join(rest))
            return not is_of_own_term or modifier in self._terms.introduced or self._is_known(modifier)
        if (
            not all(word.isalpha() and len(word) > 2 for word in words)
            or first in FUNCTION_WORDS
            or (first.endswith("ly") and (rest or not self.is_foreign(first)))
        ):
            return True
        return (
            self._is_inflected(words[-1])
            or modifier in _PLAIN
            or all(word in _PLAIN or self._is_own(word) for word in words)
        )

    def explains_noun(self, noun: str) -> bool:
        is_standard = noun in self._standard.words or not self.is_foreign(noun)
        return is_standard or self._is_own(noun) or _ABSTRACT.search(noun) is not None

    def knows_phrase(self, modifier: str, key: str) -> bool:
        """Whether a phrase is in common use, or its modifier with a noun like its own."""
        head = key.rpartition(" ")[2]
        nouns = {head, *stems(head)}
        nouns = nouns.union(*(kin for kin in _KINS if not kin.isdisjoint(nouns)))
        return self._is_known(key) or any(self._is_known(f"{modifier} {noun}") for noun in nouns)

    def is_an_object(self, key: str) -> bool:
        head = key.rpartition(" ")[2]
        grade = max(self._grade(head, "technical"), self._grade(head, "substance"))
        is_technical = (grade >= TECHNICAL and not self.is_foreign(head)) or key in self._standard
        return key in self._terms.introduced or (is_technical and head not in SHELL_NOUNS)

    def is_a_basic_object(self, noun: str) -> bool:
        """A "state" and a "bound" are as often what they are in English."""
        return not everyday_senses(noun) or self._grade(noun, "substance") >= TECHNICAL

    def is_a_word(self, word: str) -> bool:
        """Whether English or mathematics has it at all."""
        parts, known = word.split(), self._background.word_rows
        return all(
            part in known or part in self._standard.words or everyday_senses(part) or is_common_word(part) is not None
            for part in parts
        )

    def is_a_compound(self, word: str) -> bool:
        """Whether it is two English words: "roundtrip"."""
        halves = ((word[:at], word[at:]) for at in range(3, len(word) - 2))
        return any(all(self._background.are_english(pair)) for pair in halves)

    def is_a_noun(self, word: str) -> bool:
        """Whether mathematics or the draft has it as one. A tagger takes any rare word before a noun for another."""
        uses = self._draft.uses.get(word, ())
        return not self.is_foreign(word) or any(not use.cues & (cue.BEFORE_NOUN | cue.ADJECTIVE) for use in uses)

    def is_foreign(self, word: str) -> bool:
        return min(self._grade(part, "mathematics") for part in word.split()) < FOREIGN

    def is_familiar(self, word: str) -> bool:
        return min(self._grade(part, "mathematics") for part in word.split()) >= FAMILIAR

    def is_overloaded(self, word: str) -> bool:
        return word in _OVERLOADED or word in self._draft.study.guidance.lexicon.relative

    def is_descriptive(self, word: str) -> bool:
        return _DESCRIPTIVE.search(word) is not None

    def _is_inflected(self, word: str) -> bool:
        """Whether it is a form of a word that the draft has: "updated", "larger"."""
        root = _INFLECTION.sub("", word)
        return root != word and any(
            form in self._draft.by_word for form in (root, f"{root}e", f"{root}ing") if form != word
        )

    def _is_own(self, word: str) -> bool:
        rest = _REGULAR_PREFIX.sub("", word)
        return word in self._own or rest in self._own or (rest != word and not self.is_foreign(rest))

    def _is_known(self, key: str) -> bool:
        """A phrase that a few papers have, and define, is each one's own coinage."""
        counts = dict(zip(PHRASE_COLUMNS, self._background.phrases([key])[0].tolist(), strict=True))
        return (
            self._standard.has_name(key)
            or counts["documents"] >= WIDESPREAD
            or bool(counts["documents"] and not counts["defined"])
        )

    def _grade(self, word: str, column: str) -> float:
        return float(self._background.word_table[self._background.word_rows.get(word, 0), WORD_COLUMNS.index(column)])
