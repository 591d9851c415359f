"""The links of all the concepts of a census."""

from collections import defaultdict
from typing import NamedTuple

from extractors.grounding.annotator import Annotator
from kg.knowledge.census import Census
from kg.knowledge.curation import relink
from kg.knowledge.links import link
from kg.knowledge.network.cooccurrence import Edges
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.records import Links


class Linking(NamedTuple):
    """By row. `namesakes` are the nLab pages that have a concept's name and were not linked to it."""

    links: dict[int, Links]
    namesakes: dict[int, str]


def link_census(
    census: Census, edges: Edges, indexes: Indexes, server: Annotator | None, curation: Curation
) -> Linking:
    """The first extractor's concepts are linked by themselves, so that further extractors change no link."""
    keys, neighbours = census.keys, defaultdict(list)
    for row, neighbour in edges.neighbours():
        neighbours[keys[row]].append(keys[neighbour])
    parts = census.concepts[: census.judged], census.concepts[census.judged :]
    own, others = ([concept for concept in part if concept.frequency] for part in parts)
    among_all = link(own + others, neighbours, indexes, server) if others else {}
    found = link(own, neighbours, indexes, server)
    found |= {concept.key: among_all[concept.key] for concept in others if concept.key in among_all}
    found = relink(curation, found, set(keys), indexes)
    unlinked = (row for row in range(census.judged) if not found.get(keys[row], Links()).nlab)
    return Linking(
        {row: found[key] for row, key in enumerate(keys) if key in found},
        {row: page for row in unlinked if (page := indexes.nlab_names.get(keys[row]))},
    )
