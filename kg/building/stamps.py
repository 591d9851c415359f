"""Digests that tell whether earlier work still holds."""

import hashlib
import pickle
from collections.abc import Iterable
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import extractors

# Those whose releases may change what is read or written.
_LIBRARIES = ("pycld2", "pylatexenc", "pypdfium2", "pyromark", "spacy", "zlib-ng")


def digest_of(*values: object) -> str:
    """Of plain values, named tuples and functions. Equal ones give the same, provided that none is a set."""
    pickler = pickle.Pickler(pickled := BytesIO(), protocol=5)
    pickler.fast = True  # Otherwise the bytes would show which of the values are one object.
    pickler.dump(values)
    return hashlib.sha256(pickled.getbuffer()).hexdigest()[:32]


def files_stamp(folders: Iterable[Path]) -> str:
    files = (file for folder in folders for file in folder.rglob("*") if file.suffix != ".pyc" and file.is_file())
    return digest_of(sorted((str(file), file.stat().st_mtime_ns) for file in files))


def code_stamp() -> str:
    """Changes with mathkg's code and models."""
    packages = Path(extractors.__file__).parent, Path(__file__).parents[1]
    return digest_of(files_stamp(packages), *map(version, _LIBRARIES))
