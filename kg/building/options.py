"""What a user can choose about a build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from extractors.protocol import Extractor
from extractors.registry import DEFAULT

Location = str | Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The options of `mathkg build`, by the same names. An extractor is a name, `module:Class` or an object."""

    extractors: Sequence[str | Extractor] = (DEFAULT,)
    references: Mapping[str, Location] = field(default_factory=dict)
    import_terms: Mapping[str, Location] = field(default_factory=dict)
    unranked: Sequence[str] = ()
    verbatim: bool = False
    curation: Location | None = None
    modifiers: Location | None = None
    data: Location | None = None
    base: str | None = None
    anchors: Location | None = None
    flag_below: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    input_format: str | None = None
    opentapioca: str | None = None
    spacy_model: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
