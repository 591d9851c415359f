"""The default extractor: generous pattern candidates, judged by a small learned scorer."""

from extractors.termhood.extractor import Termhood

__all__ = ["Termhood"]
