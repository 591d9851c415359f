"""Score a term list against a reference list, without using the product's own normaliser.

    python -m benchmarks.judges.yardstick CORPUS.jsonl REFERENCE.txt[,REFERENCE.txt...] PREDICTED.txt [PREDICTED.txt...]

CORPUS.jsonl has one {"text": ...} object a line; the lists have one term a line, best first.
Both lists are reduced to the terms that occur in the corpus, as in Collard et al. (2022).
Matching ignores case, accents, hyphens, articles, possessives, TeX markup and plurals.
"""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

LONGEST = 7
GREEK = "alpha beta gamma delta epsilon kappa lambda mu pi sigma tau phi omega theta"
SYMBOLS = {"infty": "infinity", "ast": "*", "star": "*", "dagger": "dagger", "ell": "l"}
SYMBOLS |= {name: name for name in GREEK.split()}
IRREGULAR = {
    "topoi": "topos", "toposes": "topos", "sheaves": "sheaf", "simplices": "simplex",
    "matrices": "matrix", "vertices": "vertex", "indices": "index", "spectra": "spectrum",
    "automata": "automaton", "polyhedra": "polyhedron", "formulae": "formula", "bases": "basis",
    "calculi": "calculus", "nuclei": "nucleus", "criteria": "criterion", "lenses": "lens",
    "tori": "torus", "cosmoi": "cosmos", "atlases": "atlas", "theses": "thesis",
}  # fmt: skip
SINGULAR_IN_S = ("ss", "us", "is", "topos", "cosmos", "lens", "atlas", "species", "series")


@cache
def singular(word: str) -> str:
    for plural, base in IRREGULAR.items():
        if word.endswith(plural):
            return word.removesuffix(plural) + base
    if len(word) < 4 or not word.endswith("s") or word.endswith(SINGULAR_IN_S):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


@cache
def spell(char: str) -> str:
    name = unicodedata.name(char, "")
    if name.startswith("GREEK"):
        return f" {name.split()[-1].lower().replace('lamda', 'lambda')} "
    return {"∞": " infinity ", "∗": "*", "†": " dagger ", "’": "'"}.get(char, char)


def key(text: str) -> tuple[str, ...]:
    text = re.sub(r"\\[`'^\"~]\s*", "", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda m: f" {SYMBOLS.get(m[1].lower(), '')} ", text)
    text = unicodedata.normalize("NFKD", re.sub(r"[{}]", "", text))
    text = "".join(spell(c) for c in text if not unicodedata.combining(c)).lower()
    words = re.findall(r"[a-z]+|\d+|\*|[.;:]", re.sub(r"'s\b", "", text))
    return tuple(singular(w) for w in words if w not in ("a", "an", "the"))


def phrases(texts: Iterable[str]) -> set[tuple[str, ...]]:
    found: set[tuple[str, ...]] = set()
    for words in map(key, texts):
        for n in range(1, LONGEST + 1):
            found.update(words[i : i + n] for i in range(len(words) - n + 1))
    return found


def attested(terms: Iterable[str], corpus: set[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The distinct keys that occur in the corpus, in their first order; lone letters are dropped."""
    keys = dict.fromkeys(key(term.strip().rstrip(".;")) for term in terms)
    return [k for k in keys if k in corpus and len("".join(k)) > 2]


def score(texts: Iterable[str], reference: Iterable[str], predicted: Iterable[str]) -> dict[str, float]:
    corpus = phrases(texts)
    gold, found = set(attested(reference, corpus)), attested(predicted, corpus)
    ranks = [rank for rank, k in enumerate(found, 1) if k in gold]
    return {
        "reference": len(gold),
        "predicted": len(found),
        "precision": len(ranks) / max(len(found), 1),
        "recall": len(ranks) / len(gold),
        "f1": 2 * len(ranks) / (len(found) + len(gold)),
        "average_precision": sum(n / rank for n, rank in enumerate(ranks, 1)) / len(gold),
    }


def lines(path: str | Path) -> list[str]:
    return [line for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()]


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    texts = [json.loads(line)["text"] for line in lines(sys.argv[1])]
    reference = [term for path in sys.argv[2].split(",") for term in lines(path)]
    for path in sys.argv[3:]:
        figures = score(texts, reference, lines(path))
        print(path, *(f"{name}={round(value, 3)}" for name, value in figures.items()))
