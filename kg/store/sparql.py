"""The shipped queries, and binding values into a query as RDF terms.

A query declares a parameter with a one-variable VALUES block: `VALUES ?term { UNDEF }` must be bound, and
`VALUES ?minConnectivity { 0 }` has a default. So every file is plain SPARQL that any store runs.

A query that reads what older graphs lack says so in a comment, such as `# Format 2: sections and blocks`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from extractors.errors import MathkgError
from kg.store.results import Node

FOLDER = Path(import_module("kg.queries").__path__[0])
# Strings, IRIs and comments: the places where a brace or a keyword is only text.
_OPAQUE = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*"""|\'\'\'(?:[^'\\]|\\.|'(?!\'\'))*\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*\''''
    r"""|<[^<>"{}|^`\\\s]*>|\\.|#[^\n\r]*""",
    re.DOTALL,
)
_PARAMETER = re.compile(r"\bVALUES\s+[?$](\w+)\s*\{([^{}]*)\}", re.IGNORECASE)
_NEEDS = re.compile(r"^# Format (\d++): (.+?)\.?$", re.MULTILINE)


def skeleton(sparql: str) -> str:
    """The query with its strings, IRIs and comments blanked out, every other character in its place."""
    return _OPAQUE.sub(lambda found: " " * len(found[0]), sparql)


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    name: str = ""

    @property
    def description(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")

    @property
    def parameters(self) -> dict[str, str | None]:
        """Each declared parameter's default, as SPARQL; None if it must be bound."""
        blocks = _PARAMETER.finditer(skeleton(self.text))
        defaults = {block[1]: self.text[block.start(2) : block.end(2)].strip() for block in blocks}
        return {name: None if default == "UNDEF" else default for name, default in defaults.items()}

    @property
    def needs(self) -> list[tuple[str, int]]:
        """What it reads that older graphs lack, and the format that brought it."""
        return [(what, int(version)) for version, what in _NEEDS.findall(self.text)]

    def has_subject(self, variable: str) -> bool:
        """Whether the variable opens a triple pattern, where no literal can stand."""
        return bool(re.search(rf"[{{.]\s*[?$]{re.escape(variable)}\s", skeleton(self.text)))

    def bound(self, values: Mapping[str, Sequence[Node]]) -> str:
        """The query with each value, written by the RDF library, in a VALUES block of its variable."""
        if not values:
            return self.text
        bare = skeleton(self.text)
        written = {name: f" {' '.join(map(str, nodes))} " for name, nodes in values.items()}
        blocks = [block for block in _PARAMETER.finditer(bare) if block[1] in values]
        edits = [(*block.span(2), written[block[1]]) for block in blocks]
        for name in values.keys() - {block[1] for block in blocks}:
            if not re.fullmatch(r"\w+", name) or not re.search(rf"[?$]{name}\b", bare):
                known = ", ".join(self.parameters or dict.fromkeys(re.findall(r"[?$](\w+)", bare))) or "none"
                raise MathkgError(f"The query has no variable {name!r} to bind. It has: {known}.")
            at = _pattern_start(bare)
            edits.append((at, at, f" VALUES ?{name} {{{written[name]}}} "))
        text = self.text
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return text


def _pattern_start(bare: str) -> int:
    """Just inside the outermost graph pattern: the first brace that opens neither an expression's nor a template."""
    for brace in re.finditer(r"\{", bare):
        before = bare[: brace.start()]
        if before.count("(") == before.count(")") and not before.rstrip().upper().endswith("CONSTRUCT"):
            return brace.end()
    return len(bare)


@cache
def shipped(name: str) -> Query:
    """The query in `queries/NAME.rq`. Those in subfolders serve mathkg's own commands and are not listed."""
    return Query((FOLDER / f"{name}.rq").read_text(encoding="utf-8"), name)


@cache
def catalogue() -> Mapping[str, Query]:
    """The queries meant for users, by name."""
    return {path.stem: shipped(path.stem) for path in sorted(FOLDER.glob("*.rq"), key=lambda path: path.stem)}
