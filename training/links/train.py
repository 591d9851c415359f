"""Fit the linker's weights to the model-labelled senses in labels.tsv, and cross-validate them.

MATHKG_DATA=DATA python -m training.links.train
"""

import csv
import json
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from extractors.grounding.disambiguation import LEAST_CONFIDENCE
from extractors.grounding.evidence import Context
from kg.knowledge.links import usages_of
from kg.sources.datafolder import data_folder
from kg.sources.indexes import load_indexes
from training.links.corpora import NAMES, linker_input

HERE = Path(__file__).parent
TARGET = HERE.parents[1] / "extractors" / "grounding" / "weights.json"
# The shared extract has no aliases or sitelinks to learn from. These only ever lower a candidate's odds.
SET_WEIGHTS = {"alias": -1.5, "fewer sitelinks": -0.3}
PENALTY = 0.5
FOLDS = 5  # by term, so that no term is scored by weights that saw it in another corpus


class Examples(NamedTuple):
    """A row for each candidate. `usage` numbers the term in its corpus."""

    features: NDArray[np.float64]
    right: NDArray[np.bool_]
    usage: NDArray[np.int64]
    fold: NDArray[np.int64]

    def where(self, rows: NDArray[np.bool_]) -> "Examples":
        usage = np.unique(self.usage[rows], return_inverse=True)[1]
        return Examples(self.features[rows], self.right[rows], usage, self.fold[rows])


def examples(data: Path) -> tuple[list[str], Examples]:
    with (HERE / "labels.tsv").open(encoding="utf-8") as file:
        labels = {
            (corpus, row["term"]): row["right"].split()
            for row in csv.DictReader(file, delimiter="\t")
            for corpus in row["corpora"].split()
        }
    indexes, number = load_indexes(data), {usage: row for row, usage in enumerate(labels)}
    rows = [
        (candidate.features, candidate.sense.qid in right, number[corpus, usage.key], crc32(usage.key.encode()) % FOLDS)
        for corpus in NAMES
        for usage, (candidates, *_) in Context(
            usages_of(*linker_input(corpus, data), indexes), indexes.catalogue
        ).candidates()
        if (right := labels.get((corpus, usage.key))) and not usage.qualifier  # The labels are of names, not of senses.
        for candidate in candidates
    ]
    features, *columns = zip(*rows, strict=True)
    table = Examples(np.array([list(row.values()) for row in features], float), *map(np.array, columns))
    return list(features[0]), table.where(np.ones(len(rows), bool))


def fit(train: Examples) -> NDArray[np.float64]:
    """Maximise the probability of each usage's right senses together, or of "none" where no sense is right."""
    none = np.bincount(train.usage, train.right) == 0

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(train.features @ weights)
        every, right = 1 + np.bincount(train.usage, odds), none + np.bincount(train.usage, odds * train.right)
        slope = train.features.T @ (odds / every[train.usage] - odds * train.right / right[train.usage])
        return np.log(every / right).sum() + PENALTY * weights @ weights / 2, slope + PENALTY * weights

    return minimize(loss, np.zeros(train.features.shape[1]), jac=True, method="L-BFGS-B").x


def cross_validated(table: Examples) -> NDArray[np.float64]:
    odds = np.zeros(len(table.right))
    for fold in range(FOLDS):
        held_out = table.fold == fold
        odds[held_out] = np.exp(table.features[held_out] @ fit(table.where(~held_out)))
    return odds / (1 + np.bincount(table.usage, odds))[table.usage]


def main() -> None:
    names, table = examples(data_folder())
    linkable = len(set(table.usage[table.right]))
    print(f"{table.usage.max() + 1} terms, {linkable} with a right sense")
    for method, linked in (
        ("only sense", np.bincount(table.usage)[table.usage] == 1),
        ("cross-validated", cross_validated(table) >= LEAST_CONFIDENCE),
    ):
        right = table.right[linked]
        print(f"{method}: precision {right.mean():.3f}, recall {right.sum() / linkable:.3f}")
    weights = dict(zip(names, fit(table).round(2).tolist(), strict=True)) | SET_WEIGHTS
    TARGET.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
