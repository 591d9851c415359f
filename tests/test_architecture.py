"""The rules of docs/architecture.md that a machine can check."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def offenders(package, pattern):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    return [file.name for file in files if re.search(pattern, file.read_text(encoding="utf-8"), re.MULTILINE)]


def test_extractors_know_nothing_of_the_graph():
    assert offenders("extractors", r"^\s*(from|import) (kg|rdflib|pyoxigraph)\b") == []


def test_no_query_hides_in_a_python_string():
    assert offenders("kg", r"(SELECT|CONSTRUCT|ASK)\b[^\n]*\{ *\?\w+ ") == []
