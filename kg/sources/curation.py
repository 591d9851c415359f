"""A curation, from a spreadsheet."""

import re
from pathlib import Path

from extractors.errors import FileError, MathkgError
from extractors.identity import Key, term_key
from kg.model.cells import original_cell
from kg.model.curation import ACTIONS, CLAIMS, ITEM, PAGE, Curation, Decision, names_a_term, sense_name, split_value
from kg.sources.decoding import decode
from kg.sources.files import read_bytes
from kg.sources.spreadsheets import is_workbook, read_tables
from kg.sources.tables import Row, Table, read_table

# A file of one of these names in the graph's folder applies to every build there.
CURATIONS = ("curation.csv", "curation.xlsx", "curation.ods")
_NEEDS_VALUE = {
    "merge": "the term to merge into",
    "split": "a qualifier and some documents, as in “graph theory: trees.tex; paths.tex”",
    "relabel": "the new label",
    "define": "the definition",
    "link": "a Wikidata ID or an nLab page",
    **dict.fromkeys(CLAIMS, "another term"),
}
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
    _refuse_circles(curation, path)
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
    key, qualifier = sense_name(renamed.get(term_key(decision.term), decision.term))
    decision = decision._replace(key=key, qualifier=qualifier)
    if not names_a_term(decision.action, decision.value):
        return decision
    other, qualifier = sense_name(renamed.get(term_key(decision.value), decision.value))
    return decision._replace(other=other, other_qualifier=qualifier)


def _refuse_circles(curation: Curation, path: Path) -> None:
    into = {key: each.other for key, each in curation.of("merge").items() if each.other != key}
    for key, target in into.items():
        for _ in into:
            if target == key:
                raise FileError(f"{curation.of('merge')[key].place}: the merges of {key!r} go round in a circle.", path)
            target = into.get(target, target)


def _decision(fields: list[str], row: Row, place: str, path: Path) -> Decision | None:
    """None for a row without a decision, so that a listing of all terms can be marked up in place."""
    cells = dict(zip(fields, (" ".join(original_cell(cell).split()) for cell in row.cells), strict=False))
    term, action, value, note = (cells.get(field, "") for field in COLUMNS)
    if not (action := re.sub(r"[ _]", "-", action.lower())):
        return None
    if action not in ACTIONS:
        raise FileError(f"{place}: unknown decision {action!r}. Choose from {', '.join(ACTIONS)}.", path)
    if not term_key(term):
        raise FileError(f"{place}: {action} needs a term.", path)
    if action in _NEEDS_VALUE and not term_key(value):
        raise FileError(f"{place}: {action} needs {_NEEDS_VALUE[action]} in the value column.", path)
    if action == "link" and "://" in value and not (ITEM.fullmatch(value) or PAGE.fullmatch(value)):
        raise FileError(f"{place}: {value} is neither a Wikidata item nor an nLab page.", path)
    if action == "split" and not all(split_value(value)):
        raise FileError(f"{place}: split needs {_NEEDS_VALUE[action]} in the value column.", path)
    key, qualifier = sense_name(term)
    return Decision(place, action, term, key, value, note, qualifier)
