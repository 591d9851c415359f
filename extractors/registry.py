"""The extractors by name. Each is imported only when chosen."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from runpy import run_path
from typing import Any

from extractors.errors import ChoiceError, ExtractorError
from extractors.protocol import Extractor

DEFAULT = "termhood"
BUILT_IN = {
    "termhood": "Termhood",
    "textrank": "TextRank",
    "parmenides": "Parmenides",
    "opentapioca": "OpenTapioca",
    "dygie": "Dygie",
}


def extractor_class(name: str) -> Callable[..., Extractor]:
    """The class of a built-in extractor, or of the user's own, given as `module:Class` or `FILE.py:Class`."""
    if name in BUILT_IN:
        found: Any = getattr(import_module(f"extractors.{name}"), BUILT_IN[name])
        return found
    if ":" not in name:
        raise ChoiceError(
            f"Unknown extractor {name!r}. Choose {', '.join(BUILT_IN)}, all, or your own FILE.py:Class.",
            name,
            list(BUILT_IN),
        )
    place, _, attribute = name.rpartition(":")
    try:
        if not place.endswith(".py"):
            return resolve_name(name)
        sys.path.append(str(Path(place).resolve().parent))  # As for a script, so that it finds the modules beside it.
        return run_path(place)[attribute]
    except KeyError:
        raise ExtractorError(f"{place} defines no {attribute!r}.", name) from None
    except (ImportError, AttributeError, ValueError, OSError, SyntaxError) as error:
        raise ExtractorError(f"Cannot load the extractor {name!r}: {error}.", name) from error
