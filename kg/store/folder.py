"""The GRAPH folder, as readers see it.

The manifest names the current triples file by its digest, so replacing the manifest replaces the graph in one step.
"""

import json
import re
import shlex
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from extractors.errors import FileError
from kg.model.vocabulary import FORMAT_VERSION, MANIFEST

# What only this machine needs: the cache, the record and scratch files. It marks a folder as ours from the start.
WORKSPACE = ".mathkg"


@dataclass(frozen=True, slots=True)
class Edition:
    """The files of one build. Only `triples` is the truth: all under `index` can be deleted."""

    folder: Path
    digest: str
    settings: dict[str, Any]

    @property
    def triples(self) -> Path:
        return self.folder / f"triples-{self.digest}.nt.gz"

    @property
    def index(self) -> Path:
        return self.folder / f"index-{self.digest}"

    @property
    def record(self) -> Path:
        return self.folder / WORKSPACE / f"record-{self.digest}.json.gz"

    def manifest(self) -> str:
        fields = {"format": FORMAT_VERSION, "digest": self.digest, "triples": self.triples.name}
        return json.dumps(fields | {"settings": self.settings}, indent=2) + "\n"


def digest_of(triples: BufferedIOBase) -> str:
    import hashlib

    return hashlib.file_digest(triples, "sha256").hexdigest()[:16]


def current_edition(folder: Path) -> Edition:
    path = folder / MANIFEST
    if not path.is_file():
        if folder.exists():
            raise FileError(f"{folder} is not a graph. Give the folder that `mathkg build` made.", folder)
        if re.match(r"[\w.-]+:\d", str(folder)):
            raise FileError(f"{folder} does not exist. An endpoint's URL starts with http:// or https://", folder)
        raise FileError(
            f"{folder} does not exist. Build one with: mathkg build sample -o {shlex.quote(str(folder))}", folder
        )
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT_VERSION:
            raise FileError(
                f"{folder} has format version {manifest['format']}, and this mathkg reads up to {FORMAT_VERSION}. "
                "Upgrade mathkg.",
                folder,
            )
        return Edition(folder, f"{int(manifest['digest'], 16):016x}", manifest["settings"])
    except (ValueError, KeyError, TypeError) as error:
        raise FileError(f"{path} is damaged ({error}). Build the graph again.", folder) from error
