"""What a browser does not show, and the furniture of sites, which is no part of a page's text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from extractors.identity.english import word_set
from kg.sources.pages.tree import Element, Words

# Struck-out text is shown, but its author has taken it back.
UNSEEN_TAGS = word_set(
    "title nav footer noscript template button select datalist iframe object video audio canvas rp del s strike"
)
UNSEEN_CLASSES = frozenset({"hidden", "d-none", "invisible", "sr-only", "visually-hidden", "content-hidden"})
# Of MediaWiki, LaTeXML (arXiv's HTML), Sphinx, Quarto, plasTeX, MathJax, KaTeX and the nLab.
FURNITURE = re.compile(
    r"navigation|navbox|navbar|sidebar|toc|TOC|toctree-wrapper|rightHandSide|hide|query|mw-editsection|references"
    r"|bibliography|katex-html|MathJax(?:_Preview|_Display|_CHTML|_SVG)?|mwe-math-fallback-image-\w+|headerlink|anchor"
    r"|anchorjs-link|footnote-(?:ref|back)\w*|fn-bracket|backrefs|cell_(?:input|output)|thm_header_(?:hidden_)?extras"
    r"|author|date|abstract-title|quarto-title-meta|ltx_(?:bibliography|authors|dates|tag_(?:item|note)|note_mark|note_type|page_(?:footer|header|navbar)|TOC|ERROR)"
)
HIDING = re.compile(
    r"(?<![\w-])(?:display\s*+:\s*+none|(?:content-)?visibility\s*+:\s*+(?:hidden|collapse)"
    r"|(?:opacity|font-size)\s*+:\s*+0(?:\.0+)?(?![.\d])|(?:left|top|text-indent)\s*+:\s*+-\d{4})",
    re.IGNORECASE,
)
SHOWING = re.compile(r"(?i)(?<![\w-])display\s*+:\s*+(?!none)")
# What a click opens is part of the page.
FOLDED = re.compile(r"(?i)proof|solution|collaps|toggle|dropdown|\btab|accordion")
CSS_TOKEN = re.compile(r"([^{}]*+)([{}])")
COMPOUND = re.compile(r"[.#]?[\w-]++(?:[.#][\w-]++)*+")


class Rule(NamedTuple):
    """A selector's steps, outermost first, each as the set of its tag, `.classes` and `#id`."""

    steps: tuple[frozenset[str], ...]
    hides: bool


@lru_cache(maxsize=16)
def rules_of(stylesheet: str) -> tuple[Rule, ...]:
    """The rules that hide or show elements on any screen, as far as they select by tag, class and id."""
    rules, opened = [], []
    for text, brace in CSS_TOKEN.findall(re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", stylesheet) + "}"):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors, hides = opened.pop(), bool(HIDING.search(text))
            # Within a condition, such as a narrow screen, text that is hidden is still there for other readers.
            is_always = all(re.fullmatch(r"@media (?:screen|all)|@layer.*", each) for each in opened[-3:])
            if (hides and is_always) or (SHOWING.search(text) and "print" not in "".join(opened[-3:])):
                for steps in (selector.replace(">", " ").split() for selector in selectors.split(",")):
                    if steps and all(map(COMPOUND.fullmatch, steps)):
                        rules.append(Rule(tuple(frozenset(re.findall(r"[.#]?[\w-]+", step)) for step in steps), hides))
    return tuple(rules)


def prune(root: Element, stylesheets: Iterable[str] = ()) -> None:
    """Take out of a tree what its reader does not see."""
    rules: dict[str, list[Rule]] = defaultdict(list)
    for rule in (rule for sheet in stylesheets for rule in rules_of(sheet)):
        rules[min(rule.steps[-1])].append(rule)
    _prune(root, rules, [])


def _prune(parent: Element, rules: Mapping[str, list[Rule]], above: list[frozenset[str]]) -> None:
    kept: list[Element | Words] = []
    for child in parent.children:
        if isinstance(child, Words) or not (child.children or "class" in child.attributes):
            kept.append(child)
            continue
        path = [*above, _selectors(child)] if rules else above
        if _is_unseen(child) or (rules and _is_styled_away(child, rules, path)):
            # MathJax reads macros wherever they stand.
            kept += [each for each in child.descendants() if each.tag == "#macros"]
        else:
            _prune(child, rules, path)
            kept.append(child)
    parent.children = kept


def _selectors(element: Element) -> frozenset[str]:
    return frozenset([element.tag, f"#{element.get('id')}", *(f".{name}" for name in element.classes)])


def _is_unseen(element: Element) -> bool:
    if element.tag in UNSEEN_TAGS or (element.tag == "dialog" and "open" not in element.attributes):
        return True
    if not element.attributes or element.tag in ("html", "body", "main"):
        return element.tag == "aside"
    names = element.classes
    if any(map(FURNITURE.fullmatch, names if element.tag[0] == "h" else [*names, element.get("id")])):
        return not any(name in ("math", "tex") for name in names) and not _is_section(element)
    if element.tag == "aside" and not any(name.startswith(("footnote", "admonition", "theorem")) for name in names):
        return True
    is_hidden = element.attributes.get("hidden", "until-found") != "until-found" or bool(
        HIDING.search(element.get("style"))
    )
    is_hidden = is_hidden or not UNSEEN_CLASSES.isdisjoint(names) or element.get("role") in ("navigation", "search")
    return is_hidden and not _is_twin(element)


def _is_section(element: Element) -> bool:
    """A section's id is made from its title, which may well be "Navigation" or "Query"."""
    return element.tag == "section" and not any(map(FURNITURE.fullmatch, element.classes))


def _is_twin(element: Element) -> bool:
    """Wikipedia and KaTeX show a picture of a formula, and hide its MathML."""
    return any("mathml" in name for name in element.classes)


def _is_styled_away(element: Element, rules: Mapping[str, list[Rule]], path: Sequence[frozenset[str]]) -> bool:
    """Of the rules that apply, the most specific decides."""
    fitting = [rule for selector in sorted(path[-1]) for rule in rules.get(selector, ()) if _fits(rule, path)]
    if not fitting or element.tag in ("html", "body") or SHOWING.search(element.get("style")):
        return False
    return max(fitting, key=_weight).hides and not FOLDED.search(element.get("class")) and not _is_twin(element)


def _weight(rule: Rule) -> tuple[int, int, int, bool]:
    signs = [selector[0] for step in rule.steps for selector in step]
    return signs.count("#"), signs.count("."), len(signs), rule.hides


def _fits(rule: Rule, path: Sequence[frozenset[str]]) -> bool:
    ancestors = iter(path[:-1])
    return rule.steps[-1] <= path[-1] and all(any(step <= each for each in ancestors) for step in rule.steps[:-1])
