"""Choose each term's Wikidata item, or none. Every Wikidata ID in a graph is chosen here."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

from extractors.grounding.catalogue import Catalogue
from extractors.grounding.evidence import Candidate, Context, Usage

# A wrong link is worse than none: at this confidence one wrong link costs as much as four right ones gain.
LEAST_CONFIDENCE = 0.8


class Choice(NamedTuple):
    """The item `qid` is what a term means, with the estimated probability `confidence`.

    `same_name` says that the term is the item's own label, not a rewording or another name.
    """

    qid: str
    label: str
    description: str
    confidence: float
    same_name: bool
    reason: str
    runners_up: tuple[str, ...]


def disambiguate(usages: Sequence[Usage], catalogue: Catalogue) -> dict[str, Choice]:
    """The likeliest sense of each usage that names any item, by key. Trust none below `LEAST_CONFIDENCE`.

    The senses of a usage compete with each other and with "none of these", in a multinomial logit.
    """
    weights, choices = _weights(), {}
    for usage, candidates in Context(usages, catalogue).candidates():
        odds = [exp(sum(weights[name] * value for name, value in c.features.items())) for c in candidates]
        ranked = sorted(zip(odds, candidates, strict=True), key=lambda pair: (-pair[0], pair[1].sense.qid))
        best_odds, best = ranked[0]
        item = catalogue.items[best.sense.qid]
        choices[usage.key] = Choice(
            item.qid,
            item.label,
            item.description,
            confidence=round(best_odds / (1 + sum(odds)), 3),
            same_name=not best.reworded and best.sense.source == "label",
            reason=_reason(best, len(candidates)),
            runners_up=tuple(candidate.sense.qid for _, candidate in ranked[1:]),
        )
    return choices


def _reason(candidate: Candidate, senses: int) -> str:
    name = f'its {candidate.sense.source} "{candidate.sense.name}"'
    parts = [f"rewords {name}" if candidate.reworded else f"matches {name}"]
    if senses > 1:
        parts.append(f"best of {senses} senses")
    if candidate.ties:
        parts.append(f"Wikidata ties it to {' and '.join(candidate.ties[:2])}")
    elif candidate.features["mean word"] > 0:
        parts.append("described in the corpus's words")
    return "; ".join(parts)


@cache
def _weights() -> dict[str, float]:
    return json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
