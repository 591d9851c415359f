"""What a build would know of some documents, in memory and with no graph written."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from kg.building.cache import Cache
from kg.building.corpus import examine_corpus
from kg.building.examining import Job
from kg.building.occurrences import find_occurrences
from kg.building.options import Options
from kg.building.plan import make_plan
from kg.knowledge.guidance import Guidance
from kg.knowledge.inventory import take_inventory
from kg.knowledge.network.domain import Domain
from kg.knowledge.stages import Knowledge, derive
from kg.model.document import Document, Problem
from kg.model.findings import Findings


class Study(NamedTuple):
    """`findings` has an entry for each document. The first of its `mentions` are termhood's."""

    findings: list[Findings]
    knowledge: Knowledge
    guidance: Guidance


def study(documents: Sequence[Document], left_out: list[Problem]) -> Study:
    """With the default settings and the shipped indexes, so that it is the same on every machine. No file remains."""
    with tempfile.TemporaryDirectory(prefix="mathkg-") as name, closing(Cache(Path(name, "cache"))) as cache:
        plan = make_plan(Options(data=name), Path(name))
        corpus = examine_corpus(
            documents,
            Job(plan.extractors, None),
            cache,
            Path(name, "spool"),
            jobs=None,
            scheduler=None,
            on_documents=lambda done: None,
            before_waiting=plan.indexes,
            left_out=left_out,
        )
        chosen = [plan.extractors[0].select(corpus.tallies[0])]
        inventory = take_inventory(chosen, corpus.tallies, corpus.spoken, {}, plan.curation, adds_spoken=True)
        findings: list[Findings] = []
        occurrences = find_occurrences(corpus, inventory, (), lambda _, found: findings.append(found))
    guidance = Guidance(plan.indexes(), plan.curation, Domain(None, None), plan.lexicon, {}, None)
    return Study(findings, derive(inventory, occurrences, guidance), guidance)
