"""What the additions to Markdown mean, as elements of the tree."""

import re
from typing import Protocol

from kg.sources.pages.extensions import OPAQUE, MarkdownFinder, attributes_of
from kg.sources.pages.heads import named_kind
from kg.sources.pages.spans import Span, add_formula, add_span
from kg.sources.pages.tree import HEADINGS, Excerpt, Tree

# MyST's directives that show no prose.
CODE_DIRECTIVE = re.compile(
    r"code.*|sourcecode|literalinclude|include|raw|image|eval-rst|mermaid|graphviz|glue.*|toctree|tableofcontents"
    r"|contents|bibliography|footbibliography|youtube|iframe|todo|comment|meta|highlight|ipython.*|jupyter.*|auto\w+"
    r"|r|python|julia|ojs|dot|bash|sql|csv-table|embed"
)
OPTIONS = re.compile(
    r"\s*?(?:---\n(?:[\w-]++:.*+\n|[ \t-]{2}.*+\n(?<!---\n))*+---$|(?:[ \t]*+:[\w-]++:.*+\n?)++)", re.MULTILINE
)
OPTION = re.compile(r"(?m)^[ \t]*+:?([\w-]++):[ \t]*+(.*?)[ \t]*+$")
REF_ROLES = {"eq": "bracketed", "numref": "heading", "prf:ref": "heading", "ref": "name", "doc": "name"}
PROSE_ROLES = re.compile(r"term|index|abbr|download|dfn|emphasis|strong|sub|sup|subscript|superscript|u|underline|sc")
TITLED = re.compile(r"(.*?)\s*<([^<>]++)>", re.DOTALL)
# "thm - Zorn's lemma": how notes in a vault are told apart.
KIND_PREFIX = re.compile(r"([A-Za-z]{2,11}+) *+[-–] +")
# Quarto tells a block's kind by its label.
CROSS_REFERENCE = re.compile(r"(?i)(thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|eq|sec|fig|tbl)-.+")
KEY = re.compile(r"-?@([\w:.-]*\w)")
DRAWING = re.compile(r"(?s)\\begin\{(tikzcd|tikzpicture|CD)\}.*?\\end\{\1\}")
# The nLab names categories so: Set, FinSet, sSet.
CATEGORY_NAME = re.compile(r"[a-z]{0,2}(?:[A-Z][a-z]{1,3}|Mod|Cat){1,4}")


class Reader(Protocol):
    tree: Tree
    is_nlab: bool

    def blocks(self, source: Excerpt) -> None: ...

    def inline(self, source: Excerpt) -> None: ...


def add_extension(reader: Reader, span: Span, source: Excerpt, finder: MarkdownFinder) -> None:
    start, end, kind, match = span
    tree, offset = reader.tree, source.offset(start)

    def part(group: str) -> Excerpt:
        return source.part(*match.span(group))

    if kind in ("directive", "admonition"):
        lines = source.part(match.end() + 1, end)
        lines = (
            lines.part(0, len(re.sub(r"(?m)^[ \t>]*+:::++[ \t]*+\Z", "", lines.text))) if kind == "directive" else lines
        )
        margin = re.escape(match.string[match.start() : start]) + (r"(?: {4}|\t)" if kind == "admonition" else "")
        title = part("argument") if kind == "directive" else _unquoted(part("admonition_title"))
        add_directive(reader, match[f"{kind}_name"], title, lines.unindented(re.compile(margin)))
    elif kind == "opening":
        _open_div(tree, match["opening_attributes"], offset)
    elif kind == "closing":
        tree.close(tree.innermost("div", opener="fence"))
    elif kind == "callout":
        tree.open[-1].attributes["class"] = (
            match["callout_name"].lower() if named_kind(match["callout_name"].lower()) else ""
        )
        _wrapped(reader, "div", part("callout_title"), {"class": "title"})
    elif kind == "heading":
        _wrapped(
            reader, f"h{len(match['hashes'])}", part("heading_text").part(0, len(match["heading_text"].rstrip("# \t")))
        )
    elif kind in ("target", "block_id"):
        name = match["target_name"] or f"^{match['block_name']}"
        tree.leaf("#target" if kind == "target" else "#label", offset, id=name.strip())
    elif kind == "role":
        _add_role(reader, match["role_name"], part("role_text"))
    elif kind == "wiki":
        _add_wiki_link(reader, match, part("wiki_text"))
    elif kind == "shortcode":
        _add_shortcode(tree, match, source.text[match.end() : end], offset, is_paired=finder.is_paired(match))
    elif kind == "spanned":
        _wrapped(reader, "span", part("spanned_text"), attributes_of(match["spanned_attributes"]))
    elif kind == "braced":
        _add_attributes(tree, attributes_of(match[0]), offset)
    elif kind == "citation":
        _add_citation(tree, match[0], offset)
    elif kind == "note":
        _wrapped(reader, "#aside", part("note_text"))
    elif kind == "address":
        tree.leaf("#cite", offset, shown=match[0].strip("<>").partition("?")[0])
    elif kind == "equation_ref":
        tree.leaf("#ref", offset, label=match["equation_label"].removeprefix("eq:"), style="bracketed")
    else:
        add_span(tree, span, source)


