"""The links of all the concepts of a census."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from extractors.grounding.annotator import Annotator
from kg.knowledge.census import Census
from kg.knowledge.curation import relink
from kg.knowledge.links import link
from kg.knowledge.links.setting import setting_of
from kg.knowledge.network.cooccurrence import Edges
from kg.model.curation import Curation
from kg.model.indexes import Indexes
from kg.model.records import Links


class Linking(NamedTuple):
    """By row. `namesakes` are the nLab pages that have a concept's name and were not linked to it."""

    links: dict[int, Links]
    namesakes: dict[int, str]


def link_census(
    census: Census, edges: Edges, defined: Iterable[int], indexes: Indexes, server: Annotator | None, curation: Curation
) -> Linking:
    """The first extractor's concepts are linked by themselves, so that further extractors change no link."""
    concepts, keys, neighbours = census.concepts, census.keys, defaultdict(list)
    ids = [concept.id for concept in concepts]
    for row, neighbour in edges.neighbours():
        neighbours[ids[row]].append(keys[neighbour])
    setting = setting_of(concepts, census.incidence.documents, census.judged)
    setting = setting._replace(defined=frozenset(ids[row] for row in defined))
    parts = concepts[: census.judged], concepts[census.judged :]
    own, others = ([concept for concept in part if concept.frequency] for part in parts)
    among_all = link(own + others, neighbours, indexes, server, setting) if others else {}
    found = link(own, neighbours, indexes, server, setting)
    found |= {concept.id: among_all[concept.id] for concept in others if concept.id in among_all}
    found = relink(curation, found, set(ids), indexes)
    links = {row: found[name] for row, name in enumerate(ids) if name in found}
    return Linking(links, _namesakes(census, links, indexes))


def _namesakes(census: Census, links: dict[int, Links], indexes: Indexes) -> dict[int, str]:
    """A page that another sense of the name has is known to be about that one."""
    keys = census.keys
    pages = {row: each.nlab.page for row, each in links.items() if each.nlab}
    taken = {(keys[row], page) for row, page in pages.items()}
    offered = (
        (row, next(filter(None, map(indexes.namesake, (concept.key, *concept.synonyms))), ""))
        for row, concept in enumerate(census.concepts)
        if row not in pages
    )
    return {row: page for row, page in offered if page and (keys[row], page) not in taken}
