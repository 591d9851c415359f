"""A curation, from a spreadsheet."""

from pathlib import Path

from extractors.errors import FileError, MathkgError
from extractors.identity import Key, term_key
from kg.model.cells import original_cell
from kg.model.curation import ACTIONS, ITEM, PAGE, Curation, Decision, other_term
from kg.sources.decoding import decode
from kg.sources.spreadsheets import is_workbook, read_tables
from kg.sources.tables import Row, Table, read_table
from kg.sources.term_lists import read_bytes

# A file of one of these names in the graph's folder applies to every build there.
CURATIONS = ("curation.csv", "curation.xlsx", "curation.ods")
_NEEDS_VALUE = {"merge": "the term to merge into", "relabel": "the new label", "link": "a Wikidata ID or an nLab page"}
COLUMNS = {
    "term": ("term", "label", "concept"),
    "action": ("decision", "action"),
    "value": ("value", "target", "argument"),
    "note": ("note", "notes", "comment"),
}
_FIELD_OF = {name: field for field, names in COLUMNS.items() for name in names}


def curation_in(folder: Path) -> Path | None:
    found = [folder / name for name in CURATIONS if (folder / name).is_file()]
    if len(found) > 1:
        raise FileError(f"{folder} has both {found[0].name} and {found[1].name}. Keep one, or give --curation.", folder)
    return found[0] if found else None


def read_curation(path: Path) -> Curation:
    try:
        tables = [(place, _fields(header), list(rows)) for place, (header, rows) in _tables(path).items()]
    except FileError:
        raise
    except MathkgError as error:
        raise FileError(f"{path}: {error}.", path) from error
    if not (tables := [table for table in tables if {"term", "action"} <= set(table[1])]):
        raise FileError(f"{path} needs a header row with the columns term, decision, value and note.", path)
    found = (_decision(fields, row, f"{place}:{row.line}", path) for place, fields, rows in tables for row in rows)
    decisions = list(filter(None, found))
    renamed = {term_key(decision.value): decision.term for decision in decisions if decision.action == "relabel"}
    curation = Curation(tuple(_by_old_names(decision, renamed) for decision in decisions))
    curation.merges()
    return curation


def _tables(path: Path) -> dict[str, Table]:
    """By how messages name them: the file's one table, or a workbook's sheets."""

    def is_column(cell: str) -> bool:
        return cell.lower() in _FIELD_OF

    if not is_workbook(data := read_bytes(path)):
        return {path.name: read_table(decode(data).splitlines(keepends=True), is_column)}
    sheets = read_tables(data, is_column)
    return {f"{path.name}, sheet {name}" if len(sheets) > 1 else path.name: table for name, table in sheets.items()}


def _fields(header: tuple[str, ...]) -> list[str]:
    return [_FIELD_OF.get(name.lower(), "") for name in header]


def _by_old_names(decision: Decision, renamed: dict[Key, str]) -> Decision:
    """A row may call a term by the label that another row gave it."""
    if decision.action == "relabel":
        return decision
    key = term_key(renamed.get(decision.key, decision.term))
    names_term = decision.action == "merge" or other_term(decision)
    return decision._replace(key=key, value=(names_term and renamed.get(term_key(decision.value))) or decision.value)


def _decision(fields: list[str], row: Row, place: str, path: Path) -> Decision | None:
    """None for a row without a decision, so that a listing of all terms can be marked up in place."""
    cells = dict(zip(fields, (" ".join(original_cell(cell).split()) for cell in row.cells), strict=False))
    term, action, value, note = (cells.get(field, "") for field in COLUMNS)
    if not (action := action.lower()):
        return None
    if action not in ACTIONS:
        raise FileError(f"{place}: unknown decision {action!r}. Choose from {', '.join(ACTIONS)}.", path)
    if not term_key(term):
        raise FileError(f"{place}: {action} needs a term.", path)
    if action in _NEEDS_VALUE and not term_key(value):
        raise FileError(f"{place}: {action} needs {_NEEDS_VALUE[action]} in the value column.", path)
    if action == "link" and "://" in value and not (ITEM.fullmatch(value) or PAGE.fullmatch(value)):
        raise FileError(f"{place}: {value} is neither a Wikidata item nor an nLab page.", path)
    return Decision(place, action, term, term_key(term), value, note)
