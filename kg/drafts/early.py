"""Terms that are used before their definition, with nothing to say that it is coming."""

import re
from collections.abc import Iterator

from extractors.definitions.naming import OF_EVERY_THEORY
from extractors.grounding.names import everyday_senses
from extractors.identity import term_key
from extractors.language.spotting import spaced
from extractors.termhood import cues as cue
from extractors.termhood.background import WORD_COLUMNS, load_background
from kg.drafts.draft import Draft, Sentence, Spot
from kg.drafts.faults import Fault
from kg.drafts.previews import FORMAL_BLOCKS, is_opening, promises
from kg.drafts.standard import Standard
from kg.drafts.terms import Defining, Terms

# An everyday word that stands on its own more often than this before its definition has another sense there.
MOST_STRAY_USES = 2
# In sentences: the text that leads up to a definition may name what it is about to define.
LEAD_IN = 8
# Before a name, these speak of it and do not use it.
_MENTIONED = re.compile(
    r"(?i)(?:\b(?:called|calls?(?: \S+){0,3}|known as|termed|the (?:word|term|name)|(?:notion|concept|idea|definition"
    r"|theory)s? (?:of|is)|(?:defin|introduc)(?:e|es|ing)(?: \w+){0,2}) (?:an? |the )?|[‘“\"`]|(?:concept|notion)\W+"
    r"|(?:names?|terms|words|terminology),? (?:such as|like) [^.]*)$"
)
_NOT_POINTED_AT = re.compile(r"(?<!this )(?<!last )(?<!next )(?<!previous )$")  # "in this section"
_A_CASE = re.compile(r"(?i)(?:(?:\$ (?:be|is)|there is) an?|\b(?:every|each|any|any two)) $")
_ASSERTS = re.compile(r"(?:Every|Each|Any|All|No|Let|Suppose|Assume|If|For (?:every|each|any|all))\b")
_OUR_PLAN = re.compile(
    r"(?i)\b(?:we|us|our|now|next|first|following|follows|here|definition|notion|concept|idea|matters|important"
    r"|interesting|useful|central)\b|\?"
)


def early_uses(draft: Draft, terms: Terms, standard: Standard) -> Iterator[Fault]:
    for key, every in terms.definitions.items():
        # A standard notion that is recalled in passing was known before.
        formal = [each for each in every if each.is_formal and (_is_in_general(each) or not standard.has_name(key))]
        if not formal or key in standard.given or formal[0].is_a_comparison:
            continue
        defining, introductions = formal[0], terms.introductions(key)
        if any(draft.series(each.sentence) != draft.series(defining.spot.sentence) for each in introductions):
            continue  # The reader may have come from there.
        uses = [
            use
            for use in _uses(draft, terms, defining)
            if not any(_prepares(draft, terms, key, each, use) for each in introductions)
            and not _is_excused(draft, use, defining)
        ]
        uses = _in_its_sense(draft, key, uses) if _is_everyday(key) else uses
        # An author who keeps using a standard notion takes it as known, and later defines a case of it.
        is_taken_as_known = standard.has_name(key) and len({use.sentence for use in uses}) > MOST_STRAY_USES
        if uses and not is_taken_as_known:
            message = f"“{defining.label}” is used here, but defined only in"
            yield Fault(uses[0], "used-before-defined", defining.label, message, defining.spot)


def _is_in_general(defining: Defining) -> bool:
    """Whether a block defines a standard notion as such, and not "its coproduct", or the morphisms of one theory."""
    is_a_case = defining.found.key in OF_EVERY_THEORY and "with a condition" not in defining.signs
    return defining.in_block and not is_a_case and " its " not in defining.sentence.text[: defining.spot.start]


def _prepares(draft: Draft, terms: Terms, key: str, introduction: Spot, use: Spot) -> bool:
    """What an exercise introduces holds for its section. A word in an introduction will not do for a lemma."""
    sentence = draft.sentences[introduction.sentence]
    if introduction.sentence > use.sentence:
        return False
    if sentence.block and sentence.block.kind == "exercise":
        return sentence.headings == draft.sentences[use.sentence].headings
    is_formal = any(each.spot == introduction and each.is_formal for each in terms.definitions[key])
    return is_formal or not (terms.is_a_preview(introduction) and _is_a_statement(draft.sentences[use.sentence]))


