"""OpenTapioca's method over local indexes, or a client of a real server."""

from extractors.opentapioca.extractor import OpenTapioca

__all__ = ["OpenTapioca"]
