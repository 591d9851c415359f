"""Learn how mathematical each word is, and write the table.

python -m training.domain.train CACHE
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from extractors.termhood.background import load_background
from kg.knowledge.network.word_weights import BENEFIT_OF_DOUBT, TABLE
from training.domain.texts import Bag, mathematical, others
from training.vectors import embed

# Each source's share of its side, where it is not 1. Abstracts and the wide lists make up for being few or short.
SHARES = {
    "other-fields": 1.5, "proofwiki": 1.5, "mathematical subjects": 3,
    "inspec": 4, "other subjects": 6, "everyday": 1.5, "software": 2,
}  # fmt: skip
# A word's weight is a sum of three parts, each with its own penalty. These were chosen on the development texts.
PENALTIES = {"own": 1e-5, "meaning": 1e-4, "counts": 1.5e-3}
LEAST_TEXTS = 3
# A longer word is what is left of a formula.
LONGEST_WORD = 20
_RAREST = 1e-5

Vector = NDArray[np.float64]


def learn(inside: Mapping[str, Sequence[Bag]], outside: Mapping[str, Sequence[Bag]]) -> dict[str, float]:
    """Logistic regression, in which a text's log-odds of being mathematics is the mean weight of its words."""
    sources = {**inside, **outside}
    bags = [bag for own in sources.values() for bag in own]
    seen = {word for word, texts in Counter(word for bag in bags for word in bag).items() if texts >= LEAST_TEXTS}
    known = seen | load_background().word_rows.keys()
    words = sorted(word for word in known if word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD)
    shares = _shares(bags, words)
    is_mathematics = np.concatenate([np.full(len(own), name in inside) for name, own in sources.items()])
    worth = np.concatenate([np.full(len(own), SHARES.get(name, 1) / len(own)) for name, own in sources.items()])
    worth /= 2 * np.where(is_mathematics, worth[is_mathematics].sum(), worth[~is_mathematics].sum())
    ratio = np.log(((worth * is_mathematics) @ shares + _RAREST) / ((worth * ~is_mathematics) @ shares + _RAREST))
    shared = np.column_stack([embed(words) / PENALTIES["meaning"] ** 0.5, ratio / PENALTIES["counts"] ** 0.5])
    size, own_scale = shared.shape[1], PENALTIES["own"] ** -0.5

    def weights(parameters: Vector) -> Vector:
        return shared @ parameters[:size] + own_scale * parameters[size:]

    def loss(parameters: Vector) -> tuple[float, Vector]:
        odds = shares @ weights(parameters)
        slope = (worth * (expit(odds) - is_mathematics)) @ shares
        value = worth @ np.logaddexp(0, np.where(is_mathematics, -odds, odds)) + parameters @ parameters / 2
        return value, np.r_[slope @ shared, own_scale * slope] + parameters

    fitted = minimize(loss, np.zeros(size + len(words)), jac=True, method="L-BFGS-B").x
    return dict(zip(words, weights(fitted).tolist(), strict=True))


def _shares(bags: Sequence[Bag], words: Sequence[str]) -> sparse.csr_array:
    column = {word: at for at, word in enumerate(words)}
    cells = [(at, column[word], n**0.5) for at, bag in enumerate(bags) for word, n in bag.items() if word in column]
    rows, columns, values = zip(*sorted(cells), strict=True)
    counts = sparse.csr_array((values, (rows, columns)), shape=(len(bags), len(words)))
    return sparse.diags_array(1 / (counts.sum(axis=1) + BENEFIT_OF_DOUBT)) @ counts


def save(weights: Mapping[str, float]) -> None:
    words = np.frombuffer("\n".join(weights).encode(), np.uint8)
    np.savez_compressed(TABLE, words=words, weights=np.rint(list(weights.values())).astype(np.int8))


if __name__ == "__main__":
    save(learn(mathematical(Path(sys.argv[1])), others(Path(sys.argv[1]))))
