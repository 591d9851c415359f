"""Train dygie's layers on SciERC, from the folder that MATHKG_DATA names: python -m training.dygie --help"""

import argparse
import json
import os
import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file

from extractors.dygie.encoder import Encoder
from extractors.dygie.extractor import WEIGHTS
from extractors.dygie.network import Design, Entity, Model, SpanScorer, decode, enumerate_spans
from extractors.dygie.predictions import BRACKETS, KINDS

# The encoder and its depth were chosen on the development set.
ENCODER = "intfloat/e5-small-v2"
DEPTH = 7
EPOCHS = 12
LEARNING_RATE = 2e-3
MIX_LEARNING_RATE = 2e-2
GRADIENT_NORM = 5.0
THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)


class Abstract(NamedTuple):
    """`entities` gives the type of each (first, stop) range of words."""

    words: list[str]
    lengths: list[int]
    entities: dict[tuple[int, int], str]


def read_scierc(path: Path) -> list[Abstract]:
    return [
        Abstract(
            [BRACKETS.get(word, word) for sentence in record["sentences"] for word in sentence],
            list(map(len, record["sentences"])),
            {(first, last + 1): kind for sentence in record["ner"] for first, last, kind in sentence},
        )
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    ]


def entity_f1(abstracts: Sequence[Abstract], predictions: Iterable[list[Entity]]) -> float:
    """Micro-averaged, with both ends and the type right; nested and long entities count too."""
    right = total = 0
    for abstract, found in zip(abstracts, predictions, strict=True):
        right += sum(abstract.entities.get((entity.first, entity.stop)) == entity.kind for entity in found)
        total += len(abstract.entities) + len(found)
    return 2 * right / total


def encode(encoder: Encoder, abstracts: Sequence[Abstract]) -> list[torch.Tensor]:
    """The encoder is frozen, so it need see each abstract only once."""
    with torch.autocast("cpu", torch.bfloat16):
        return [encoder(abstract.words).half() for abstract in abstracts]


def train(design: Design, abstracts: Sequence[Abstract], states: Sequence[torch.Tensor]) -> SpanScorer:
    torch.manual_seed(0)
    scorer = SpanScorer(design)
    classes = {None: 0} | {kind: number for number, kind in enumerate(KINDS, 1)}
    examples = []
    for abstract, own in zip(abstracts, states, strict=True):
        spans = enumerate_spans(abstract.lengths)
        targets = [classes[abstract.entities.get((first, stop))] for first, stop in spans.tolist()]
        examples.append((own, spans, torch.tensor(targets)))
    others = [values for values in scorer.parameters() if values is not scorer.mix]
    optimiser = torch.optim.AdamW([{"params": others}, {"params": [scorer.mix]}], weight_decay=0.05, fused=True)
    rates = [LEARNING_RATE, MIX_LEARNING_RATE]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, EPOCHS * len(examples), pct_start=0.1)
    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(examples)
        for own, spans, targets in examples:
            loss = torch.nn.functional.cross_entropy(scorer(own.float(), spans), targets, reduction="sum")
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(others, GRADIENT_NORM)
            optimiser.step()
            schedule.step()
    return scorer.eval()


@torch.no_grad()
def best_threshold(scorer: SpanScorer, abstracts: list[Abstract], states: list[torch.Tensor]) -> tuple[float, float]:
    """The best F1 on these abstracts, and the threshold that gives it."""
    spans = [enumerate_spans(abstract.lengths) for abstract in abstracts]
    scored = [(scorer(own.float(), rows), rows) for own, rows in zip(states, spans, strict=True)]
    return max((entity_f1(abstracts, (decode(*pair, cut) for pair in scored)), cut) for cut in THRESHOLDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default=ENCODER, help="a BERT-like model, such as allenai/scibert_scivocab_cased")
    parser.add_argument("--depth", type=int, default=DEPTH, help="how many of the encoder's layers to use")
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="the file to write, or to test")
    parser.add_argument("--test", action="store_true", help="do not train: score the weights on the test set")
    options = parser.parse_args()
    folder = Path(os.environ["MATHKG_DATA"], "scierc")
    if options.test:
        model, test = Model(options.weights), read_scierc(folder / "test.json")
        print(f"test entity F1 {entity_f1(test, (model.entities(each.words, each.lengths) for each in test)):.3f}")
        return
    encoder = Encoder(options.encoder, options.depth)
    training, development = read_scierc(folder / "train.json"), read_scierc(folder / "dev.json")
    states = encode(encoder, training)
    design = Design(options.encoder, options.depth, width=states[0].shape[2], threshold=0.0)
    scorer = train(design, training, states)
    f1, threshold = best_threshold(scorer, development, encode(encoder, development))
    weights = {name: values.half() for name, values in scorer.state_dict().items()}
    save_file(weights, options.weights, {"design": json.dumps(asdict(replace(design, threshold=threshold)))})
    print(f"development entity F1 {f1:.3f} at the threshold {threshold}")


if __name__ == "__main__":
    main()
