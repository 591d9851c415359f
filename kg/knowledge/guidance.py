"""What the corpus-wide stages are told beside the corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from extractors.grounding.annotator import Annotator
from kg.knowledge.network.domain import Domain
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class Guidance:
    """`plain_senses` has, for each name that an earlier build defined, a document of the sense with the plain IRI."""

    indexes: Indexes
    curation: Curation
    domain: Domain
    lexicon: Lexicon
    plain_senses: Mapping[str, str] = field(default_factory=dict)
    server: Annotator | None = None
