"""Terms that a draft uses as if it had defined them.

Termhood passes over a rare phrase of plain words, and a coined term is just that. So this looks at all its candidates,
for a word that nothing explains (`vocabulary`) and that is used as a condition on mathematical objects.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from extractors.identity import choose_label, term_key
from extractors.termhood import cues as cue
from kg.drafts.draft import Draft, Spot, Use
from kg.drafts.faults import Fault
from kg.drafts.standard import Standard
from kg.drafts.terms import Terms
from kg.drafts.vocabulary import CHANGING_ADVERBS, Vocabulary
from kg.model.display import counted

FEWEST_USES = 3
_REACH = 80  # characters before a use that the patterns below see

_MODIFIER = re.compile(rf"(?i)(?:(?:{'|'.join(sorted(CHANGING_ADVERBS))}) )?\S*")
_AN_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Ee]very|[Ee]ach) $")
_AFTER_AN_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Ee]very|[Ee]ach) ([a-z-]{3,}) $")
# Before a use, from the weakest sign to the strongest: it names a class, is a condition, is a hypothesis.
_A_CLASS = re.compile(r"(?i)\b(?:an?|every|each|any|all|no|some|two|is|are|be) (?:(?!the |its )\w+ )?$|\$ $")
_A_CONDITION = re.compile(
    r"(?i)(?:\bbe(?: an?)?|\$ (?:is|are)(?: not)?(?: an?)?|\b(?:every|each|any|all|no|any two)) $"
)
_OF_AN_OBJECT = re.compile(r"(?i)(?:\$|\b(?:every|each|any|an?)(?: \S+){1,3}) (?:is|are|be)(?: \w+)? $")
_A_HYPOTHESIS = re.compile(r"(?i)(?:\$ be|\b(?:suppose|assume|if)(?: that)? \$[^$]*\$ is)(?: an?)? $")
# Around a name: the text explains it after all, or says where to look it up.
_EXPLAINED_BEFORE = re.compile(
    r"(?i)(?:\b(?:call(?:ed|s)?|we say|said to|known as|termed|named|refer(?:red)? to)\b(?:(?! if | when)[^.;]){0,50}"
    r"|\b(?:defin(?:e|es|ing)|^by) (?:an? |the )?|[‘“\"`]|(?:i\.e\.|that is),? (?:an? )?)$"
)
_EXPLAINED_AFTER = re.compile(
    r"\s*(?:\$[^$]*\$ ?)?(?:,? ?\(?(?:i\.e\.|that is,|namely|meaning|in the sense|as defined|as in|see "
    r"|cf\.|defined (?:in|by|as))"
    r"|(?:of |from )?\[|means? |(?:is|are|was|were) (?:defined|introduced) (?:in|by|as|to)|\(\$[^$]*\$ if)"
)


class _Coinage(NamedTuple):
    """`uses` are of a word before its nouns, or of a noun on its own; `said` are those after "is"."""

    uses: list[Use]
    said: list[Spot]

    @property
    def spots(self) -> list[Spot]:
        """In order, one for each place."""
        return sorted({spot[:2]: spot for spot in (*self.said, *(use.spot for use in self.uses))}.values())


def undefined_terms(draft: Draft, terms: Terms, standard: Standard) -> Iterator[Fault]:
    vocabulary = Vocabulary(draft, terms, standard)
    reported: set[tuple[int, int]] = set()
    for coinage in [*_modifiers(draft, vocabulary), *_nouns(draft, vocabulary)]:
        spots = [spot for spot in coinage.spots if not draft.sentences[spot.sentence].is_heading]
        letters = {(spot.sentence, at) for spot in spots for at in range(spot.start, spot.end)}
        if len(spots) >= FEWEST_USES and reported.isdisjoint(letters) and not _is_explained(draft, terms, spots):
            reported |= letters
            label = _label(coinage.uses) or draft.written(spots[0])
            message = f"“{label}” is used {counted(len(spots), 'time')}, and never defined"
            yield Fault(spots[0], "undefined", label, message)


def _modifiers(draft: Draft, vocabulary: Vocabulary) -> Iterator[_Coinage]:
    """ "Snug" in "a snug functor" and in "$F$ is snug"."""
    phrases: defaultdict[str, set[str]] = defaultdict(set)
    for word, noun in _modified(draft):
        if word and vocabulary.is_an_object(noun):
            phrases[word].add(f"{word} {noun}")
    for word in sorted(phrases.keys() | draft.predicates.keys()):
        if len(draft.holding(word)) < FEWEST_USES - 1 or vocabulary.explains_modifier(word):
            continue
        keys = sorted(phrases.get(word, ()))
        # Where one of its phrases is standard, "is tame" and "tame subgroup" are taken in that sense.
        if not any(vocabulary.knows_phrase(word, key) for key in keys):
            uses = sorted({use.spot[:2]: use for key in keys for use in _uses(draft, key)}.values())
            coinage = _Coinage(uses, draft.predicates.get(word, []))
            if _is_a_condition(draft, vocabulary, word, coinage):
                yield coinage


def _modified(draft: Draft) -> Iterator[tuple[str, str]]:
    """The keys of each noun phrase's first word and of its rest."""
    for key, uses in draft.uses.items():
        own = [use for use in uses if not use.cues & (cue.ADJECTIVE | cue.OF_PHRASE | cue.LOOSE_FORMULA)]
        word = term_key(first[0]) if own and (first := _MODIFIER.match(own[0].form)) else ""
        is_half = (
            own and own[0].cues & cue.ADVERB_FIRST and " " not in word and key.count(" ") > 1
        )  # of "jointly independent"
        if key.startswith(f"{word} ") and not is_half:
            yield word, key.removeprefix(f"{word} ")
        # A tagger takes a new word for anything, but between an article and a noun it is a modifier.
        for use in own if " " not in key else ():
            if lost := _before(draft, use.spot, _AFTER_AN_ARTICLE):
                yield term_key(lost[1]), key


