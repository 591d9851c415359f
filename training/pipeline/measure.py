"""Agreement with the teacher on unseen sentences: python -m training.pipeline.measure LABELS"""

import sys
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from extractors.language import Pipeline, load
from extractors.language.pipeline import Split
from extractors.language.reading import FORMULA_TAG
from training.pipeline.label import Labelled, read_labels

RIVAL = "en_core_web_sm"


def agreement(pipeline: Pipeline, sentences: list[Labelled]) -> tuple[float, float]:
    """The share of equal tags, formulas aside, and of equal labelled dependencies, punctuation aside."""
    tags, arcs = [], []
    for sentence in sentences:
        words = sentence.words
        starts = list(accumulate((len(word) + 1 for word in words[:-1]), initial=0))
        [(_, doc)] = pipeline.annotate([Split(words, starts, [range(len(words))])])
        for token, tag, head, dep in zip(doc or (), sentence.tags, sentence.heads, sentence.deps, strict=True):
            if tag != FORMULA_TAG:
                tags.append(token.tag_ == tag)
            if dep != "punct":
                arcs.append((token.head.i, token.dep_) == (head, dep))
    return fmean(tags), fmean(arcs)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print(f"| Sentences | Tags, ours | Tags, {RIVAL} | Dependencies, ours | Dependencies, {RIVAL} |")
    for name in sorted(path.stem for path in folder.glob("*.json") if not path.stem.startswith("train")):
        ours, rival = (agreement(load(model, parse=True), read_labels(folder, name)) for model in (None, RIVAL))
        print(f"| {name} | {ours[0]:.1%} | {rival[0]:.1%} | {ours[1]:.1%} | {rival[1]:.1%} |")
