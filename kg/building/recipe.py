"""What a graph was built from: all that `update` must repeat."""

import os
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from extractors.errors import FileError, MathkgError
from extractors.protocol import Extractor
from extractors.registry import DEFAULT
from kg.building.options import Location, Options
from kg.sources.corpora import find_source
from kg.sources.datafolder import data_folder

_FILES = ("curation", "modifiers", "anchors", "data")
_LISTS = ("references", "import_terms")
# These change how a graph is made, and not the graph.
_UNRECORDED = ("jobs", "scheduler")
_FLAGS = {"extractors": "extractor", "references": "reference", "columns": "column"}
# It stands before the name of an extractor that was given as an object.
_OBJECT = "the object "


class Recipe(NamedTuple):
    """The sources and options of a build of the graph at `folder`. All paths are absolute, so it is not to publish."""

    folder: str
    sources: list[str]
    options: dict[str, Any]

    @classmethod
    def of(cls, sources: Sequence[Location], folder: Path, options: Options) -> "Recipe":
        data = data_folder(options.data)
        given = {each.name: getattr(options, each.name) for each in fields(options) if each.name not in _UNRECORDED}
        chosen = [options.extractors] if isinstance(options.extractors, str) else options.extractors
        given |= {
            "extractors": [each if isinstance(each, str) else _OBJECT + each.name for each in chosen],
            "data": data if data.is_dir() else None,
            "unranked": list(options.unranked),
            "columns": dict(options.columns),
        }
        return cls(_absolute(folder), [_source(each, data) for each in sources], _with_paths(given, _absolute))

    def moved_to(self, folder: Path) -> "Recipe":
        """What moved with the graph is taken from its new place, and all else from its old one."""

        def moved(path: str) -> str:
            if not Path(path).is_absolute() or Path(path).anchor != Path(self.folder).anchor:
                return path
            beside = os.path.normpath(Path(_absolute(folder), os.path.relpath(path, self.folder)))
            return beside if Path(beside).exists() else path

        return Recipe(_absolute(folder), list(map(moved, self.sources)), _with_paths(self.options, moved))

    def repeated(
        self, more: Sequence[Location], dropped: Sequence[Location], **given: Any
    ) -> tuple[list[str], Options]:
        """The sources and options for an update. Those of the options `given` that are not None take precedence."""
        options = replace(
            Options(**self.options), **{name: value for name, value in given.items() if value is not None}
        )
        for name in filter(_is_object, options.extractors):
            raise MathkgError(
                f"An extractor of this graph is {name}. Pass them all again: kg.update(…, extractors=[…])"
            )
        sources = dict.fromkeys(self.sources)
        for source in dropped:
            if not (known := [each for each in (str(source), _absolute(source)) if each in sources]):
                raise MathkgError(
                    f"{source} is none of the graph's sources, which are: {', '.join(self.sources):.1000}"
                )
            del sources[known[0]]
        for source in (Path(each) for each in sources if Path(each).is_absolute()):
            if not (source.is_dir() or source.is_file()):
                drop = f"--drop {shlex.quote(str(source))}"
                raise FileError(f"The source {source} is no longer there. To go on without it, add: {drop}", source)
        data = data_folder(options.data)
        return list(sources | dict.fromkeys(_source(each, data) for each in more)), options

    def words(self) -> Iterator[str]:
        """Each source and setting as it would be typed, but for the base, which no build leaves behind."""
        yield from map(shlex.quote, self.sources)
        for name, value in self.options.items():
            values = [f"{key}={each}" for key, each in value.items()] if isinstance(value, dict) else value
            flag = f"--{_FLAGS.get(name, name).replace('_', '-')}"
            for each in values if isinstance(values, list) else [values]:
                if (
                    each is not None
                    and each is not False
                    and name != "base"
                    and (name, each) != ("extractors", DEFAULT)
                ):
                    yield flag if each is True else f"{flag} {shlex.quote(str(each))}"


def words_of_settings(settings: Mapping[str, Any]) -> Iterator[str]:
    """As much of `Recipe.words` as a manifest tells."""
    for name, flag in {"extractors": "extractor", "references": "reference", "imported": "import-terms"}.items():
        yield from (f"--{flag} {each}" for each in settings.get(name, ()) if each != DEFAULT)
    flags = {"curated": "curation", "own_anchors": "anchors", "opentapioca_server": "opentapioca"}
    for name in (*flags, "verbatim", "spacy_model", "flag_below"):
        if settings.get(name) or (name == "flag_below" and settings.get(name) == 0):
            yield f"--{flags.get(name, name).replace('_', '-')}"


def _is_object(extractor: str | Extractor) -> bool:
    return isinstance(extractor, str) and extractor.startswith(_OBJECT)


def _source(source: Location, data: Path) -> str:
    """A corpus keeps its name."""
    return _absolute(source) if find_source(source, data) == Path(source) else str(source)


def _absolute(location: Location) -> str:
    """A link to a file keeps its own name, since that goes into the graph."""
    path = Path(location) if Path(location).exists() else Path(location).expanduser()
    return str(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)


def _with_paths(options: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    def extractor(given: str) -> str:
        file, _, name = given.rpartition(":")
        return f"{change(file)}:{name}" if file.endswith(".py") else given

    model = options["spacy_model"]
    return {
        **options,
        **{name: options[name] and change(options[name]) for name in _FILES},
        **{name: {key: change(path) for key, path in options[name].items()} for name in _LISTS},
        "extractors": list(map(extractor, options["extractors"])),
        "spacy_model": change(model) if model and Path(model).name != model else model,
    }
