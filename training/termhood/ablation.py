"""Cross-validated figures: for the experts' concepts, and for scorers that lack one group of features."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from extractors.termhood.background import load_background
from extractors.termhood.features import GROUPS, columns
from extractors.termhood.scorer import load_scorer, logistic
from training.termhood.background import source_tally
from training.termhood.examples import Examples, all_examples
from training.termhood.fitting import SETTINGS, Tier, fit, held_out_logits
from training.termhood.train import CUT_OFFS, f1_curve, for_tier, with_concept_logits

SHOWN: list[tuple[Tier, str]] = [
    ("concept", "experts"), ("concept", "judged arxiv"), ("key", "tac-2021"), ("key", "planetmath-bodies"),
]  # fmt: skip


def held_out_experts(cache: Path) -> list[str]:
    """The concepts of the experts' sentences at the default cut-off, each by a network that never saw the phrase."""
    examples = for_tier("concept", all_examples(cache))
    at = _place(examples, "experts")
    chances = logistic(held_out_logits("concept", examples, SETTINGS["concept"])[at])
    return [examples[at].keys[row] for row in np.argsort(-chances) if chances[row] >= load_scorer().concept_cut_off]


def ablation(cache: Path) -> Iterator[str]:
    """A table of F1 at the default cut-offs. Each scorer is one network, not an average of several."""
    groups = np.array([column.group for column in columns(source_tally("experts", cache), load_background())])
    scorer = load_scorer()
    cut_offs = {"concept": scorer.concept_cut_off, "key": scorer.key_cut_off}
    settings = {tier: each._replace(members=1) for tier, each in SETTINGS.items()}
    yield "| Without | " + " | ".join(source for _, source in SHOWN) + " |\n" + "|---" * (1 + len(SHOWN)) + "|"
    for group in ("nothing", *GROUPS):
        kept = [each._replace(features=each.features[:, groups != group]) for each in all_examples(cache)]
        examples: dict[Tier, list[Examples]] = {"concept": for_tier("concept", kept)}
        concept = fit("concept", examples["concept"], settings["concept"])
        examples["key"] = with_concept_logits(for_tier("key", kept), concept)
        logits = {tier: held_out_logits(tier, each, settings[tier]) for tier, each in examples.items()}
        figures = []
        for tier, source in SHOWN:
            at = _place(examples[tier], source)
            figures.append(f1_curve(tier, examples[tier][at], logits[tier][at])[cut_offs[tier] == CUT_OFFS][0])
        yield f"| {group} | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |"


def _place(examples: list[Examples], source: str) -> int:
    return next(at for at, each in enumerate(examples) if each.source == source and each.whole and each.covered)
