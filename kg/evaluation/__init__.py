"""Scoring extractors against reference lists. The queries count and divide; this package presents their answers."""

from kg.evaluation.scores import Score, evaluate

__all__ = ["Score", "evaluate"]
