"""Checking a draft's terms: see docs/drafts.md.

The draft is read and studied as for a build. Each check is then a function of its sentences (`draft`), the terms that
it defines (`terms`) and the notions that need no definition (`standard`).
"""

from collections.abc import Sequence
from pathlib import Path

from kg.building.study import study
from kg.drafts.draft import Draft, Spot
from kg.drafts.early import early_uses
from kg.drafts.faults import Fault, Finding, Kind, address
from kg.drafts.reading import read_parts
from kg.drafts.silencing import unsilenced
from kg.drafts.spelling import spellings
from kg.drafts.standard import Standard, defined_in
from kg.drafts.terms import Terms
from kg.drafts.twice import second_definitions
from kg.drafts.undefined import undefined_terms
from kg.drafts.unused import unused_terms
from kg.model.document import Problem
from kg.querying.reader import Reader

__all__ = ["Finding", "check"]

_CHECKS = (undefined_terms, early_uses, second_definitions, unused_terms, spellings)


def check(sources: Sequence[str | Path], against: Sequence[Reader]) -> tuple[list[Finding], list[Problem]]:
    """The findings in the order of reading, and what could not be read."""
    left_out: list[Problem] = []
    given = frozenset().union(*map(defined_in, against))
    parts = read_parts(sources, left_out)
    return findings_in(Draft(parts, study([part.document for part in parts], left_out)), given), left_out


def findings_in(draft: Draft, given: frozenset[str]) -> list[Finding]:
    terms, standard = Terms(draft), Standard(draft.study, given)
    faults = [fault for find in _CHECKS for fault in find(draft, terms, standard)]
    # "Monic" and "monic map" are one term, defined at one place.
    distinct = {(*fault.spot[:2], fault.kind): fault for fault in sorted(faults, key=lambda fault: len(fault.term))}
    return [_finding(draft, fault) for fault in unsilenced(draft, sorted(distinct.values()))]


def _finding(draft: Draft, fault: Fault) -> Finding:
    file, _, line, page = draft.place(fault.spot)
    message = f"{fault.message} {_cited(draft, fault.other, fault.kind)}" if fault.other else fault.message
    return Finding(fault.kind, fault.term, file, line, message, page)


def _cited(draft: Draft, spot: Spot, kind: Kind) -> str:
    file, _, line, page = draft.place(spot)
    block, place = draft.sentences[spot.sentence].block, address(file, line or page)
    return f"{block.heading} ({place})" if block and block.number and kind != "spelling" else place