def _wrapped(reader: Reader, tag: str, text: Excerpt, attributes: dict[str, str] | None = None) -> None:
    element = reader.tree.start(tag, text.offset(0), attributes)
    reader.inline(text)
    reader.tree.close(element)


def _unquoted(title: Excerpt) -> Excerpt:
    return title.part(*quoted.span(1)) if (quoted := re.search(r'"(.*)"', title.text)) else Excerpt("")


def _open_div(tree: Tree, written: str, offset: int) -> None:
    """Pandoc's `::: {.theorem #label}`, the nLab's `+-- {: .num_defn}`, and Docusaurus's `:::note Title`."""
    if titled := re.fullmatch(r"\s*+([\w-]++)[ \[]*+([^{}]*?)[\]:\s]*+", written):
        attributes = {"class": titled[1], "title": titled[2]}
    else:
        attributes = attributes_of(written)
    by_label = CROSS_REFERENCE.fullmatch(attributes.get("id", "")) if ":" not in written[:4] else None
    classes = f"{attributes.get('class', '')} {by_label[1] if by_label else ''}"
    is_numbered = "num_" in classes or ("id" in attributes and "un_" not in classes and "unnumbered" not in classes)
    # Quarto hides these only in some formats.
    classes = classes.replace("content-hidden", "") if attributes.get("when-format", "html") != "html" else classes
    tree.start("div", offset, {**attributes, "class": classes, "opener": "fence", "numbered": "yes" * is_numbered})


def _add_attributes(tree: Tree, attributes: dict[str, str], offset: int) -> None:
    """Those of a heading. Elsewhere only a label matters."""
    if tree.open[-1].tag in HEADINGS:
        tree.open[-1].attributes |= attributes
    elif "id" in attributes:
        tree.leaf("#label", offset, id=attributes["id"])


def add_fence(reader: Reader, opening: Excerpt, content: Excerpt) -> None:
    """`opening` is the first line of a fenced block."""
    tree, offset = reader.tree, opening.offset(0)
    match = re.match(r"\s*+[`~]++\s*+(?:\{([\w:-]++)(\}|[ ,])|(?P<language>[\w-]*+))", opening.text)
    language = (match["language"] or "").lower() if match else ""
    if match and (match[2] == "}" or (match[1] and named_kind(match[1]))):  # The second is bookdown's.
        title = opening.part(match.end()) if match[2] == "}" else Excerpt("")
        add_directive(reader, match[1], title, content)
    elif language.startswith("ad-"):  # Obsidian's admonitions.
        given = re.match(r"title:(.*+)\n?", content.text)
        title = content.part(*given.span(1)) if given else Excerpt("")
        add_directive(reader, language[3:], title, content.part(given.end() if given else 0))
    elif language == "math":
        add_formula(tree, content.text, offset, display=True)
    elif language in ("tikz", "tikzcd"):
        _add_drawing(tree, content)
    else:
        tree.leaf("#code", offset)


