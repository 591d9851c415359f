"""Print the Markdown table of docs/evaluation.md: the extractors of Collard et al. (2022) beside ours.

    python benchmarks/paper.py [EXTRACTOR...]

It reads the folder that MATHKG_DATA names, and the scorer bin/yardstick.py beside that folder.
"""

import json
import runpy
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import kg
from kg.evaluation import Score
from kg.sources.datafolder import data_folder

EXTRACTORS = ("dygie", "opentapioca", "parmenides", "textrank")
LISTS = ("author", "nlab", "nps")
HEADER = ("Extractor", "Terms", "`author` by the yardstick", "`author`", "`nlab`", "`nps`", "`combined`")


def main(extractors: Sequence[str]) -> None:
    data = data_folder(None)
    paper, yardstick = data / "tac/paper", _yardstick(data)
    with tempfile.TemporaryDirectory() as scratch:
        # Verbatim lists are counted as they stand, so the smallest corpus will do.
        published = kg.build(
            "sample",
            Path(scratch, "published"),
            references={name: paper / f"{name}_extractive.txt" for name in LISTS},
            import_terms={name: paper / f"{name}_extractive.txt" for name in EXTRACTORS},
            verbatim=True,
        ).evaluate()
        graph = kg.build(
            "tac",
            Path(scratch, "tac"),
            extractors=["termhood", *extractors],
            import_terms={f"raw-{name}": paper / f"{name}.txt" for name in EXTRACTORS},
        )
        scores = graph.evaluate()
        rows = [HEADER, ("---",) * len(HEADER)]
        for name in EXTRACTORS:
            raw = yardstick(_lines(paper / f"{name}.txt"))
            rows.append((f"`{name}`", "as the paper counted", "", *_cells(published, name)))
            rows.append(("", "the original's raw list", raw, *_cells(scores, f"raw-{name}")))
            if name in extractors:
                ours = yardstick([term.label for term in graph.terms(extractor=name)])
                rows.append(("", "**ours**", ours, *_cells(scores, name)))
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


def _yardstick(data: Path) -> Callable[[list[str]], str]:
    score = runpy.run_path(str(data.parent / "bin/yardstick.py"))["score"]
    texts = [json.loads(line)["text"] for line in _lines(data / "tac/corpus.jsonl")]
    keywords = _lines(data / "tac/paper/author.txt")
    return lambda terms: "{precision:.2f} / {recall:.2f} / {f1:.2f}".format(**score(texts, keywords, terms))


def _cells(scores: Sequence[Score], run: str) -> Iterator[str]:
    chosen = {s.reference: s for s in scores if (s.extractor, s.tier, s.filtered) == (run, "all", False)}
    for name in (*LISTS, "combined"):
        score = chosen[name]
        ratios = (score.precision, score.recall, score.f1) if name == "author" else (score.f1,)
        yield " / ".join(f"{ratio:.2f}" for ratio in ratios) + ("" if score.independent else "\\*")


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


if __name__ == "__main__":
    try:
        main(sys.argv[1:] or EXTRACTORS)
    except (kg.MathkgError, OSError) as error:
        sys.exit(f"Error: {error}")
