"""Fitting one tier's network, and predicting for candidates that it did not learn from."""

import warnings
from collections.abc import Sequence
from typing import Literal, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from extractors.termhood.scorer import Matrix, Network
from training.termhood.examples import JUDGED, UNKNOWN, Examples

Tier = Literal["concept", "key"]
FOLDS = 4


class Settings(NamedTuple):
    """`weights` count a source's candidates so many times. `members` networks are averaged into one."""

    weights: dict[str, float]
    units: int
    members: int
    epochs: int
    penalty: float


# Chosen by cross-validation on the training corpora.
SETTINGS: dict[Tier, Settings] = {
    "concept": Settings(
        {"experts": 3, "tac-2021": 0.7, "tac-2021-bodies": 0.4} | {f"judged {name}": 2 for name in JUDGED},
        units=32, members=5, epochs=8, penalty=0.6,
    ),
    "key": Settings({"tac-2021": 2, "other-fields": 0.5, "inspec": 0.25}, units=16, members=10, epochs=6, penalty=1.0),
}  # fmt: skip
# Indexers' keywords in other sciences teach the effects of size and position. An input of their own lets them
# differ from mathematicians' in the rest, and is dropped afterwards.
FOREIGN = "inspec"
# At most so many candidates of one corpus are used, the rejected ones being thinned first and weighted up.
MOST_ROWS = 5_000


def fit(tier: Tier, examples: Sequence[Examples], settings: Settings, *, without_fold: int = -1) -> Network:
    random = np.random.default_rng(0)
    blocks = [_rows(tier, each, settings, without_fold, random) for each in examples]
    inputs, labels, weights = (np.concatenate(part) for part in zip(*blocks, strict=True))
    mean, spread = inputs.mean(0), inputs.std(0) + np.float32(0.1)
    inputs = (inputs - mean) / spread
    members = []
    for seed in range(settings.members):
        member = MLPClassifier(
            (settings.units,), alpha=settings.penalty, batch_size=256, learning_rate_init=0.002,
            max_iter=settings.epochs, random_state=seed,
        )  # fmt: skip
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            members.append(member.fit(inputs, labels, sample_weight=weights))
    first = np.hstack([member.coefs_[0] for member in members]) / spread[:, None]
    return Network(
        first[:-1],
        np.concatenate([member.intercepts_[0] for member in members]) - mean @ first,
        np.concatenate([member.coefs_[1][:, 0] for member in members]) / len(members),
        np.mean([member.intercepts_[1] for member in members], axis=0),
    )


def held_out_logits(tier: Tier, examples: Sequence[Examples], settings: Settings) -> list[Matrix]:
    """For each corpus, logits from networks that never saw the same phrase, in that corpus or any other."""
    logits = [np.zeros(len(each.keys), np.float32) for each in examples]
    for fold in range(FOLDS):
        network = fit(tier, examples, settings, without_fold=fold)
        for each, found in zip(examples, logits, strict=True):
            rows = _folds(each.keys) == fold
            found[rows] = network.logits(each.features[rows])
    return logits


def _folds(keys: Sequence[str]) -> NDArray[np.int64]:
    return np.array([crc32(key.encode()) % FOLDS for key in keys], np.int64)


def _rows(
    tier: Tier, examples: Examples, settings: Settings, without_fold: int, random: np.random.Generator
) -> tuple[Matrix, NDArray[np.int8], Matrix]:
    labels = getattr(examples, tier)
    rows = np.flatnonzero((labels != UNKNOWN) & (_folds(examples.keys) != without_fold))
    weights = np.full(len(rows), settings.weights.get(examples.source, 1.0), np.float32)
    if len(rows) > MOST_ROWS:
        chance = np.where(labels[rows] == 1, 3.0, 1.0)
        chance = np.minimum(chance * MOST_ROWS / chance.sum(), 1)
        kept = random.random(len(rows)) < chance
        rows, weights = rows[kept], (weights * chance.max() / chance)[kept].astype(np.float32)
    foreign = np.full(len(rows), examples.source == FOREIGN, np.float32)
    return np.column_stack([examples.features[rows], foreign]), labels[rows], weights
