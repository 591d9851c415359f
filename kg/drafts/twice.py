"""Terms that are defined twice, in different words, with nothing to say that the author means it."""

import re
from collections.abc import Iterator

from extractors.definitions.naming import OF_EVERY_THEORY
from extractors.grounding.names import stems
from extractors.identity import head_of
from extractors.identity.formulas import FORMULA
from kg.drafts.draft import Draft
from kg.drafts.faults import Fault
from kg.drafts.previews import is_opening
from kg.drafts.standard import Standard
from kg.drafts.terms import Defining, Terms

# Before the term, or in the title of its block, these say that it has been defined before.
_KNOWINGLY = re.compile(
    r"(?i)\b(?:recall|remember|remind|again|also|equivalent|alternat|restat|rephras|reformulat|revisit|redefin|repeat"
    r"|dual|similar|likewise|analog|general|exten[ds]|special case|formally|explicitly|concretely|precisely|that is,"
    r"|in other words|as before|same|variant|version|second defin|another defin|new defin|from now on|henceforth"
    r"|in this (?:section|chapter|case|setting))"
)
_ROUGHLY = re.compile(r"(?i)\b(?:roughly|informally|intuitively|loosely|idea|will)\b")
_SAYS_WHAT_IT_IS = ("“an X is a Y”", "“consists of”", "“is defined as”", "“we define”", "“by a … we mean”")
_SOON = 10  # sentences from a definition in prose to the block that makes it formal
_OWNER = re.compile(r"(?:\S+ ){1,4}?(?:of|for|on|in|over|between|at) ")
# Words of the framing, which two wordings of one definition need not share.
_FRAMING = stems("call called say said define defined definition mean term named known given suppose let following")
_TELLING = re.compile(r"(?i)\b(?:\d+|not?|non|one|two|all|every|each|some|most|least|or)\b")
_SYMBOLS = re.compile(r"\\(?:math[a-z]+|left|right|colon|[,;! ])|(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])|[\s{}$:.,]")


def second_definitions(draft: Draft, terms: Terms, standard: Standard) -> Iterator[Fault]:
    for key, every in terms.definitions.items():
        if key in OF_EVERY_THEORY and not any("with a condition" in each.signs for each in every):
            continue  # These are the morphisms of one theory after another.
        firm = [each for each in every if _is_firm(draft, each, is_standard=standard.has_name(key))]
        for place, second in enumerate(firm[1:], 1):
            earlier = firm[:place]
            if _is_meant(draft, second, earlier) or any(_says_the_same(draft, each, second) for each in earlier):
                continue
            if first := next((each for each in earlier if _is_of_the_same(each, second, standard)), None):
                message = f"“{second.label}” is already defined, in other words, in"
                yield Fault(second.spot, "defined-twice", second.label, message, first.spot)


def _is_firm(draft: Draft, defining: Defining, *, is_standard: bool) -> bool:
    """In a block; or in the main text, marked and complete. An introduction gives previews."""
    if not defining.is_formal or defining.is_a_comparison or defining.in_block:
        return defining.is_formal and not defining.is_a_comparison
    is_preview = is_opening(draft, defining.sentence) or _ROUGHLY.search(_opening(defining))
    is_complete = "with a condition" in defining.signs or not defining.signs.isdisjoint(_SAYS_WHAT_IT_IS)
    return not is_standard and not is_preview and is_complete


def _opening(defining: Defining) -> str:
    return defining.sentence.text[: defining.spot.start]


def _is_meant(draft: Draft, second: Defining, earlier: list[Defining]) -> bool:
    """Whether the second definition, or the paragraph on the term that leads to it, shows that it is no slip."""
    block, start = second.sentence.block, draft.start_of(second.spot.sentence)
    own = range(min(start, second.extent.start), second.extent.stop)
    if _KNOWINGLY.search(f"{block.name if block else ''} {_opening(second)}") or _is_near(draft, earlier[-1], second):
        return True
    name = stems(second.found.adjective or second.found.key)
    lead_in = draft.paragraph(own.start - 1) if own.start and draft.series(own.start - 1) == draft.series(start) else []
    lead_in = [each for each in lead_in if not each.block and name <= stems(each.text)]
    targets = {draft.target(each.spot.sentence) for each in earlier} - {None}
    numbers = [*own, *(each.number for each in lead_in)]
    cited = {draft.target(target) for number in numbers for target in draft.references.get(number, ())}
    return bool(cited & targets) or any(_KNOWINGLY.search(each.text) or " define " in each.text for each in lead_in)


def _is_near(draft: Draft, first: Defining, second: Defining) -> bool:
    """One block, or one paragraph, is one definition."""
    one, other = first.sentence, second.sentence
    return one.paragraph == other.paragraph or draft.target(one.number) == draft.target(other.number) is not None


def _is_of_the_same(first: Defining, second: Defining, standard: Standard) -> bool:
    """An orientation of a manifold is no orientation of a vector space, and both may have the name."""
    one, other = ({head_of(key) for key in each.found.setting} for each in (first, second))
    have_owners = all(_OWNER.match(each.sentence.text, each.spot.start) for each in (first, second))
    is_in_its_setting = bool(one and other) and one.isdisjoint(other) and have_owners
    # A standard notion is defined again for each new setting.
    is_in_its_setting |= standard.has_name(second.found.key) and not {*first.found.setting} >= {*second.found.setting}
    is_made_formal = second.in_block and not first.in_block and second.spot.sentence - first.spot.sentence < _SOON
    return not (is_in_its_setting or is_made_formal)


def _says_the_same(draft: Draft, first: Defining, second: Defining) -> bool:
    """Whether they differ only in the order of their words, their framing and the letters of their variables."""
    return _content(draft, first) == _content(draft, second)


def _content(draft: Draft, defining: Defining) -> tuple[set[str], set[str], set[str]]:
    text = defining.wording(draft)
    prose = FORMULA.sub(" ", text)
    formulas = {_SYMBOLS.sub("", formula) for formula in FORMULA.findall(text)} - {"", r"\to"}
    telling = {word.replace("each", "every").replace("all", "every") for word in _TELLING.findall(prose.lower())}
    return stems(prose) - _FRAMING - stems(defining.found.key), formulas, telling
