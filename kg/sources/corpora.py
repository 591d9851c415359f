"""The corpora that have a name, and where a source's files are."""

from pathlib import Path

from extractors.errors import MathkgError

SAMPLE = Path(__file__).parent.parent / "sample" / "abstracts.jsonl"
FETCHED = {"tac": "tac/tac_abstracts.json", "nlab": "nlab/nlab_examples.csv"}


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
