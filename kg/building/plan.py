"""The inputs that a build's options name. All are read and checked before any long work starts."""

import re
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from extractors.checked import Checked
from extractors.errors import MathkgError
from extractors.grounding.annotator import Annotator
from extractors.protocol import Extractor
from extractors.registry import BUILT_IN, DEFAULT, extractor_class
from kg.building.options import Options
from kg.building.references import NOTES, by_key
from kg.knowledge.guidance import Guidance
from kg.knowledge.network.domain import Domain
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.lexicon import Lexicon
from kg.model.vocabulary import COMBINED, DEFAULT_BASE, Iris
from kg.querying.reader import Reader
from kg.sources.curation import curation_in, read_curation
from kg.sources.datafolder import data_folder
from kg.sources.indexes import load_indexes
from kg.sources.modifiers import MODIFIERS, read_lexicon
from kg.sources.term_lists import read_term_list
from kg.store.embedded import EmbeddedStore
from kg.store.folder import current_edition

_NAME = re.compile(r"\w[\w.-]*")


@dataclass(frozen=True, slots=True)
class Plan:
    """`indexes` loads them at its first call, which can wait until the workers are busy."""

    options: Options
    iris: Iris
    extractors: tuple[Extractor, ...]
    references: dict[str, list[str]]
    imported: dict[str, list[str]]
    anchors: frozenset[str] | None
    curation: Curation
    lexicon: Lexicon
    plain_senses: dict[str, str]
    indexes: Callable[[], Indexes]

    def guidance(self, cache: MutableMapping[str, bytes] | None = None) -> Guidance:
        domain, server = Domain(self.anchors, self.options.flag_below), _opentapioca_server(self.options, cache)
        return Guidance(self.indexes(), self.curation, domain, self.lexicon, self.plain_senses, server)

    def settings(self) -> dict[str, Any]:
        """For the manifest: what shaped the graph, without paths or addresses, since graphs get passed around."""
        return {
            "base": self.iris.base,
            "extractors": [extractor.name for extractor in self.extractors],
            "references": list(self.references),
            "imported": list(self.imported),
            "unranked": sorted(self.options.unranked),
            "verbatim": self.options.verbatim,
            "curated": len(self.curation.decisions),
            "flag_below": self.options.flag_below,
            "own_anchors": self.anchors is not None,
            "spacy_model": self.options.spacy_model and Path(self.options.spacy_model).name,
            "opentapioca_server": bool(self.options.opentapioca),
            "fetched_indexes": list(self.indexes().fetched),
        }


def make_plan(options: Options, output: Path) -> Plan:
    for name in (*options.references, *options.import_terms):
        if not _NAME.fullmatch(name) or name == COMBINED:
            raise MathkgError(f"{name!r} cannot name a list. Use letters, digits and hyphens, and not {COMBINED!r}.")
    for name in sorted(set(options.unranked) - options.import_terms.keys()):
        raise MathkgError(f"{name!r} is no imported list, so it cannot be unranked. Add: --import-terms {name}=FILE")
    if options.jobs is not None and options.jobs < 1:
        raise MathkgError(f"jobs must be at least 1, not {options.jobs}.")
    if options.data and not Path(options.data).expanduser().is_dir():
        raise MathkgError(f"The data folder {options.data} does not exist. Fill it with: mathkg fetch nlab wikidata")
    indexes = cache(partial(load_indexes, data_folder(options.data)))
    curation = options.curation or curation_in(output)
    modifiers = options.modifiers or (output / MODIFIERS if (output / MODIFIERS).is_file() else None)
    return Plan(
        options=options,
        iris=Iris.under(_base(options, output)),
        references={name: read_term_list(Path(path)) for name, path in options.references.items()},
        imported={name: read_term_list(Path(path)) for name, path in options.import_terms.items()},
        anchors=frozenset(by_key(read_term_list(Path(options.anchors)))) if options.anchors else None,
        curation=read_curation(Path(curation)) if curation else Curation(),
        lexicon=read_lexicon(Path(modifiers) if modifiers else None),
        plain_senses=_plain_senses(output),
        extractors=_extractors(options, indexes),
        indexes=indexes,
    )


def _opentapioca_server(options: Options, cache: MutableMapping[str, bytes] | None = None) -> Annotator | None:
    if options.opentapioca is None:
        return None
    from kg.remote.opentapioca import OpenTapiocaServer

    return OpenTapiocaServer.at(options.opentapioca, cache)


def _plain_senses(output: Path) -> dict[str, str]:
    """Where the graph that is being replaced defines each name, so that its IRI stays with that sense."""
    with suppress(MathkgError):
        graph = Reader(EmbeddedStore(output))
        iris = graph.iris
        return {iris.key(row["term"]): row["document"] for row in graph.ask("internal/defining-documents")}
    return {}


def _base(options: Options, output: Path) -> str:
    """A rebuild keeps the graph's base, so that its IRIs stay the same."""
    with suppress(MathkgError):
        return options.base or current_edition(output).settings["base"]
    return DEFAULT_BASE


def _extractors(options: Options, indexes: Callable[[], Indexes]) -> tuple[Extractor, ...]:
    def make(given: str | Extractor) -> Extractor:
        if given == "opentapioca":
            return extractor_class("opentapioca")(
                indexes().catalogue, indexes().nlab_names, _opentapioca_server(options)
            )
        try:
            made = extractor_class(given)() if isinstance(given, str) else given
        except TypeError as error:
            raise MathkgError(f"The extractor {given} must be made without arguments: {error}.") from error
        return made if isinstance(given, str) and given in BUILT_IN else Checked(made, [*NOTES, *options.references])

    chosen = [options.extractors] if isinstance(options.extractors, str) else options.extractors or [DEFAULT]
    spelt_out = [one for each in chosen for one in (BUILT_IN if each == "all" else [each])]
    extractors = tuple(make(each) for place, each in enumerate(spelt_out) if each not in spelt_out[:place])
    names = [*(extractor.name for extractor in extractors), *options.import_terms]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise MathkgError(f"Two extractors or imported lists are called {twice!r}. Give one another name.")
    return extractors
