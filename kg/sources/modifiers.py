"""The lists of modifiers and of branches: the shipped ones, and a user's additions."""

import tomllib
from pathlib import Path
from typing import Any

from extractors.errors import FileError
from kg.model.lexicon import Lexicon
from kg.sources.decoding import decode
from kg.sources.files import read_bytes

# A file of this name in the graph's folder applies to every build there.
MODIFIERS = "modifiers.toml"


def read_lexicon(own: Path | None = None) -> Lexicon:
    files = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in (MODIFIERS, "branches.toml"))
    shipped = {name: words for file in files for name, words in tomllib.loads(file).items()}
    return Lexicon.from_files([shipped, *([_checked(own, shipped)] if own else [])])


def _checked(path: Path, shipped: dict[str, Any]) -> dict[str, Any]:
    try:
        lists = tomllib.loads(decode(read_bytes(path)))
    except tomllib.TOMLDecodeError as error:
        raise FileError(f"{path} is not TOML: {error}.", path) from error
    for name, value in lists.items():
        if name not in shipped:
            raise FileError(f"{path}: there is no list {name!r}. Choose from: {', '.join(shipped)}.", path)
        values = value.values() if isinstance(value, dict) else [value]
        if type(value) is not type(shipped[name]) or not all(isinstance(each, str) for each in values):
            form = (
                f'[{name}], and under it lines like word = "some words"'
                if isinstance(shipped[name], dict)
                else f'{name} = "some words"'
            )
            raise FileError(f"{path}: write {form}.", path)
    return lists
