"""All that is known before a document starts."""

from functools import cache

from extractors.identity.tex import GREEK
from kg.sources.latex import (
    commands,
    conditionals,
    counters,
    definitions,
    environments,
    lists,
    packages,
    references,
    theorems,
)
from kg.sources.latex.expander import Vocabulary
from kg.sources.latex.scanner import Language, Scanner

# Kernel commands that we pass on as they are, and that documents test for or build on.
_ALSO_DEFINED = """mathop mathbin mathrel mathord mathbb mathcal frac hbox lim sum prod pdfoutput pdftexversion
    eTeXversion input include usepackage documentclass numexpr"""


@cache
def language() -> Language:
    expandable = {**conditionals.EXPANDABLE, **counters.EXPANDABLE, **references.EXPANDABLE, **packages.EXPANDABLE}
    actions = {**definitions.ACTIONS, **counters.ACTIONS}
    modules = (commands, references, lists, theorems, environments, packages)
    handlers = {name: handler for module in modules for name, handler in module.COMMANDS.items()}
    others = frozenset({*handlers, *_ALSO_DEFINED.split(), *GREEK}) - {
        "chapter",
        "comment",
        "uses",
        "proves",
        "keywords",
    }
    vocabulary = Vocabulary(expandable, actions, frozenset({*expandable, *actions}), conditionals.CONDITIONALS, others)
    scanner = Scanner(Language(vocabulary, handlers, {}, {}))
    packages.load_known(scanner, "kernel")
    packages.load_known(scanner, "assumed", "assumed")
    return Language(vocabulary, handlers, scanner.meanings, scanner.resets)