def _uses(draft: Draft, terms: Terms, defining: Defining) -> list[Spot]:
    """An everyday word counts only as a noun, and an adjective of a symbol or near its noun."""
    key, series, before = defining.found.key, draft.series(defining.spot.sentence), defining.extent.start
    spots = [use.spot for use in draft.uses.get(key, ())]
    if not _is_everyday(key):
        spots += draft.spots(key, before)
    if modifier := terms.modifier(key):
        noun = spaced(key.rpartition(" ")[2])
        spots += (
            spot
            for spot in draft.predicates.get(modifier, ())
            if spot.sentence < before
            and not terms.is_introduced(modifier, before)
            and (_is_of_a_symbol(draft, spot) or any(noun in each.key for each in draft.paragraph(spot.sentence)))
        )
    own = {spot for spot in spots if spot.sentence < before and draft.series(spot.sentence) == series}
    return sorted(spot for spot in own if not terms.is_within_another(spot, key))


def _is_of_a_symbol(draft: Draft, spot: Spot) -> bool:
    """Whether a word that mathematics lacks is said of a symbol, as in "$F$ is snug"."""
    is_new = not load_background().words([term_key(draft.written(spot))])[0, WORD_COLUMNS.index("mathematics")]
    return is_new and "$" in draft.sentences[spot.sentence].text[max(spot.start - 12, 0) : spot.start]


def _is_everyday(key: str) -> bool:
    return " " not in key and (everyday_senses(key) > 0 or bool(load_background().are_english([key])[0]))


def _in_its_sense(draft: Draft, key: str, spots: list[Spot]) -> list[Spot]:
    """The uses of an everyday word that are sure to be of the term: whole noun phrases, and few or quantified."""
    lexicon = draft.study.guidance.lexicon
    if key in lexicon.common_notions or key in lexicon.layout:
        return []
    whole = {use.spot for use in draft.uses.get(key, ()) if use.cues & cue.WHOLE}
    sure = _A_CASE if len(spots) > MOST_STRAY_USES else _NOT_POINTED_AT
    return [spot for spot in spots if spot in whole and sure.search(draft.sentences[spot.sentence].text, 0, spot.start)]


def _is_a_statement(sentence: Sentence) -> bool:
    return (sentence.block is not None and sentence.block.kind in FORMAL_BLOCKS) or bool(_ASSERTS.match(sentence.text))


def _is_excused(draft: Draft, use: Spot, defining: Defining) -> bool:
    sentence = draft.sentences[use.sentence]
    if sentence.is_heading or is_opening(draft, sentence) or _MENTIONED.search(sentence.text[: use.start][-100:]):
        return True
    if draft.target(use.sentence) and draft.target(use.sentence) == draft.target(defining.spot.sentence):
        return True
    neighbours = [each for each in draft.paragraph(use.sentence) if abs(each.number - use.sentence) <= 1]
    if _is_a_statement(sentence):
        return promises(draft, sentence) or any(_points_to(draft, each.number, defining) for each in neighbours)
    is_its_section = any(spaced(defining.found.key) in spaced(term_key(each.title)) for each in sentence.headings)
    return is_its_section or _leads_in(draft, sentence, defining) or any(promises(draft, each) for each in neighbours)


def _leads_in(draft: Draft, sentence: Sentence, defining: Defining) -> bool:
    """Whether a paragraph tells of the author's plans, just before the definition or at the start of its section."""
    paragraph = draft.paragraph(sentence.number)
    opening = draft.sentences[max(paragraph[0].number - LEAD_IN, 0)]
    opens_its_section = bool(sentence.headings) and sentence.headings[-1] in defining.sentence.headings
    opens_its_section &= opening.headings != sentence.headings or opening.number == 0
    if defining.extent.start - paragraph[-1].number <= LEAD_IN and sentence.headings == defining.sentence.headings:
        return any(_OUR_PLAN.search(each.text) for each in paragraph)
    return opens_its_section and _OUR_PLAN.search(sentence.text) is not None


def _points_to(draft: Draft, sentence: int, defining: Defining) -> bool:
    targets = draft.references.get(sentence, ())
    return any(draft.target(target) == draft.target(defining.spot.sentence) is not None for target in targets)
