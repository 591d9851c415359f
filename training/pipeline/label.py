"""Have en_core_web_trf tag and parse the sentences: python -m training.pipeline.label LABELS"""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import spacy

from extractors.language.models import model_input
from extractors.language.reading import FORMULA_TAG, is_formula
from training.pipeline.corpus import labelling_plan

TEACHER = "en_core_web_trf"


class Labelled(NamedTuple):
    """A sentence with the teacher's labels. `heads` count from the sentence's first word."""

    words: list[str]
    tags: list[str]
    heads: list[int]
    deps: list[str]


def read_labels(folder: Path, pattern: str) -> list[Labelled]:
    """The sentences of the sets whose names match `pattern`."""
    paths = sorted(folder.glob(f"{pattern}.json"))
    return [Labelled(*row) for path in paths for row in json.loads(path.read_text(encoding="utf-8"))]


def label(data: Path, folder: Path) -> None:
    """Write one file for each set of sentences that does not have one yet."""
    import torch  # the other scripts read labels without it

    teacher = spacy.load(TEACHER, exclude=["ner", "lemmatizer", "attribute_ruler"])
    folder.mkdir(parents=True, exist_ok=True)
    for name, sentences in labelling_plan(data):
        if (path := folder / f"{name}.json").exists():
            continue
        sentences.sort(key=len)  # so that batches need little padding
        docs = (model_input(teacher.vocab, words, [], [len(words)]) for words in sentences)
        with torch.autocast("cpu", torch.bfloat16):
            rows = [
                Labelled(
                    words,
                    [FORMULA_TAG if is_formula(word) else token.tag_ for word, token in zip(words, doc, strict=True)],
                    [token.head.i for token in doc],
                    [token.dep_ for token in doc],
                )
                for words, doc in zip(sentences, teacher.pipe(docs, batch_size=32), strict=True)
            ]
        path.write_text(json.dumps(rows), encoding="utf-8")
        print(name, sum(map(len, sentences)), "tokens", flush=True)


if __name__ == "__main__":
    label(Path(os.environ["MATHKG_DATA"]), Path(sys.argv[1]))
