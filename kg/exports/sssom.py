"""Mappings to Wikidata as SSSOM TSV (https://w3id.org/sssom)."""

import csv
import json
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import TextIO

from kg.model.cells import safe_cell
from kg.model.curation import BY_CURATION
from kg.model.vocabulary import PREFIXES

_COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
    "comment",
)
_PREFIXES = {
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": PREFIXES["skos"],
    "wikidata": PREFIXES["wd"],
}
_LICENSE = "https://w3id.org/sssom/license/unspecified"  # the mappings are the user's to license


def write_sssom(rows: Iterable[Mapping[str, object]], out: TextIO, *, base: str, least: float = 0) -> None:
    """Write a mapping set with its metadata header, sorted by term.

    A row has the IRIs `term` (under `base`), `predicate` and `item`, and `label`, `itemLabel`, `confidence`, `reason`.
    `least` is the connectivity that they were filtered by.
    """
    prefixes = {**_PREFIXES, "term": base}
    header = [
        "curie_map:",
        *(f"  {prefix}: {_yaml(iri)}" for prefix, iri in sorted(prefixes.items())),
        f"mapping_set_id: {_yaml(base + 'mappings')}",
        f"license: {_yaml(_LICENSE)}",
        "mapping_tool: mathkg",
        f"mapping_tool_version: {_yaml(version('mathkg'))}",
    ]
    header += [f"comment: {_yaml(f'Only the terms with a connectivity of {least:g} or more')}"] * bool(least)
    out.writelines(f"#{line}\n" for line in header)
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows(sorted(_cells(row, prefixes) for row in rows))


def _cells(row: Mapping[str, object], prefixes: Mapping[str, str]) -> tuple[str, ...]:
    def curie(column: str, prefix: str) -> str:
        return f"{prefix}:{str(row[column]).removeprefix(prefixes[prefix])}"

    def text(column: str) -> str:
        return safe_cell(" ".join(str(row.get(column) or "").split()))

    confidence = row.get("confidence")
    curated = f" {BY_CURATION}" in text("reason")
    return (
        curie("term", "term"),
        text("label"),
        curie("predicate", "skos"),
        curie("item", "wikidata"),
        text("itemLabel"),
        "semapv:ManualMappingCuration" if curated else "semapv:CompositeMatching",
        "" if confidence is None else f"{float(str(confidence)):.3g}",
        text("reason"),
    )


def _yaml(iri: str) -> str:
    """A quoted YAML scalar. Separators are escaped, or a spreadsheet could start a cell in the middle of it."""
    return json.dumps(iri, ensure_ascii=False).replace(",", r"\u002c").replace(";", r"\u003b")
