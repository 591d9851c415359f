"""Terms that are defined and never used."""

import re
from collections.abc import Iterator
from functools import lru_cache

from extractors.grounding.names import stems
from extractors.identity.formulas import FORMULA
from extractors.language.spotting import spaced
from kg.drafts.draft import Draft
from kg.drafts.faults import Fault
from kg.drafts.standard import Standard
from kg.drafts.terms import Defining, Terms

# "Tame" is used in "non-tame", "tameness" and "tamely", and "stable" in "stability".
_AFFIXES = re.compile(
    r"^(?:non|un|co)(?=[a-z]{4})|(?<=[a-z]{3})(?:ness|(?:il)?ity|ally|ly|le|ation|ing|ed|e|y|al|ce|t)$"
)
# What a definition gives a term as its notation: "$\mathrm{Sym}[X]$", "$d(X, Y)$", "$A \dashv B$".
_NOTATION = re.compile(
    r"\\(?:operatorname\*?|math(?:rm|sf|bf|bb)|text\w*)\{\w+\}|(?<![A-Za-z])\\?[A-Za-z]+(?:[\^_].)?(?=[(\[])"
)
_UP_TO_A_FORMULA = re.compile(r"[^$.,]*")
_ASSIGNED = re.compile(r"(.+?)(?::=|\\coloneq|\\triangleq)")
_INTRODUCES_NOTATION = re.compile(r"(?:denoted?|written|write|notation)\b[^$]{0,30}")
_REPORTED = re.compile(
    r"(?i)\b(?:sometimes|often|usually|commonly|traditionally|known|might|some (?:authors|people))\b"
)
_REPORTED_REACH = 50  # characters before the name
_IDLE = re.compile(r"\b(?:not|never|won['’]t) (?:\w+ )?(?:use|need) (?:it|this|them|these)\b")
_WINDOW = 3  # other words that may stand among a term's: "left and right coactions"


def unused_terms(draft: Draft, terms: Terms, standard: Standard) -> Iterator[Fault]:
    cited = {draft.target(target) for targets in draft.references.values() for target in targets} - {None}
    for key, every in terms.definitions.items():
        # In prose a standard notion is recalled for the reader's sake.
        formal = [
            each
            for each in every
            if each.is_formal and not each.found.lead and (each.in_block or not standard.has_name(key))
        ]
        if not formal or any(_is_an_aside(draft, each) for each in formal):
            continue
        own = {number for name in terms.names(key) for number in _own_sentences(draft, terms, name)}
        if any(_is_used(draft, terms, name, own) for name in terms.names(key)):
            continue
        is_cited = any(draft.target(each.spot.sentence) in cited and terms.is_sole(each) for each in formal)
        if not is_cited and not any(_has_its_notation_used(draft, each, own) for each in formal):
            label = formal[0].label
            yield Fault(formal[0].spot, "never-used", label, f"“{label}” is defined here, and never used")


def _is_an_aside(draft: Draft, defining: Defining) -> bool:
    """Whether a name is there to be looked up: it is only reported, in brackets or for the index, or has a page."""
    before, document = defining.sentence.text[: defining.spot.start], draft.document(defining.spot.sentence)
    prose = FORMULA.sub("", before)
    is_reported = _REPORTED.search(prose[-_REPORTED_REACH:]) or _IDLE.search(defining.sentence.text)
    is_a_page = draft.series(0) != draft.series(-1) and not document.part_of and not document.number
    return bool(
        is_reported
        or prose.count("(") > prose.count(")")
        or ("indexed" in defining.signs and not defining.in_block)
        or (is_a_page and stems(document.title) & stems(defining.found.key))
    )


def _own_sentences(draft: Draft, terms: Terms, key: str) -> Iterator[int]:
    """Those that define a name, with their title, and but for those that go on to define another by its means."""
    for defining in terms.definitions.get(key, ()):
        yield defining.spot.sentence
        if defining.is_formal:
            yield from (number for number in defining.extent if not terms.defines_another(number, key))


def _is_used(draft: Draft, terms: Terms, key: str, own: set[int]) -> bool:
    """By its words in any form, or by its modifier where that is said of something."""
    modifier = terms.modifier(key)
    is_said = any(spot.sentence not in own for spot in draft.predicates.get(modifier, ()))
    is_an_adjective = any(each.found.adjective for each in terms.definitions.get(key, ()))
    return is_said or _occurs(draft, modifier if is_an_adjective else key.rpartition(" with ")[2], own)


def _occurs(draft: Draft, key: str, own: set[int]) -> bool:
    roots = {_root(word) for word in spaced(key).split() if len(word) > 2} or set(spaced(key).split())
    by_root, defined = _by_root(draft), min(own, default=0)
    for number in set.intersection(*(by_root.get(root, set()) for root in roots)) - own:
        # "Gently" in the preface is no use of "gentle".
        if (
            draft.series(number) == draft.series(defined)
            and number < defined
            and spaced(key) not in draft.sentences[number].key
        ):
            continue
        words = list(map(_root, draft.sentences[number].key.split()))
        reach = len(key.split()) + _WINDOW
        if not draft.sentences[number].is_heading and any(
            roots.issubset(words[at : at + reach]) for at, word in enumerate(words) if word in roots
        ):
            return True
    return False


@lru_cache(maxsize=1)
def _by_root(draft: Draft) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for word, sentences in draft.by_word.items():
        found.setdefault(_root(word), set()).update(sentences)
    return found


def _root(word: str) -> str:
    return _AFFIXES.sub("", _AFFIXES.sub("", word)).removesuffix("i")


def _has_its_notation_used(draft: Draft, defining: Defining, own: set[int]) -> bool:
    text = defining.wording(draft)
    after_name = _UP_TO_A_FORMULA.match(text, defining.spot.start, defining.spot.start + len(defining.found.form) + 2)
    starts = [found.end() for found in (after_name, *_INTRODUCES_NOTATION.finditer(text)) if found]
    formulas = [found[0] for at in starts if (found := FORMULA.match(text, at))]
    formulas += [found[1] for formula in FORMULA.findall(text) if (found := _ASSIGNED.match(formula))]
    signs = [found[0] for formula in formulas if (found := _NOTATION.search(formula))]
    others = (each.text for each in draft.sentences if each.number not in own)
    return bool(signs) and any(
        map(re.compile("|".join(rf"(?<![A-Za-z]){re.escape(s)}(?![a-z])" for s in signs)).search, others)
    )
