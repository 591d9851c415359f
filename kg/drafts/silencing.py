"""The comments by which an author silences findings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.identity import term_key
from kg.drafts.draft import Draft, Spot
from kg.drafts.faults import KINDS, Fault

_DIRECTIVE = re.compile(
    rf"(?i)\bmathkg:?\s*ignore(?P<all>-all)?\b:?(?P<kinds>(?:[\s,]*(?:{'|'.join(KINDS)})(?![\w-]))*)"
    r"[\s:]*(?P<terms>.*?)\s*(?:--|—|%|$)"
)
# A block's text starts this many lines, at most, after a comment that stands above its \begin and its \label.
_ABOVE_A_BLOCK = 3


class _Silencer(NamedTuple):
    """With `terms`, or if it holds `everywhere`, its place does not matter. Without `kinds` it is for all."""

    file: str
    line: int
    kinds: frozenset[str]
    terms: frozenset[str]
    everywhere: bool


def unsilenced(draft: Draft, faults: Sequence[Fault]) -> list[Fault]:
    silenced: set[Fault] = set()
    for silencer in _silencers(draft):
        meant = [fault for fault in faults if not silencer.kinds or fault.kind in silencer.kinds]
        if silencer.terms:
            meant = [fault for fault in meant if any(_names(term, draft, fault) for term in silencer.terms)]
        elif not silencer.everywhere:
            meant = [fault for fault in meant if draft.place(fault.spot).file == silencer.file]
            on_its_line = [fault for fault in meant if draft.place(fault.spot).line == silencer.line]
            meant = on_its_line or [fault for fault in meant if silencer.line in _lines(draft, fault)]
        silenced.update(meant)
    return [fault for fault in faults if fault not in silenced]


def _silencers(draft: Draft) -> Iterator[_Silencer]:
    for part in draft.parts:
        for comment in part.document.structure.comments:
            if said := _DIRECTIVE.search(comment.text):
                kinds = frozenset(re.findall(r"[\w-]+", said["kinds"].lower()))
                terms = frozenset(map(term_key, re.split(r"[,;]\s+", said["terms"]))) - {""}
                yield _Silencer(part.path_of(comment.file), comment.line, kinds, terms, bool(said["all"]))


def _names(key: str, draft: Draft, fault: Fault) -> bool:
    """ "Snug" is enough for "snug functor"."""
    own = term_key(fault.term)
    return key in (own, own.rpartition(" ")[0], term_key(draft.written(fault.spot)))


def _lines(draft: Draft, fault: Fault) -> range:
    """Those of a fault's sentence and the one above, or for a definition those of its block and just above."""
    sentence = draft.sentences[fault.spot.sentence]
    is_of_block = fault.kind in ("never-used", "defined-twice") and sentence.block is not None
    first = draft.start_of(sentence.number) if is_of_block else sentence.number
    end = max(len(sentence.text) - 1, 0)
    opening, closing = (draft.place(spot).line or 0 for spot in (Spot(first, 0, 0), Spot(sentence.number, end, end)))
    return range(opening - (_ABOVE_A_BLOCK if is_of_block else 1), closing + 1)
