"""Tokens per second of processor time through `Pipeline.tag`, on the data that MATHKG_DATA names."""

import gzip
import json
import os
import time
from pathlib import Path

from extractors.language import load
from extractors.text import Text

BATCH_TEXTS = 100


def speed(texts: list[Text], *, parse: bool) -> float:
    pipeline = load(parse=parse)
    began = time.process_time()
    batches = (pipeline.tag(texts[first : first + BATCH_TEXTS]) for first in range(0, len(texts), BATCH_TEXTS))
    return sum(len(tokens.words) for batch in batches for tokens, _ in batch) / (time.process_time() - began)


if __name__ == "__main__":
    data = Path(os.environ["MATHKG_DATA"])
    abstracts = [Text(json.loads(line)["text"]) for line in (data / "tac/corpus.jsonl").read_text("utf-8").splitlines()]
    with gzip.open(data / "arxiv-definitions/definitions-CT-all.txt.gz", "rt", encoding="utf-8") as lines:
        definitions = list(map(Text, lines))
    print(f"TAC abstracts, tagged: {speed(abstracts, parse=False):,.0f}")
    print(f"arXiv definitions, tagged: {speed(definitions, parse=False):,.0f}")
    print(f"TAC abstracts, parsed: {speed(abstracts, parse=True):,.0f}")
