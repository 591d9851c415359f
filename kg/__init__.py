"""mathkg: a knowledge graph of the concepts in mathematical text.

`build` makes a graph folder, and `open` opens one, or a SPARQL endpoint. Both return a `Graph`. `extract` gives the
terms of one text, with no graph.
"""

from extractors.errors import ChoiceError, ExtractorError, FileError, MathkgError, UnknownTermError
from kg.graph import Graph, build, extract, open

__all__ = [
    "ChoiceError",
    "ExtractorError",
    "FileError",
    "Graph",
    "MathkgError",
    "UnknownTermError",
    "build",
    "extract",
    "open",
]
