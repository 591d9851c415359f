"""A span-based neural extractor after DyGIE++ (Wadden et al., 2019), and a reader of the original's predictions."""

from extractors.dygie.extractor import Dygie
from extractors.dygie.predictions import read_predictions

__all__ = ["Dygie", "read_predictions"]
