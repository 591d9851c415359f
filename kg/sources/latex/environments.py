"""`\\begin` and `\\end`, and the other ways to open a formula."""

import re
from functools import partial

from kg.model.document import locate
from kg.sources.latex.cursor import BLANK_LINE, Cursor
from kg.sources.latex.macros import STAR, Macro, read_name, read_signature
from kg.sources.latex.scanner import CODE_ARGUMENT, Handler, Scanner
from kg.sources.prose import DIAGRAM, Prose

# Each displayed environment, and the one that holds its lines within `$$…$$`.
DISPLAYS = {
    **dict.fromkeys(("equation", "displaymath", "dmath", "math"), ""),
    **dict.fromkeys(("align", "eqnarray", "flalign", "alignat", "aligned", "split"), "aligned"),
    **dict.fromkeys(("gather", "multline"), "gathered"),
    **{name: name for name in ("array", "cases", "matrix", "pmatrix", "bmatrix")},
}
DRAWING = re.compile(r"tikz.*|.*picture|xy|CD|diagram|prooftree|forest|mathpar")
HIDDEN = re.compile(
    r"thebibliography|bibdiv|biblist|references|theindex|comment|[Vv]erbatim|lstlisting|minted|alltt|filecontents"
    r"|algorithmic|rawhtml|CCSXML"
)
DEFINITION = re.compile(r"(?i)(?:my|sub|num)?(?:d[eé]f(?:n+|i|in|init[a-z]*|s|ns)?|dfn|df)")
THEOREM = re.compile(r"(?i)(?:my|main)?(?:th[eé]or[eè]me?|thm|theo|lem(?:m[ae])?|prop(?:n|osition)?|cor(?:ollary|o)?)")
THEOREM_TITLE = re.compile(r"(?i)(?!proof)(?:\w+ )?(?:th.{1,3}or.{1,3}m|lemm|proposition|corollar|conjecture|claim)")
LISTS = {"enumerate": 0, "itemize": None}
TABLES = {"tabular": 1, "longtable": 1, "tabularx": 2}
LAYOUT_ARGUMENTS = {**TABLES, "minipage": 1, "multicols": 1, "list": 2, "wrapfigure": 2, "subfigure": 1, "spacing": 1}
LAYOUT = frozenset({*LAYOUT_ARGUMENTS, "enumerate", "itemize", "description", "figure", "table"})
MATH_TOKEN = re.compile(rf"\\(?:begin|end) ?\{{[^{{}}\n]*+\}}|\\(?:[A-Za-z]++|.)|%[^\n]*+|{BLANK_LINE.pattern}")
COLUMN_COUNT = re.compile(r"\A\s*\{\d+\}")


def begin(scanner: Scanner, cursor: Cursor) -> None:
    name = cursor.argument().strip()
    base, role = name.rstrip("*"), _role(name, scanner)
    if base in DISPLAYS:
        _environment_formula(name, scanner, cursor)
    elif role == "hidden" or HIDDEN.fullmatch(base):
        _skip(cursor)
        scanner.prose.paragraph()
    elif role == "formula":
        scanner.formula(_skip(cursor).text, cursor, cursor.command_at, display=True)
    elif base == "tikzcd":
        scanner.formula(
            f"\\begin{{tikzcd}}{_skip(cursor).text}\\end{{tikzcd}}", cursor, cursor.command_at, display=True
        )
    elif role == "drawing" or DRAWING.fullmatch(base):
        _skip(cursor)
        scanner.write(f" $${DIAGRAM}$$ ", cursor, cursor.command_at)
    elif name == "document":
        _begin_document(scanner)
    elif name == "abstract":
        begin_abstract(scanner)
    elif base in ("keyword", "keywords"):
        scanner.metadata.setdefault("keywords", []).append(scanner.plain(_skip(cursor)))
    elif role == "definition":
        scanner.prose.paragraph()
        title = scanner.plain(cursor.inner(cursor.option() or ""))
        scanner.statements.append((scanner.prose.length, title.strip(" ,;")))
    elif f"begin {name}" in scanner.macros.table and base not in LAYOUT:
        scanner.prose.paragraph()
        scanner.scan(scanner.macros.expand(f"begin {name}", cursor))
    elif role == "theorem":
        title = _begin_block(base, scanner, cursor)
        scanner.statements.append((scanner.prose.length, title))
    else:
        _begin_block(base, scanner, cursor)


