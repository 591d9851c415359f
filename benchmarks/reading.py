"""Processor time to read each public source, and to tag what was read."""

import os
import time
from pathlib import Path

from extractors.language import load
from kg.sources import read

SOURCES = ("tac/tac_abstracts.json", "arxiv-definitions", "planetmath", "leinster", "leinster-pdf", "stacks.tar.xz")
# Tagging is timed on every tenth document, and scaled up.
SAMPLE_STEP = 10


def main() -> None:
    data, pipeline = Path(os.environ["MATHKG_DATA"]), load()
    print(f"{'source':24}{'documents':>10}{'characters':>12}{'reading':>9}{'tagging':>9}")
    for source in SOURCES:
        start = time.process_time()
        texts = [document.text() for document in read([data / source], data=data, on_problem=lambda problem: None)]
        reading = time.process_time() - start
        sample = texts[::SAMPLE_STEP]
        size, sample_size = (sum(len(text.content) for text in some) for some in (texts, sample))
        start = time.process_time()
        pipeline.tag(sample)
        tagging = (time.process_time() - start) * size / sample_size
        print(f"{source:24}{len(texts):10,}{size:12,}{reading:8.1f}s{tagging:8.1f}s")


if __name__ == "__main__":
    main()
