"""Whether a proposal is a definition, and how sure that is."""

import re
from itertools import compress
from typing import Literal, NamedTuple

from extractors.definitions.describing import describes, is_a_title, manner, only_announces, points_at_nothing
from extractors.definitions.force import force_of_unmarked, introduces, states_a_fact
from extractors.definitions.naming import OF_EVERY_THEORY, Definiendum, definiendum_of
from extractors.definitions.phrasings import Force, Proposal
from extractors.grammar.passage import Passage, Stretch, stretch_at, stretches_from
from extractors.grammar.shapes import CODE, pattern
from extractors.identity import term_key


class Verdict(NamedTuple):
    """`lone_sign` is the verdict's one ground, if that is emphasis or a phrasing that theorems use too."""

    name: Definiendum
    confidence: float
    evidence: str
    phrased: bool
    lone_sign: Literal["emphasis", "phrasing"] | None
    proposal: Proposal


# Confidence by (in a definition block, emphasised) and the phrasing's force. The steps are coarse on purpose: among
# equals the first definition wins, and a book defines a thing in general before it does so for a special case.
_CONFIDENCE = {
    (True, True): (0.75, 0.9, 0.9, 0.9),
    (True, False): (0.0, 0.7, 0.8, 0.8),
    (False, True): (0.7, 0.75, 0.8, 0.8),
    (False, False): (0.0, 0.6, 0.65, 0.7),
}
_OF_TITLE = 0.09  # less than the step from prose to a definition block
_INDEXED = 0.02  # settles a tie
_SPECIAL_CASE = -0.2  # below any general definition that has markup
_ON_THE_WAY = -0.06  # in an exercise or a proof: below the same words in the main text
_WORTH_SHOWING = 0.54  # a special case is shown only if it has markup
_INDEX_REACH = 12  # tokens between an index entry and its words
_OPENING_SENTENCES = 4  # the title, some "Let…", and the sentence about the title

# The nouns that declare symbols.
_SORTS = OF_EVERY_THEORY | {
    "algebra", "category", "class", "collection", "complex", "diagram", "family", "function", "functor", "group",
    "module", "natural transformation", "number", "operation", "relation", "ring", "sequence", "set", "sheaf", "space",
}  # fmt: skip
# What opens a picture or a special case, however like a definition the rest is worded.
_ILLUSTRATES = re.compile(
    r"(?:(?:More |Very )?(?:[Ii]ntuitive|[Ii]nformal|[Ll]oose|[Mm]oral|[Hh]euristical|[Pp]oetical|[Pp]ictorial)ly"
    r"(?: speaking)?|For (?:example|instance)|In particular|In \$\\mathbf[^$]*\$),"
)
_MADE = pattern("DEFINE A WORD+ FORMULA")
_IN_GENERAL = pattern("[IF OR STOP COMMA IS]")


