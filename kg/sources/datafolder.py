"""Where the public data lives."""

import os
from pathlib import Path

# Within the data folder: where `mathkg fetch` puts each thing, and a build looks for it.
TAC_ABSTRACTS = "tac/tac_abstracts.json"
NLAB_SENTENCES = "nlab/nlab_examples.csv"
WIKIDATA_EXTRACT = "wikidata/extract.nt"


def data_folder(given: str | Path | None = None) -> Path:
    """The folder given, else `MATHKG_DATA`, else the user's data folder."""
    from platformdirs import user_data_path

    return Path(given or os.environ.get("MATHKG_DATA") or user_data_path("mathkg")).expanduser()
