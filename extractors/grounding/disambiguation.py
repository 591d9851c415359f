"""Choose each term's Wikidata item, or none. Every Wikidata ID in a graph is chosen here."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

from extractors.grounding.catalogue import Catalogue
from extractors.grounding.evidence import Candidate, Context
from extractors.grounding.usage import Usage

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
    """The likeliest item of each usage that names any, by `id`. Trust none below `LEAST_CONFIDENCE`.

    A usage's candidates compete with each other and with "none of these", in a multinomial logit. The senses of a name
    compete for each item too, each as strongly as it is used, so that
    no two can be trusted to have the same.
    """
    names: defaultdict[str, dict[str, list[Candidate]]] = defaultdict(dict)
    weights = {usage.id: usage.weight for usage in usages}
    for usage, wordings in Context(usages, catalogue).candidates():
        names[usage.key][usage.id] = next(filter(_has_a_winner, wordings), wordings[0])
    choices = {}
    for senses in names.values():
        odds = {name: _odds(candidates) for name, candidates in senses.items()}
        for name, candidates in senses.items():
            rivals = [(each, weights[other] / weights[name]) for other, each in odds.items() if other != name]
            claims = {qid: sum(_claim(rival, qid) * weight for rival, weight in rivals) for qid in odds[name]}
            left = {qid: own / (1 + claims[qid]) for qid, own in odds[name].items()}
            choices[name] = _choice(candidates, left, catalogue)
    return choices


def _odds(candidates: Sequence[Candidate]) -> dict[str, float]:
    weights = _weights()
    return {c.sense.qid: exp(sum(weights[name] * value for name, value in c.features.items())) for c in candidates}


def _claim(odds: Mapping[str, float], qid: str) -> float:
    """The odds of one item against all else."""
    return odds.get(qid, 0) / (1 + sum(each for other, each in odds.items() if other != qid))


def _has_a_winner(candidates: Sequence[Candidate]) -> bool:
    odds = _odds(candidates).values()
    return max(odds) / (1 + sum(odds)) >= LEAST_CONFIDENCE


def _choice(candidates: Sequence[Candidate], odds: Mapping[str, float], catalogue: Catalogue) -> Choice:
    best, *rest = sorted(candidates, key=lambda candidate: (-odds[candidate.sense.qid], candidate.sense.qid))
    item = catalogue.items[best.sense.qid]
    return Choice(
        item.qid,
        item.label,
        item.description,
        confidence=round(odds[item.qid] / (1 + sum(odds.values())), 3),
        same_name=not best.reworded and best.sense.source == "label",
        reason=_reason(best, len(candidates)),
        runners_up=tuple(candidate.sense.qid for candidate in rest),
    )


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