def judge(passage: Passage, sentence: range, proposal: Proposal) -> Verdict | None:
    """None unless the proposal is a definition good enough to show."""
    at = proposal.term.start
    block = stretch_at(passage.definitions, at)
    entries = stretches_from(passage.index, at - _INDEX_REACH, proposal.term.stop + _INDEX_REACH)
    opening = bool(block and block.name) or bool(passage.titles and passage.sentence_at(at) <= _OPENING_SENTENCES)
    # Most proposals fail at best, before the cost of naming them.
    if not (force := _force(passage, sentence, proposal, block, opening or bool(entries))) and not proposal.emphasised:
        return None
    if not (name := definiendum_of(passage, proposal)) or (name.key in _SORTS and _is_an_instance(passage, proposal)):
        return None
    titled = name.key in passage.titles or bool(block and block.name and term_key(block.name) == name.key)
    indexed = any(_lists(entry, passage, name) for entry in entries)
    if (opening or entries) and not (indexed or (opening and titled)):
        force = _force(passage, sentence, proposal, block, False)
    if force is None or not (confidence := _CONFIDENCE[block is not None, proposal.emphasised][force]):
        return None
    if not (block or titled or proposal.emphasised) and _is_an_illustration(passage, sentence):
        return None
    # "A morphism from $(X, x)$ to $(Y, y)$ is…", "A presheaf on a space is a presheaf on…"
    special = name.key in OF_EVERY_THEORY and not (indexed or _IN_GENERAL.match(passage.shape, name.words.stop))
    if name.genus == name.key:
        special, name = True, name._replace(genus="")
    confidence += _OF_TITLE * titled + _INDEXED * indexed + _SPECIAL_CASE * special
    confidence += _ON_THE_WAY * (force == Force.STATEMENT and stretch_at(passage.theorems, at) is not None)
    if confidence < _WORTH_SHOWING:
        return None
    signs = (
        "definition block",
        "title",
        "emphasised",
        "indexed",
        proposal.evidence,
        manner(passage, sentence, proposal),
    )
    evidence = ", ".join(compress(signs, (block, titled, proposal.emphasised, indexed, *signs[-2:])))
    verdict = Verdict(name, round(min(confidence, 1.0), 2), evidence, force > Force.MENTION, None, proposal)
    if titled or indexed or force == Force.NAMING or (force and (block or proposal.emphasised)):
        return verdict
    return verdict._replace(lone_sign="emphasis" if proposal.emphasised else "phrasing")


def _is_an_illustration(passage: Passage, sentence: range) -> bool:
    return bool(_ILLUSTRATES.match(passage.content, passage.tokens.starts[sentence.start]))


def _is_an_instance(passage: Passage, proposal: Proposal) -> bool:
    """Whether this is "the functor $F$ is…" or "we define a functor $F$ by…", which define a symbol."""
    first = proposal.term.start
    made = not proposal.emphasised and _MADE.match(passage.shape, max(first - 2, 0))
    return passage.shape[first - 1] == CODE["THE"] or bool(made)


def _defines_on_the_way(passage: Passage, proposal: Proposal, theorem: Stretch) -> bool:
    """An exercise defines what it asks about, and a theorem or a proof what it needs: "a *magma* is a set with…"."""
    if theorem.kind == "exercise":
        return proposal.force > Force.MENTION
    is_indefinite = proposal.force == Force.STATEMENT and passage.shape[proposal.lead.start - 1] == CODE["A"]
    return proposal.emphasised and (proposal.force == Force.CRITERION or is_indefinite)


def _lists(entry: Stretch, passage: Passage, name: Definiendum) -> bool:
    """Whether an index entry, such as "functor!faithful", has all of a term's own words."""
    listed = term_key(entry.name.replace("!", " ")).split()
    return all(word in listed for token in name.words for word in passage.tokens.keys[token].split())


def _force(
    passage: Passage, sentence: range, proposal: Proposal, block: Stretch | None, expected: bool
) -> Force | None:
    """What a proposal's phrasing is worth where it stands, or None if it defines nothing."""
    at = proposal.term.start
    if passage.asks(sentence) or points_at_nothing(passage, sentence, proposal) or stretch_at(passage.headings, at):
        return None
    if proposal.force == Force.NAMING:
        return proposal.force if block or proposal.emphasised or describes(passage, sentence, proposal) else None
    if (theorem := stretch_at(passage.theorems, at)) and not _defines_on_the_way(passage, proposal, theorem):
        return None
    if not proposal.emphasised:
        if block and not expected and stretches_from(passage.emphases, block.first, block.stop):
            return None  # here the author marks what is defined
        return force_of_unmarked(passage, sentence, proposal, in_block=block is not None, expected=expected)
    if not block and is_a_title(passage, proposal):
        return None
    if proposal.force == Force.MENTION:
        if not block and only_announces(passage, sentence, proposal):
            return None
        holds = (expected and bool(passage.index)) or introduces(
            passage, sentence, proposal.term, in_block=block is not None
        )
    else:
        holds = block is not None or expected or not states_a_fact(passage, sentence, proposal)
    return proposal.force if holds else None
