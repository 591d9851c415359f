"""Whether a document can mean a name as some definition has it. An ideal of a semigroup needs a semigroup."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from extractors.identity import head_of
from kg.knowledge.concepts.comparing import has_its_page
from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.kinship import UNTELLING
from kg.knowledge.network.incidence import Rows
from kg.model.said import Defined

# A document as like the defining one as this is on its subject, whatever it leaves unsaid.
ALIKE = 0.8


def fits(
    key: str, defined: Defined, documents: Rows, contexts: Contexts, row_of: Mapping[str, int]
) -> NDArray[np.bool_] | None:
    """For each document. None if the definition of the name `key` asks for nothing in particular."""
    own = set(key.split())

    def telling(keys: tuple[str, ...]) -> set[int]:
        heads = map(head_of, keys)
        return {row_of[head] for head in heads if head in row_of and head not in UNTELLING and head not in own}

    if not (needed := telling(defined.setting) or (set() if has_its_page(defined) else telling((defined.genus,)))):
        return None
    fitting = reduce(or_, (contexts.holds(row, documents) for row in needed))
    rest = ~fitting
    fitting[rest] = contexts.likeness(documents[rest], [defined.cited.document])[:, 0] >= ALIKE
    return fitting
