"""Fit both tiers, choose their cut-offs by cross-validation, and write the scorer.

python -m training.termhood.train CACHE
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extractors.termhood.background import DATA
from extractors.termhood.scorer import Matrix, Network, Scorer, logistic
from training.termhood.examples import UNKNOWN, Examples, all_examples
from training.termhood.fitting import FOREIGN, SETTINGS, Tier, fit, held_out_logits

CUT_OFFS = np.arange(0.1, 0.7, 0.01).round(2)
# F1 is flat near its best, so the curve is averaged over so many neighbouring cut-offs before the peak is taken.
SMOOTHING = 9
# One is not mathematics, and the other is scored against.
NOT_FOR_CUT_OFFS = (FOREIGN, "experts")


def for_tier(tier: Tier, examples: Sequence[Examples]) -> list[Examples]:
    return [each for each in examples if each.keys and getattr(each, tier)[0] != UNKNOWN]


def with_concept_logits(examples: Sequence[Examples], concept: Network) -> list[Examples]:
    return [
        each._replace(features=np.column_stack([each.features, concept.logits(each.features)])) for each in examples
    ]


def f1_curve(tier: Tier, examples: Examples, logits: Matrix) -> NDArray[np.float64]:
    """F1 at each of `CUT_OFFS`, counting the wanted terms that were no candidates as misses."""
    chosen = logistic(logits)[:, None] >= CUT_OFFS
    return 2 * chosen[getattr(examples, tier) == 1].sum(0) / (chosen.sum(0) + examples.wanted[tier == "key"])


def cut_off(tier: Tier, examples: Sequence[Examples]) -> float:
    """The cut-off with the best mean cross-validated F1 over the whole corpora but `NOT_FOR_CUT_OFFS`."""
    pairs = zip(examples, held_out_logits(tier, examples, SETTINGS[tier]), strict=True)
    curves = [
        (each, f1_curve(tier, each, logits))
        for each, logits in pairs
        if each.whole and each.source not in NOT_FOR_CUT_OFFS
    ]
    mean = np.mean([curve for _, curve in curves], axis=0)
    best = int(np.convolve(mean, np.ones(SMOOTHING), "same").argmax())
    for each, curve in curves:
        print(f"{tier}\t{each.source}\t{'rich' if each.covered else 'poor'} background\tF1 {curve[best]:.3f}")
    return float(CUT_OFFS[best])


def train(examples: Sequence[Examples]) -> Scorer:
    concepts = for_tier("concept", examples)
    concept = fit("concept", concepts, SETTINGS["concept"])
    keywords = with_concept_logits(for_tier("key", examples), concept)
    key = fit("key", keywords, SETTINGS["key"])
    return Scorer(concept, key, cut_off("concept", concepts), cut_off("key", keywords))


def save(scorer: Scorer) -> None:
    networks = {"concept": scorer.concept, "key": scorer.key_term}
    arrays = {
        f"{tier}_{part}": array for tier, network in networks.items() for part, array in network._asdict().items()
    }
    np.savez(DATA / "scorer.npz", allow_pickle=False, cut_offs=[scorer.concept_cut_off, scorer.key_cut_off], **arrays)


if __name__ == "__main__":
    trained = train(all_examples(Path(sys.argv[1])))
    save(trained)
    print(f"cut-offs: concepts {trained.concept_cut_off}, key terms {trained.key_cut_off}")