def _add_drawing(tree: Tree, content: Excerpt) -> None:
    if "\\end{" in content.text and (drawing := DRAWING.search(content.text)):
        tex = re.sub(r"(\\.)|%.*+", r"\1", drawing[0])
        tree.leaf("#tex", content.offset(drawing.start()), tex=re.sub(r"\n\s*\n", "\n", tex))
    else:
        tree.leaf("#code", content.offset(0))


def add_directive(reader: Reader, name: str, argument: Excerpt, content: Excerpt) -> None:
    """One of MyST's. Its options stand at the start of its content."""
    tree, offset, name = reader.tree, argument.offset(0) or content.offset(0), name.lower()
    written = OPTIONS.match(content.text)
    options = dict(OPTION.findall(written[0])) if written else {}
    body, label = content.part(written.end() if written else 0), options.get("label") or options.get("name", "")
    kind, _, gate = name.removeprefix("prf:").partition("-")
    if name == "code-cell" and "figure" in options:  # What it draws is a figure, which has a label and a caption.
        figure = tree.start("figure", offset, {"id": label})
        if caption := re.search(r"caption:[ \t\"'|]*+(.*?)[\"']?$", content.text, re.MULTILINE):
            reader.inline(content.part(*caption.span(1)))
        tree.close(figure)
    elif CODE_DIRECTIVE.fullmatch(name):
        tree.leaf("#code", offset)
    elif name == "math":
        add_formula(tree, f"{argument.text} {body.text}", offset, display=True, label=label)
    elif name == "tikz":
        _add_drawing(tree, body)
    elif name == "index":
        for entry in f"{argument.text}\n{body.text}".splitlines():
            tree.leaf("#index", offset, entry=re.sub(r"^\s*\w+:|;.*", "", entry).strip())
    elif gate == "end":
        tree.close(tree.innermost("div", opener=kind))
    else:
        is_figure = name in ("figure", "table", "list-table", "figure-md")
        attributes = {"class": f"{kind} {options.get('class', '')}", "id": label, "opener": kind}
        attributes |= {"hidden": ""} if "hidden" in options else {}
        if (name.startswith("prf:") or kind == "exercise") and "nonumber" not in options:
            attributes |= {"numbered": "yes", "class": attributes["class"] if named_kind(kind) else "remark"}
        if kind == "solution":
            attributes["proves"] = argument.text.strip()
        element = tree.start(
            "figure" if is_figure else "div", offset, {**attributes, "word": "Table" * ("table" in name)}
        )
        if argument.text.strip() and kind not in ("solution", "figure", "only", "grid", "div", "container"):
            _wrapped(reader, "div", argument, {"class": "title"})
        reader.blocks(body)
        if gate != "start":
            tree.close(element)


def _add_role(reader: Reader, name: str, content: Excerpt) -> None:
    tree, offset, titled = reader.tree, content.offset(0), TITLED.fullmatch(content.text)
    shown, target = (content.part(*titled.span(1)), titled[2]) if titled else (content, content.text)
    if name == "math":
        add_formula(tree, content.text, offset, display=False)
    elif name.startswith(("cite", "footcite")):
        _add_citation(
            tree, "[" + "; ".join(f"@{key.strip()}" for key in re.sub(r"\{.*?\}", "", target).split(",")) + "]", offset
        )
    elif name in REF_ROLES and titled and not re.search(r"%s|\{n\w+\}", shown.text):
        _wrapped(reader, "a", shown, {"href": target if name == "doc" else f"#{target}"})
    elif name == "doc":
        tree.leaf("a", offset, href=target)
    elif name in REF_ROLES:
        tree.leaf("#ref", offset, label=target.strip(), style=REF_ROLES[name])
    elif PROSE_ROLES.fullmatch(name):
        text = shown.part(0, len(re.sub(r" \(.*\)$", "", shown.text))) if name == "abbr" else shown
        _wrapped(
            reader, {"term": "a", "dfn": "dfn", "emphasis": "em", "strong": "b"}.get(name, "span"), text, {"href": ""}
        )
    elif name not in ("del", "strike", "glue", "glue:text", "eval"):
        tree.leaf("#cite", offset, shown=shown.text)


