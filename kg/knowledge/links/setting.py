"""What each concept's own documents are about, which in a mixed corpus is not what the corpus is about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.knowledge.network.incidence import sizes
from kg.model.records import Concept

CATEGORICAL = re.compile(
    r"categor(?:y|ica|if)|functor|monad|topos|sheaf|adjunct|adjoint|colimit|homotop|groupoid|operad|simplicial"
    r"|monoidal|fibration|(?:\b|epi|mono)morphism|pullback|pushout"
)
_LARGEST_COMPANY = 500


class Setting(NamedTuple):
    """By `id`. `categorical` is the share of the terms in a concept's documents that are category theory's.

    `company` has the commonest terms of those documents, with how many have each, for the senses of a name alone.
    """

    categorical: Mapping[str, float]
    company: Mapping[str, Mapping[str, float]]
    defined: frozenset[str] = frozenset()  # by some work, if not in general


UNKNOWN = Setting({}, {})


def setting_of(concepts: Sequence[Concept], documents: csr_array, judged: int) -> Setting:
    """`documents` has a row for each concept. Only the first `judged` concepts say what a document is about."""
    terms = csr_array(documents[:judged].T)
    is_categorical = np.array([bool(CATEGORICAL.search(concept.key)) for concept in concepts[:judged]], float)
    shares = documents @ (terms @ is_categorical / np.maximum(sizes(terms), 1)) / np.maximum(sizes(documents), 1)

    def company(row: int) -> dict[str, float]:
        met = documents[[row]] @ terms
        found: Counter[str] = Counter()
        for place in np.lexsort((met.indices, -met.data))[:_LARGEST_COMPANY].tolist():
            found[concepts[met.indices[place]].key] += int(met.data[place])
        return dict(found)

    return Setting(
        dict(zip((concept.id for concept in concepts), shares.tolist(), strict=True)),
        {concept.id: company(row) for row, concept in enumerate(concepts) if concept.qualifier},
    )