def _uses(draft: Draft, key: str) -> Iterator[Use]:
    """Wherever the words stand together, whatever the tagger made of them."""
    tagged = {use.spot: use for use in draft.uses.get(key, ())}
    for spot in sorted({*draft.spots(key, len(draft.sentences)), *tagged}):
        form = draft.written(spot)
        yield tagged.get(spot) or Use(spot, form, cue.PLURAL * form.endswith("s"))


def _is_a_condition(draft: Draft, vocabulary: Vocabulary, word: str, coinage: _Coinage) -> bool:
    """The more ordinary a word is, the more it takes to show that it stands for a condition."""
    uses, said = coinage
    classes = [use.spot for use in uses if _names_a_class(draft, use)]
    # "The bound is tight" is plain English, and "$F$ is tight" is not.
    said = [spot for spot in said if not vocabulary.is_a_word(word) or _follows(draft, spot, _OF_AN_OBJECT)]
    stated = [spot for spot in (*classes, *said) if _is_stated(draft, spot)]
    conditions = stated or [spot for spot in (*classes, *said) if _follows(draft, spot, _A_CONDITION)]
    is_a_name = any(use.form[0].isupper() and use.spot.start for use in uses)
    is_a_noun = not said and vocabulary.is_a_noun(word) and any(use.cues & cue.NOUN_FIRST for use in uses)
    is_of_objects = vocabulary.is_a_basic_object(term_key(_label(uses)).rpartition(" ")[2]) and not is_a_noun
    is_a_kind = is_of_objects and len(classes) + len(said) >= FEWEST_USES
    if word.partition(" ")[0] in CHANGING_ADVERBS:
        return True
    if not vocabulary.is_foreign(word):
        is_telling = bool(uses) and is_of_objects and not is_a_name
        if vocabulary.is_familiar(word):
            return is_telling and vocabulary.is_overloaded(word) and len(stated) > 1
        return is_telling and bool(stated if vocabulary.is_descriptive(word) else conditions or is_a_kind)
    if not uses:
        is_an_acronym = any(draft.written(spot).isupper() for spot in said)
        return (
            not is_an_acronym
            and not vocabulary.is_descriptive(word)
            and bool(stated if vocabulary.is_a_word(word) else conditions)
        )
    if is_a_name:
        return not vocabulary.is_a_word(word) and bool(conditions) and not uses[0].cues & cue.ACRONYM
    if not vocabulary.is_a_word(word) and not vocabulary.is_descriptive(word):
        return bool(classes or said)
    if vocabulary.is_a_word(word) and vocabulary.is_descriptive(word) and not is_of_objects:
        return bool(stated)
    return bool(conditions) or is_a_kind


def _nouns(draft: Draft, vocabulary: Vocabulary) -> Iterator[_Coinage]:
    """ "Let $G$ be a gadget"."""
    for key, uses in draft.uses.items():
        if len(uses) >= FEWEST_USES and key.isalpha() and not vocabulary.explains_noun(key):
            own = [use for use in uses if not use.cues & (cue.ACRONYM | cue.NAMED)]
            own = [use for use in own if not use.cues & cue.ADJECTIVE or _follows(draft, use.spot, _AN_ARTICLE)]
            classes = [use for use in own if _names_a_class(draft, use) and not use.cues & cue.BEFORE_NOUN]
            holds = any(_is_stated(draft, use.spot) for use in classes)
            if not holds and not vocabulary.is_a_word(key):
                is_declared = any(
                    use.cues & cue.BEFORE_FORMULA or _follows(draft, use.spot, _A_CONDITION) for use in classes
                )
                holds = is_declared or (len(classes) >= FEWEST_USES and not vocabulary.is_a_compound(key))
            if holds:
                yield _Coinage(own, [])


def _names_a_class(draft: Draft, use: Use) -> bool:
    """ "A snug functor" and "snug functors", but not "the snug functor"."""
    return bool(use.cues & cue.PLURAL and not use.cues & cue.AFTER_THE) or _follows(draft, use.spot, _A_CLASS)


def _is_stated(draft: Draft, spot: Spot) -> bool:
    """Whether a use is in a statement, where every word must have its meaning."""
    block = draft.sentences[spot.sentence].block
    is_in_block = block is not None and block.kind in ("theorem", "conjecture", "definition")
    return is_in_block or _follows(draft, spot, _A_HYPOTHESIS)


def _is_explained(draft: Draft, terms: Terms, spots: list[Spot]) -> bool:
    """Whether the text does explain it, in words that were not taken for a definition."""
    return any(
        _EXPLAINED_AFTER.match(draft.sentences[spot.sentence].text, spot.end)
        or (_follows(draft, spot, _EXPLAINED_BEFORE) and not terms.is_a_preview(spot))
        for spot in spots
    )


def _follows(draft: Draft, spot: Spot, words: re.Pattern[str]) -> bool:
    return _before(draft, spot, words) is not None


def _before(draft: Draft, spot: Spot, words: re.Pattern[str]) -> re.Match[str] | None:
    return words.search(draft.sentences[spot.sentence].text, max(spot.start - _REACH, 0), spot.start)


def _label(uses: list[Use]) -> str:
    """Of the commonest phrase."""
    keys = Counter(term_key(use.form) for use in uses).most_common(1)
    return choose_label(Counter(use.form for use in uses if term_key(use.form) == keys[0][0])) if keys else ""