def _add_citation(tree: Tree, written: str, offset: int) -> None:
    """Pandoc's `[see @doe2020, p. 3]` reads "[see Doe 2020, p. 3]". Quarto refers to its blocks in the same way."""
    keys = KEY.findall(written)
    if not all(map(CROSS_REFERENCE.fullmatch, keys)):
        shown = KEY.sub(lambda key: short_citation(key[1]), written)
        tree.leaf("#cite", offset, shown=shown if written[0] == "[" else f"[{shown}]")
        return
    for place, key in enumerate(keys):
        tree.words(", " * bool(place), offset)
        tree.leaf("#ref", offset, label=key[0].lower() + key[1:], style="number" if "-@" in written else "heading")


def short_citation(key: str) -> str:
    parts = re.match(r"([A-Za-z][a-z]++)\D*+((?:1[6-9]|20)\d\d)", key)
    return f"{parts[1].title()} {parts[2]}" if parts else key


def without_kind(name: str) -> str:
    """A note's name without a prefix for its kind."""
    prefix = KIND_PREFIX.match(name)
    return name[prefix.end() :] if prefix and named_kind(prefix[1].lower()) else name


def _add_wiki_link(reader: Reader, match: re.Match[str], link: Excerpt) -> None:
    tree, (target, bar, _) = reader.tree, link.text.partition("|")
    if match["embed"] or target.startswith("!") or target.endswith((":file", ":pic")):
        tree.leaf("#code" if target.startswith("!") else "img", link.offset(0))
        return
    page, _, place = target.rstrip("\\").partition("#")
    other_wiki = re.match(r"\w+:(?=\S)", page) if reader.is_nlab else None
    name = page[other_wiki.end() :] if other_wiki else page if reader.is_nlab else without_kind(page.rpartition("/")[2])
    if bar:
        shown = link.part(len(target) + 1)
    else:
        shown = link.part(len(page) - len(name), len(page)) if page else link.part(1, len(target.rstrip("\\")))
    address = {"page": "" if other_wiki else " ".join(name.split()), "href": ""}
    address |= {} if reader.is_nlab else {"note": f"{page.strip()}#{place}"}
    element = tree.start("a", link.offset(0), address)
    if reader.is_nlab and shown.text == page and CATEGORY_NAME.fullmatch(page):
        tree.leaf("#math", link.offset(0), tex=page)
    elif not shown.text.startswith("^"):
        reader.inline(shown)
    tree.words(match["plural"], link.offset(len(link.text)) + 2)  # [[functor]]s
    tree.close(element)


def _add_shortcode(tree: Tree, match: re.Match[str], content: str, offset: int, *, is_paired: bool) -> None:
    """Hugo's, Jekyll's and mdBook's. A pair is a block, whose kind is in its name or its arguments."""
    name, arguments = match["shortcode_name"], attributes_of(match["arguments"])
    quoted = re.match(r'\s*"([^"]*)"', match["arguments"])
    if match["shortcode_end"]:
        tree.close(tree.innermost("div", opener=name))
    elif name in ("katex", "math") and content:
        tex = content[: content.rfind("{", 0, content.rfind(name))].rstrip("{").strip().strip("$")
        add_formula(tree, tex, offset, display="display" in match["arguments"] or "\n" in content)
    elif name == "concept" and quoted:
        element = tree.start("dfn", offset)
        tree.words(quoted[1], offset + match.start("arguments") - match.start() + quoted.start(1))
        tree.close(element)
    elif is_paired and name not in OPAQUE and name != "raw":
        classes = [name, *(arguments.get(key, "") for key in ("kind", "type", "class"))]
        title = arguments.get("title") or arguments.get("name") or (quoted[1] if quoted and named_kind(name) else "")
        attributes = {
            "class": " ".join(classes),
            "title": title,
            "id": arguments.get("id") or arguments.get("label", ""),
        }
        tree.start("div", offset, {**attributes, "opener": name})
