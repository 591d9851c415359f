"""mathkg: a knowledge graph of the concepts in mathematical text.

`build` makes a graph folder, `update` makes it again, and `open` opens one, or a SPARQL endpoint. Each returns a
`Graph`. `extract` gives the terms of one text, and `check` the faults in a draft's terms, with no graph.
"""

# Not `typing`'s, whose import takes as long as all the rest before the command line can catch Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from extractors.errors import ChoiceError, ExtractorError, FileError, MathkgError, UnknownTermError
    from kg.graph import Graph, build, check, extract, open, update
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module 'kg' has no attribute {name!r}")
        return getattr(import_module("extractors.errors" if name.endswith("Error") else "kg.graph"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "ChoiceError",
    "ExtractorError",
    "FileError",
    "Graph",
    "MathkgError",
    "UnknownTermError",
    "build",
    "check",
    "extract",
    "open",
    "update",
]
