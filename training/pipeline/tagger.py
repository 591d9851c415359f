"""Train the tagger on the teacher's labels: python -m training.pipeline.tagger LABELS [OUTPUT.npz]"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn

from extractors.language.tagger import DILATIONS, GAP, LIMIT, UNIT, WEIGHTS, WIDTH, layout, word_features
from training.pipeline.label import Labelled, read_labels

EPOCHS = 12
BATCH_SENTENCES = 96
LEARNING_RATE = 6e-3
DROPOUT = 0.15
FEWEST_USES = 3  # rarer features are not kept
# A feature used n times is hidden with chance k / (k + n), so that the network learns to tag unknown words.
FEATURE_DROPOUT = 3.0
INT8 = 127


class Network(nn.Module):
    """What `Tagger` computes, in floating point."""

    def __init__(self, features: int, tags: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(features, WIDTH, mode="sum", padding_idx=0)
        self.embeddings.weight.data *= 0.05
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.output = nn.Linear(WIDTH, tags)

    def forward(self, features: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        limit = LIMIT / UNIT
        present = torch.zeros(int(rows[-1]) + 1 + GAP, 1).index_fill(0, rows, 1)
        state = torch.zeros(len(present), WIDTH).index_copy(0, rows, self.embeddings(features).clamp(-limit, limit))
        for reach, layer in zip(DILATIONS, self.layers, strict=True):
            seen = _dropout(state)
            change = layer(torch.cat([seen.roll(reach, 0), seen, seen.roll(-reach, 0)], 1)).clamp(0, limit)
            state = (state + change * present).clamp(-limit, limit)
        return self.output(_dropout(state[rows]))


def _dropout(values: torch.Tensor) -> torch.Tensor:
    return values * ((torch.rand(values.shape) > DROPOUT) / (1 - DROPOUT))  # several times as fast as nn.Dropout


def train(sentences: list[Labelled], output: Path) -> None:
    torch.manual_seed(0)
    described = {word: word_features(word) for sentence in sentences for word in sentence.words}
    uses = Counter(feature for sentence in sentences for word in sentence.words for feature in described[word])
    features = ["", *sorted(feature for feature, times in uses.items() if feature and times >= FEWEST_USES)]
    row = {feature: i for i, feature in enumerate(features)}
    hidden = torch.tensor([FEATURE_DROPOUT / (FEATURE_DROPOUT + uses[feature]) for feature in features])
    tags = sorted({tag for sentence in sentences for tag in sentence.tags})
    examples = [
        (
            torch.tensor([[row.get(feature, 0) for feature in described[word]] for word in sentence.words]),
            torch.tensor([tags.index(tag) for tag in sentence.tags]),
        )
        for sentence in sentences
    ]
    network = Network(len(features), len(tags))
    batches = range(0, len(examples), BATCH_SENTENCES)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, EPOCHS * len(batches), pct_start=0.1)
    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(examples)
        for first in batches:
            inputs, targets = zip(*examples[first : first + BATCH_SENTENCES], strict=True)
            shown = torch.cat(inputs)
            shown = shown * (torch.rand(len(shown), 1) > hidden[shown])
            with torch.autocast("cpu", torch.bfloat16):
                scores = network(shown, torch.from_numpy(layout(list(map(len, inputs)))))
            loss = nn.functional.cross_entropy(scores.float(), torch.cat(targets), label_smoothing=0.02)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1}: last loss {loss.item():.3f}", flush=True)
    np.savez_compressed(
        output,
        features=np.frombuffer("\n".join(features).encode(), np.uint8),
        tags=np.array(tags),
        **_quantise(network),
    )


def _quantise(network: Network) -> dict:
    embeddings = (network.embeddings.weight.detach() * UNIT).round().clamp(-INT8, INT8)
    arrays = {"embeddings": embeddings.numpy().astype(np.int8)}
    for number, layer in enumerate([*network.layers, network.output]):
        weights = layer.weight.detach().numpy().T
        scale = np.abs(weights).max(axis=0) / INT8
        arrays[f"weights{number}"] = np.ascontiguousarray(np.rint(weights / scale), np.int8)
        arrays[f"scale{number}"] = scale
        arrays[f"bias{number}"] = layer.bias.detach().numpy() * UNIT
    return arrays


if __name__ == "__main__":
    train(read_labels(Path(sys.argv[1]), "train-*"), Path(sys.argv[2]) if sys.argv[2:] else WEIGHTS)
