"""The corpora that have a name, and where a source's files are."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from extractors.errors import MathkgError
from kg.sources.datafolder import NLAB_SENTENCES, TAC_ABSTRACTS

SAMPLE = Path(__file__).parent.parent / "sample"
FETCHED = {"tac": TAC_ABSTRACTS, "nlab": NLAB_SENTENCES}


def find_source(source: str | Path, data: Path) -> Path:
    """The file or folder that a source stands for. A corpus's name wins over a path; `./tac` is the path."""
    if source == "sample":
        return SAMPLE
    if isinstance(source, str) and (source in FETCHED or source.startswith("arxiv:")):
        path = data / (FETCHED.get(source) or f"arxiv/{source.removeprefix('arxiv:')}")
        if path.exists():
            return path
        if not Path(source).exists():
            raise MathkgError(f"The corpus {source} is not in {data}. Get it with: mathkg fetch {source}")
    if source == "" or not Path(source).exists():
        raise MathkgError(
            f"No such file or folder: {source}. A source is a file, a folder, or one of sample, tac, nlab "
            "and arxiv:CATEGORY."
        )
    return Path(source)


def without_folders(text: str, sources: Sequence[Path]) -> str:
    """Messages with each path cut down to its part within the source. Of several folders, each keeps its own name."""
    shown: dict[str, str] = {}
    for path in sources:
        root = path if path.is_dir() else path.parent
        name = root.resolve().name if path.is_dir() and len(sources) > 1 else ""
        for spelling in {str(root), str(root.absolute()), str(root.resolve())} - {".", os.sep}:
            shown |= {spelling + os.sep: name and f"{name}/", f"{spelling}:": f"{name or '.'}:"}
    paths = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
    return re.sub(rf"(?<![^\s(“'])(?:{paths})", lambda path: shown[path[0]], text) if shown else text
