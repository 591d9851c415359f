"""Files, folders and named corpora as one stream of documents."""

from kg.sources.options import ReadOptions
from kg.sources.stream import read

__all__ = ["ReadOptions", "read"]
