"""Lists of terms that users give: reference lists, and other tools' output."""

from pathlib import Path

from extractors.errors import MathkgError
from kg.sources.decoding import decode
from kg.sources.tables import read_table
from kg.spreadsheet import original_cell

TERM_COLUMNS = ("term", "terms", "label", "keyword", "keywords", "phrase", "concept")
_CONTROLS = dict.fromkeys([*range(9), *range(10, 32), 0xFFFE, 0xFFFF], " ")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise MathkgError(f"Cannot read {path}: {error.strerror}.") from error
    except MathkgError as error:
        raise MathkgError(f"Cannot read {path}: {error}") from error


def read_term_list(path: Path) -> list[str]:
    """The distinct entries, in order: a file's lines, a table's term column, or the phrases that DyGIE++ predicted."""
    text = read_text(path)
    try:
        entries = _entries(text, path.suffix.lower())
    except MathkgError as error:
        raise MathkgError(f"{path}: {error}") from error
    if not (distinct := [entry.translate(_CONTROLS) for entry in dict.fromkeys(entries) if entry.strip()]):
        raise MathkgError(f"{path} lists no terms. Give one a line.")
    return distinct


def _entries(text: str, suffix: str) -> list[str]:
    if suffix in (".json", ".jsonl"):
        from extractors.dygie import read_predictions

        return read_predictions(text)
    if suffix not in (".csv", ".tsv"):
        return text.splitlines()
    header, rows = read_table(text.splitlines(keepends=True), lambda cell: cell.lower() in TERM_COLUMNS)
    column = next((number for number, name in enumerate(header) if name.lower() in TERM_COLUMNS), 0)
    return [original_cell(row.cells[column]) for row in rows if column < len(row.cells)]