def end(scanner: Scanner, cursor: Cursor) -> None:
    name = cursor.argument().strip()
    if name == "document":
        scanner.end_paragraph()
        scanner.documents -= 1
        scanner.ended = scanner.documents <= 0
    elif name == "abstract":
        end_abstract(scanner)
    elif _role(name, scanner) == "definition":
        if scanner.statements:
            scanner.prose.mark("definition", *scanner.statements.pop())
    elif f"end {name}" in scanner.macros.table and name not in LAYOUT:
        scanner.scan(scanner.macros.expand(f"end {name}", cursor))
    elif _role(name, scanner) == "theorem" and scanner.statements:
        scanner.prose.mark("theorem", *scanner.statements.pop())
    elif name in LISTS:
        del scanner.lists[-1:]
    elif name.rstrip("*") in TABLES:
        scanner.tables = max(scanner.tables - 1, 0)
    scanner.prose.paragraph()


def _role(name: str, scanner: Scanner) -> str:
    base = name.rstrip("*")
    usual = "definition" if DEFINITION.fullmatch(base) else "theorem" if THEOREM.fullmatch(base) else ""
    return scanner.declared.get(name, usual)


def _begin_block(name: str, scanner: Scanner, cursor: Cursor) -> str:
    """A theorem's name, as in `[Yoneda lemma]`, becomes a paragraph and is returned; the options of a layout do not."""
    scanner.prose.paragraph()
    scanner.tables += name in TABLES
    if name in LISTS:
        scanner.lists.append(LISTS[name])
    option, title = cursor.option(), ""
    if name in LAYOUT:
        for _ in range(LAYOUT_ARGUMENTS.get(name, 0)):
            cursor.argument()
            cursor.option()
    elif option and (name in scanner.declared or "=" not in option):
        title = scanner.plain(cursor.inner(option))
        scanner.write(title, cursor, cursor.command_at)
        scanner.prose.paragraph()
    cursor.take(CODE_ARGUMENT, after_space=False)
    return title


def _begin_document(scanner: Scanner) -> None:
    """Of the preamble's text, only an abstract is kept."""
    scanner.documents += 1
    if scanner.documents == 1 and scanner.is_file:
        preamble = scanner.prose.finish()
        scanner.prose, scanner.groups, scanner.footnotes, scanner.statements = Prose(), [], [], []
        scanner.prose.add(scanner.abstract, *locate(preamble.origins, max(preamble.text.find(scanner.abstract), 0)))
        scanner.prose.paragraph()


def begin_abstract(scanner: Scanner) -> None:
    scanner.prose.paragraph()
    scanner.abstract_start = scanner.prose.length


def end_abstract(scanner: Scanner) -> None:
    scanner.abstract = scanner.prose.since(scanner.abstract_start)
    scanner.prose.paragraph()


def _skip(cursor: Cursor) -> Cursor:
    """Move past the environment that was just opened, or its paragraph if it never ends, and give its content."""
    cursor = cursor.reader()
    start = cursor.at
    if start in cursor.environments:
        stop, cursor.at = cursor.environments[start]
    else:
        blank = BLANK_LINE.search(cursor.text, start)
        stop = cursor.at = blank.start() if blank else len(cursor.text)
    return cursor.part(start, stop)


