"""Candidate mentions: phrases of the right shape, each with what its surroundings say of it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from extractors.protocol import Mention
from extractors.termhood import cues as cue
from extractors.termhood.markup import Markup
from extractors.termhood.phrases import LONGEST, Phrase, phrases_in
from extractors.termhood.roles import read_roles
from extractors.termhood.wording import NAMING_VERBS, NOTION_NOUNS, NOTION_VERBS, POINTERS, STUDY_VERBS
from extractors.text import Analysis, Tokens

# A participle after a noun opens a clause ("the functor induced by"), unless a noun follows it.
_RUN = re.compile(r"[NSMJVGRF](?:[NSMJVGRFP]*[NSMJVG])?")
_CLAUSE = re.compile(r"(?<=[NS])R*[VG][VGJ]*$|(?<=[NS])R+J+$|(?<=S)J+$|(?<=S)R*[VG]|(?<=[NS])F")
_CONJUNCTS = re.compile(r"(?:R?[JVM]K){0,2}R?[JVM]K?C$")
_BE = frozenset({"is", "are", "be", "was", "were", "being"})
_DEMONSTRATIVES = frozenset({"this", "these", "that", "those", "our", "its", "their", "his", "her"})
_CACHED_CONTEXTS = 1 << 16
# Tokens on each side of "of".
_LONGEST_SIDE = 3


def find_mentions(analysis: Analysis) -> list[Mention]:
    """The mentions of candidates in one text, in no particular order."""
    tokens = analysis.tokens
    roles, words = read_roles(analysis)
    markup = Markup(analysis)
    mentions: list[Mention] = []
    starts, written = tokens.starts, tokens.words
    for number, sentence in enumerate(tokens.sentences):
        # Early sentences say what a text is about.
        weight = 1 / (1 + number)
        opening = cue.OPENING if number < 2 else 0
        for at, phrases in _sentence_phrases(tokens, roles, words, sentence):
            for key, form, first, stop, cues in phrases:
                first += at
                last = at + stop - 1
                cues |= opening
                if first in markup.touched:
                    cues |= markup.cues(first, last, cues)
                mentions.append(Mention(key, form, starts[first], starts[last] + len(written[last]), cues, weight))
    return markup.complete(mentions)


def _sentence_phrases(
    tokens: Tokens, roles: str, words: list[str], sentence: range
) -> Iterator[tuple[int, list[Phrase]]]:
    """Phrases with all their cues, and the token that their places count from."""
    previous: tuple[int, int, list[Phrase]] = (0, -1, [])
    for start, stop in _runs(roles, sentence):
        before = _before(tokens, start, sentence.start)
        after = _after(tokens.words[stop], tokens.tags[stop]) if stop < sentence.stop else cue.BEFORE_STOP
        size = stop - start
        inner = phrases_in(tuple(words[start:stop]), roles[start:stop])
        phrases = [
            Phrase(key, form, first, end, cues | (0 if first else before) | (after if end == size else 0))
            for key, form, first, end, cues in inner
        ]
        yield start, phrases
        whole = [phrase for phrase in phrases if phrase.cues & cue.WHOLE and not phrase.cues & cue.ADJECTIVE]
        if whole and start > sentence.start:
            if previous[1] >= 0 and roles[previous[1] : start] in ("O", "OA") and size <= _LONGEST_SIDE:
                yield previous[0], _of_phrases(words, previous, start, whole)
            elif roles[start - 1] == "C" and size > 1:
                yield 0, _conjuncts(roles, words, range(sentence.start, start), stop)
            elif tokens.keys[start - 1] in NOTION_VERBS and roles[stop - 1] == "S" and size <= 2:
                verb = tokens.keys[start - 1]
                cues = cue.VERB_PHRASE | cue.WHOLE | after
                yield start - 1, [Phrase(f"{verb} {it.key}", f"{verb} {it.form}", 0, size + 1, cues) for it in whole]
        previous = start, stop, phrases


def _runs(roles: str, sentence: range) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(roles, sentence.start, sentence.stop):
        start, stop = run.span()
        while stop - start > 1 and (clause := _CLAUSE.search(roles, start + 1, stop)):
            yield start, clause.start()
            start = clause.end()
        if start < stop:
            yield start, stop


def _of_phrases(words: list[str], left: tuple[int, int, list[Phrase]], at: int, right: list[Phrase]) -> list[Phrase]:
    """ "Category of fractions": each ending of the run on the left, with the whole run on the right."""
    start, stop, heads = left
    link = " ".join(words[stop:at])
    own = cue.OF_PHRASE | (cue.OF_ARTICLE if at - stop > 1 else 0)
    return [
        Phrase(
            f"{head.key} of {tail.key.strip('$')}",
            f"{head.form} {link} {tail.form}",
            head.first,
            at - start + tail.stop,
            own | (head.cues & ~cue.BEFORE_OF) | (tail.cues & _FROM_TAIL),
        )
        for head in heads
        if head.stop == stop - start
        and head.stop - head.first <= _LONGEST_SIDE
        and not head.cues & cue.ADJECTIVE
        and "$" not in head.key
        for tail in right
    ]


_FROM_TAIL = (
    cue.BEFORE_OF | cue.BEFORE_PREPOSITION | cue.BEFORE_FORMULA | cue.BEFORE_BE | cue.BEFORE_STOP | cue.BEFORE_AND
    | cue.BEFORE_ARTICLE | cue.NAMED | cue.SYMBOLIC | cue.LOOSE_FORMULA | cue.ACRONYM | cue.HYPHENATED
)  # fmt: skip


def _conjuncts(roles: str, words: list[str], lead: range, stop: int) -> list[Phrase]:
    """The "left adjoint" in "left and right adjoints". `lead` is the sentence up to the last modifier."""
    listed = _CONJUNCTS.search(roles, max(lead.start, lead.stop - 2 * LONGEST), lead.stop)
    shared = lead.stop + (2 if roles[lead.stop] == "R" else 1)
    if not listed or roles[shared - 1] not in "JVM" or not 0 < stop - shared < LONGEST:
        return []
    found = []
    for modifier in re.finditer("R?[JVM]", listed[0]):
        first, end = listed.start() + modifier.start(), listed.start() + modifier.end()
        if (roles[end - 1] == "M") == (roles[shared - 1] == "M"):
            phrases = phrases_in((*words[first:end], *words[shared:stop]), modifier[0] + roles[shared:stop])
            found += (
                Phrase(key, form, first, stop, cues | cue.CONJUNCT)
                for key, form, _, _, cues in phrases
                if cues & cue.WHOLE
            )
    return found


def _before(tokens: Tokens, at: int, opening: int) -> int:
    if at - opening < 2:
        return _lead_in("", "", tokens.words[at - 1], tokens.keys[at - 1], tokens.tags[at - 1]) if at > opening else 0
    keys = tokens.keys
    # An article or a quotation mark hides the words that matter: "the notion of a monad".
    skip = at - 1 if keys[at - 1] or at - opening < 3 else at - 2
    earlier = keys[skip - 1] if keys[skip] == "of" else ""
    return _lead_in(earlier, keys[skip], tokens.words[at - 1], keys[at - 1], tokens.tags[at - 1])


@lru_cache(maxsize=_CACHED_CONTEXTS)
def _lead_in(earlier: str, governor: str, word: str, key: str, tag: str) -> int:
    word = word.lower()
    facts = {
        cue.AFTER_A: word in ("a", "an", "any", "every", "each"),
        cue.AFTER_THE: word == "the",
        cue.AFTER_POINTER: key in POINTERS or word in _DEMONSTRATIVES,
        cue.AFTER_OF: governor == "of",
        cue.AFTER_PREPOSITION: tag == "IN" and word != "of",
        cue.AFTER_NOTION_OF: earlier in NOTION_NOUNS,
        cue.AFTER_NAMING: governor in NAMING_VERBS,
        cue.AFTER_STUDY: governor in STUDY_VERBS,
        cue.AFTER_BE: governor in _BE,
        cue.AFTER_AND: word in ("and", "or", ","),
        cue.AFTER_QUOTE: word in ("``", "`", '"', "“", "‘", "'"),
    }
    return sum(bit for bit, holds in facts.items() if holds)


def _after(word: str, tag: str) -> int:
    if word[0] in "$\\" or (len(word) == 1 and word.isupper()):
        return cue.BEFORE_FORMULA
    return _AFTER_WORDS.get(word) or _AFTER_TAGS.get(tag, 0)


_AFTER_WORDS = {"of": cue.BEFORE_OF, **dict.fromkeys(_BE, cue.BEFORE_BE)}
_AFTER_TAGS = {
    "IN": cue.BEFORE_PREPOSITION, "TO": cue.BEFORE_PREPOSITION, "CC": cue.BEFORE_AND, "DT": cue.BEFORE_ARTICLE,
    **dict.fromkeys((".", ",", ":", "-RRB-", "''"), cue.BEFORE_STOP),
}  # fmt: skip
