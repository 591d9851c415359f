"""Candidate mentions: phrases of the right shape, each with what its surroundings say of it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from extractors.language.discourse import NOTION_VERBS
from extractors.protocol import Mention
from extractors.termhood import cues as cue
from extractors.termhood.context import cues_before, cues_of_next
from extractors.termhood.markup import with_markup
from extractors.termhood.phrases import LONGEST, phrases_in
from extractors.termhood.roles import read_roles
from extractors.text import Analysis, Tokens

_RUN = re.compile(r"[NSMJVGRF](?:[NSMJVGRFP]{0,30}[NSMJVG])?")
# After a noun, a participle opens a clause unless a noun follows ("the functor induced by"); a formula names the noun.
_CLAUSE = re.compile(r"(?<=[NS])(?:R*[VG][VGJ]*$|R+J+$|F)|(?<=S)(?:J+$|R*[VG])")
_MODIFIER = re.compile("R?[JVM]")
_CONJUNCTS = re.compile(r"(?:R?[JVM]K){0,2}R?[JVM]K?C$")
# Tokens on each side of "of", and after a verb.
_LONGEST_SIDE = 3
_OPENING_SENTENCES = 2
_FROM_COMPLEMENT = (
    cue.BEFORE_OF | cue.BEFORE_PREPOSITION | cue.BEFORE_FORMULA | cue.BEFORE_BE | cue.BEFORE_STOP | cue.BEFORE_AND
    | cue.BEFORE_ARTICLE | cue.NAMED | cue.SYMBOLIC | cue.LOOSE_FORMULA | cue.ACRONYM | cue.HYPHENATED
)  # fmt: skip

# A text has about as many mentions as half its words, and this takes a third of the constructor's time.
_mention = partial(tuple.__new__, Mention)


def find_mentions(analysis: Analysis) -> list[Mention]:
    """The mentions of candidates in one text."""
    tokens = analysis.tokens
    roles, words = read_roles(analysis)
    starts = tokens.starts
    ends = [start + len(word) for start, word in zip(starts, tokens.words, strict=True)]
    mentions: list[Mention] = []
    for number, sentence in enumerate(tokens.sentences):
        # Early sentences say what a text is about.
        weight = 1 / (1 + number)
        opening = cue.OPENING if number < _OPENING_SENTENCES else 0
        previous: list[Mention] = []
        previous_stop = -1
        for start, stop in _runs(roles, sentence):
            before = cues_before(tokens, start) | opening if start > sentence.start else opening
            after = cues_of_next(tokens.words[stop], tokens.tags[stop]) if stop < sentence.stop else cue.BEFORE_STOP
            end = stop - start - 1
            found = [
                _mention((
                    key, form, starts[start + first], ends[start + last],
                    cues | (opening if first else before) | (after if last == end else 0), weight,
                ))
                for key, form, first, last, cues in phrases_in(tuple(words[start:stop]), roles[start:stop])
            ]  # fmt: skip
            mentions += found
            if start - previous_stop <= 2 and roles[previous_stop:start] in ("O", "OA") and end < _LONGEST_SIDE:
                mentions += _of_phrases(previous, ends[previous_stop - 1], words[previous_stop:start], found)
            elif start > sentence.start and roles[start - 1] == "C" and end:
                for key, form, first, cues in _conjuncts(roles, words, range(sentence.start, start), stop):
                    mentions.append(Mention(key, form, starts[first], ends[stop - 1], cues | opening | after, weight))
            elif start > sentence.start and tokens.keys[start - 1] in NOTION_VERBS and end < _LONGEST_SIDE:
                mentions += _verb_phrases(tokens, start - 1, found)
            previous, previous_stop = found, stop
    return with_markup(mentions, analysis)


def _runs(roles: str, sentence: range) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(roles, sentence.start, sentence.stop):
        start, stop = run.span()
        while stop - start > 1 and (clause := _CLAUSE.search(roles, start + 1, stop)):
            yield start, clause.start()
            start = clause.end()
        if start < stop:
            yield start, stop


def _whole_nouns(run: Sequence[Mention]) -> list[Mention]:
    return [each for each in run if each.cues & (cue.WHOLE | cue.ADJECTIVE) == cue.WHOLE]


def _of_phrases(left: Sequence[Mention], left_end: int, link: list[str], right: Sequence[Mention]) -> list[Mention]:
    """Such as "category of fractions": each ending of the run on the left, with the whole run on the right."""
    own = cue.OF_PHRASE | (cue.OF_ARTICLE if len(link) > 1 else 0)
    of = " ".join(link).lower()
    return [
        Mention(
            f"{head.key} of {complement.key.strip('$')}",
            f"{head.form} {of} {complement.form}",
            head.start,
            complement.end,
            own | (head.cues & ~cue.BEFORE_OF) | (complement.cues & _FROM_COMPLEMENT),
            head.weight,
        )
        for complement in _whole_nouns(right)
        for head in left
        if head.end == left_end and not head.cues & cue.ADJECTIVE and head.form.count(" ") < _LONGEST_SIDE
        and "$" not in head.key
    ]  # fmt: skip


def _verb_phrases(tokens: Tokens, at: int, objects: Sequence[Mention]) -> list[Mention]:
    """Such as "preserve limits"."""
    verb = tokens.keys[at]
    return [
        Mention(f"{verb} {key}", f"{verb} {form}", tokens.starts[at], end, cues | cue.VERB_PHRASE, weight)
        for key, form, _, end, cues, weight in _whole_nouns(objects)
        if cues & cue.PLURAL and tokens.tags[at].startswith("VB")
    ]


def _conjuncts(roles: str, words: list[str], lead: range, stop: int) -> Iterator[tuple[str, str, int, int]]:
    """The "left adjoint" in "left and right adjoints": its key, form, first token and cues.

    `lead` is the sentence up to the last modifier, and `stop` the end of that modifier's run.
    """
    listed = _CONJUNCTS.search(roles, max(lead.start, lead.stop - 2 * LONGEST), lead.stop)
    last = _MODIFIER.match(roles, lead.stop)
    if not listed or not last or not 0 < stop - last.end() < LONGEST:
        return
    for modifier in _MODIFIER.finditer(roles, *listed.span()):
        # "Lawvere and enriched categories" lists no two modifiers.
        if modifier[0].endswith("M") == last[0].endswith("M"):
            run = (*words[modifier.start() : modifier.end()], *words[last.end() : stop])
            for key, form, _, _, cues in phrases_in(run, modifier[0] + roles[last.end() : stop]):
                if cues & cue.WHOLE:
                    yield key, form, modifier.start(), cues | cue.CONJUNCT