def _formula_up_to(opening: str, closing: str, scanner: Scanner, cursor: Cursor) -> str | None:
    """The formula that was just opened. It may end in a shorthand such as `\\ee`, but not in another paragraph."""
    cursor = cursor.reader()
    if cursor.caller and closing not in cursor.text:  # A shorthand such as \be opened it.
        rest, cursor.at = cursor.text[cursor.at :], len(cursor.text)
        formula = _formula_up_to(opening, closing, scanner, cursor)
        return None if formula is None else f"{rest} {formula}"
    for match in MATH_TOKEN.finditer(cursor.text, cursor.at):
        macro = scanner.macros.table.get(match[0][1:])
        token = macro.body.strip() if macro else match[0].replace(" ", "")
        if token == closing:
            formula, cursor.at = cursor.text[cursor.at : match.start()], match.end()
            return formula
        if token == opening or match[0][0] == "\n":
            break
    return None


def _environment_formula(name: str, scanner: Scanner, cursor: Cursor) -> None:
    formula = _formula_up_to(f"\\begin{{{name}}}", f"\\end{{{name}}}", scanner, cursor)
    if formula is None and cursor.at in cursor.environments:
        formula = _skip(cursor).text
    if formula is not None and (inner := DISPLAYS[name.rstrip("*")]):
        formula = f"\\begin{{{inner}}}{COLUMN_COUNT.sub('', formula)}\n\\end{{{inner}}}"
    scanner.formula(formula or "", cursor, cursor.command_at, display=name != "math")


def bracket_formula(opening: str, closing: str, scanner: Scanner, cursor: Cursor) -> None:
    formula = _formula_up_to(opening, closing, scanner, cursor)
    scanner.formula(formula or "", cursor, cursor.command_at, display=opening == r"\[")


def declare_theorem(scanner: Scanner, cursor: Cursor) -> None:
    name = read_name(cursor)
    cursor.option()
    title = cursor.argument()
    cursor.option()
    states = THEOREM_TITLE.match(title) or THEOREM.fullmatch(name)
    scanner.declared[name] = "definition" if re.search(r"(?i)finition", title) else "theorem" if states else "remark"


def declare_by_keys(scanner: Scanner, cursor: Cursor) -> None:
    options, name = cursor.option() or "", cursor.argument()
    if re.search(r"(?:name|title) ?= ?\{?Definition", options + (cursor.option() or "")):
        scanner.declared[name] = "definition"


def declare_environment(scanner: Scanner, cursor: Cursor) -> None:
    cursor.take(STAR)
    name, defaults = cursor.argument(), read_signature(cursor)
    opening, closing = cursor.argument(long=True), cursor.argument(long=True)
    wrapped = match[1] if (match := re.match(r"\s*+\\end\{(\w++)", closing)) else ""
    if re.search(r"\\(?:comment|verbatim)\b|\\begin\{comment\}", opening):
        scanner.declared[name] = "hidden"
    elif re.search(r"\bDefinition\b", opening):
        scanner.declared[name] = "definition"
    elif DRAWING.fullmatch(wrapped) and not re.search(r"\\node|minipage", opening):
        scanner.declared[name] = "drawing"
    elif wrapped in DISPLAYS or closing.strip() in (r"\]", "$$"):
        scanner.declared[name] = "formula"
    else:
        scanner.macros.define(f"begin {name}", Macro(opening, defaults))
        scanner.macros.define(f"end {name}", Macro(closing))


COMMANDS: dict[str, Handler] = {
    "begin": begin,
    "end": end,
    "[": partial(bracket_formula, r"\[", r"\]"),
    "(": partial(bracket_formula, r"\(", r"\)"),
    "newtheorem": declare_theorem,
    "spnewtheorem": declare_theorem,
    "declaretheorem": declare_by_keys,
    "newenvironment": declare_environment,
    "renewenvironment": declare_environment,
    "excludecomment": lambda scanner, cursor: scanner.declared.update({cursor.argument(): "hidden"}),
}
