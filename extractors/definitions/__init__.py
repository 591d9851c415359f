"""Find the terms that a text defines, and the words that define them.

The text's shape and markup give `proposals`, by their `phrasings`. Each is weighed (`force`, `judging`) and made
into a term (`naming`), and its sentence is widened to what a reader needs (`extent`).
Named `theorems` get their statements.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping

from extractors.definitions.extent import extent, is_aside
from extractors.definitions.judging import Verdict, judge
from extractors.definitions.proposals import proposals_of
from extractors.definitions.setting import setting_of
from extractors.definitions.theorems import named_theorems, titled_blocks
from extractors.grammar.passage import Passage, passage_of
from extractors.text import Definition, Text, Tokens

__all__ = ["definitions_in", "find_definitions", "is_aside"]

# An author who emphasises more phrases than this, and most of them to no defining end, is not taken on emphasis alone.
_FEW_STRESSES = 3
# What follows this is a theorem, however like a definition it is worded.
_PROVABLE = re.compile(
    r"(?:One|We) (?:can|may) (?:\w+ly )?(?:prove|show|check)|It (?:can be|is easy to) (?:prove|show)"
)


def find_definitions(text: Text, tokens: Tokens) -> list[Definition]:
    """The definitions in a text that are good enough to show, in order: at most one for a term in a sentence."""
    return definitions_in(passage_of(text, tokens))


def definitions_in(passage: Passage) -> list[Definition]:
    verdicts = sorted(_verdicts(passage), key=lambda found: found[1].confidence)
    defining = {number: verdict.confidence for number, verdict in verdicts}
    phrased = {number: verdict.phrased for number, verdict in verdicts}
    ranges = {number: extent(passage, number, defining, phrased=phrased[number]) for number in defining}
    leads = {each.proposal.lead: each.name.key for _, each in verdicts if not each.proposal.is_synonym}
    best = {
        (number, definition.key): definition
        for number, verdict in verdicts
        if verdict.proposal.emphasised or not _PROVABLE.match(passage.content, ranges[number][0])
        for definition in _definitions(passage, verdict, ranges[number], leads)
    }
    found = [*best.values(), *named_theorems(passage)]
    found += titled_blocks(passage, found)
    return sorted(found, key=lambda definition: (definition.at, definition.key))


def _definitions(
    passage: Passage, verdict: Verdict, characters: tuple[int, int], leads: Mapping[range, str]
) -> Iterator[Definition]:
    """`leads` has the key of the first name that each phrasing gives."""
    name, proposal, starts = verdict.name, verdict.proposal, passage.tokens.starts
    words = range(*(bisect_left(starts, at) for at in characters))
    setting = setting_of(passage, name.words, proposal.about, words)
    lead = leads.get(proposal.lead, "") if proposal.is_synonym else ""
    for key, form, _, genus, adjective, _ in filter(None, (name, name.fuller)):
        found = Definition(key, form, *characters, starts[name.words.start], verdict.evidence, verdict.confidence)
        yield found._replace(
            genus=genus, adjective=adjective, setting=setting, lead=lead if key == name.key != lead else ""
        )


def _verdicts(passage: Passage) -> list[tuple[int, Verdict]]:
    """The proposals that hold, each with its sentence's number."""
    verdicts = []
    stresses = introductions = 0
    for number, sentence in enumerate(passage.tokens.sentences):
        for proposal in proposals_of(passage, sentence):
            if verdict := judge(passage, sentence, proposal):
                verdicts.append((number, verdict))
            introductions += proposal.emphasised and verdict is not None
            stresses += proposal.emphasised and verdict is None
    # Where the author emphasises what is defined, an unmarked "an X is a Y such that" is a theorem or a remark.
    distrusted = {"emphasis": stresses > max(introductions, _FEW_STRESSES), "phrasing": introductions > 0, None: False}
    return [(number, verdict) for number, verdict in verdicts if not distrusted[verdict.lone_sign]]
