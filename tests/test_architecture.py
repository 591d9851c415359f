"""The rules of docs/architecture.md that a machine can check. import-linter holds the layers."""

import ast
import re
from pathlib import Path

import grimp
import networkx
import pytest

ROOT = Path(__file__).parent.parent
QUERIES = sorted(path for path in (ROOT / "queries").rglob("*") if path.suffix in (".rq", ".ru"))
# A query form or an update, and then a pattern that holds a variable, or a graph's name.
SPARQL = re.compile(
    r"\b(?:SELECT|CONSTRUCT|ASK|DESCRIBE|INSERT|DELETE)\b[^{]*\{.*?[?$]\w+\s|\b(?:DROP|MOVE|CLEAR)\b[A-Z ]*<", re.DOTALL
)


def strings_in(source):
    """Each string of a module, with the constant parts of an f-string run together."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value for part in node.values if isinstance(part, ast.Constant))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def holds_a_query(source):
    return any(map(SPARQL.search, strings_in(source)))


@pytest.mark.parametrize("query", QUERIES, ids=lambda path: str(path.relative_to(ROOT / "queries")))
def test_a_query_in_a_python_string_would_be_noticed(query):
    assert holds_a_query(f"text = {query.read_text(encoding='utf-8')!r}")


def test_no_query_hides_in_a_python_string():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "kg").rglob("*.py")}
    assert len(sources) > 100
    assert [path.name for path, source in sources.items() if holds_a_query(source)] == []


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions, and those for types alone, count."""
    imports = grimp.build_graph("kg", "extractors", cache_dir=None)
    network = networkx.DiGraph(
        {module: imports.find_modules_directly_imported_by(module) for module in imports.modules}
    )
    assert network.number_of_edges() > 300
    assert [circle for circle in networkx.strongly_connected_components(network) if len(circle) > 1] == []


def test_only_the_api_lies_loose():
    assert sorted(path.name for path in (ROOT / "kg").glob("*.py")) == ["__init__.py", "__main__.py", "graph.py"]
