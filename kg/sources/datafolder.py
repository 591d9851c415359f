"""Where the public data lives."""

import os
from pathlib import Path


def data_folder(given: str | Path | None = None) -> Path:
    """The folder given, else `MATHKG_DATA`, else the user's data folder."""
    from platformdirs import user_data_path

    return Path(given or os.environ.get("MATHKG_DATA") or user_data_path("mathkg")).expanduser()
