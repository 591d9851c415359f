"""The recorded build, once more."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from extractors.errors import FileError
from kg.building.build import build_folder
from kg.building.options import Location
from kg.building.recipe import words_of_settings
from kg.building.record import read_record
from kg.building.summary import OnProgress, Summary
from kg.store.folder import WORKSPACE, current_edition


def update_folder(
    folder: Path, more: Sequence[Location], dropped: Sequence[Location], on_progress: OnProgress | None, **given: Any
) -> Summary:
    """The options `given` take the place of the recorded ones."""
    settings = current_edition(folder).settings
    if not (record := read_record(folder)):
        flags = (f"{word} …" if word != "--verbatim" else word for word in words_of_settings(settings))
        command = " ".join(["mathkg build SOURCE... -o", shlex.quote(str(folder)), *flags])
        raise FileError(
            f"{folder} has no record of how it was built: an earlier mathkg built it, or {WORKSPACE} is gone from it. "
            f"Build it once more, and from then on it can be updated: {command}",
            folder,
        )
    sources, options = record.recipe.repeated(more, dropped, **given)
    return build_folder(sources, folder, options, on_progress)
