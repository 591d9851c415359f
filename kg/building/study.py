"""What a build would know of some documents, in memory and with no graph written."""

import pickle
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from kg.building.cache import Cache
from kg.building.corpus import examine_corpus
from kg.building.examining import Job, unpack
from kg.building.occurrences import find_occurrences
from kg.building.options import Options
from kg.building.plan import make_plan
from kg.building.tallying import tally_corpus
from kg.building.workers import jobs_for, workers
from kg.knowledge.guidance import Guidance
from kg.knowledge.inventory import take_inventory
from kg.knowledge.stages import Knowledge, derive
from kg.model.document import Document, Problem
from kg.model.findings import Findings
from kg.sources.packing import Packed
from kg.store.shelf import shelf


class Study(NamedTuple):
    """`findings` has an entry for each document. The first of its `mentions` are termhood's."""

    findings: list[Findings]
    knowledge: Knowledge
    guidance: Guidance


def study(documents: Sequence[Document], left_out: list[Problem]) -> Study:
    """With the default settings and the shipped indexes, so that it is the same on every machine. No file remains."""
    jobs = jobs_for(sum(len(document.body) for document in documents))
    with tempfile.TemporaryDirectory(prefix="mathkg-") as empty, workers(jobs, None) as pool, shelf() as shelve:
        plan = make_plan(Options(data=empty), Path(empty))
        packed, job = map(Packed.of, documents), Job(plan.extractors, None)
        with closing(Cache(Path(empty, "cache"))) as cache:
            corpus = examine_corpus(packed, job, "", pool, cache, shelve, lambda done: None, left_out)
        tallies, _, spoken = tally_corpus(corpus, pool, shelve)
        chosen = [plan.extractors[0].select(tallies[0])]
        inventory = take_inventory(chosen, tallies, spoken, {}, plan.curation, adds_spoken=True)
        occurrences = find_occurrences(corpus, inventory, (), pool)
        findings = [unpack(each, Findings) for batch in corpus.batches for each in pickle.loads(batch.findings())]
        guidance = plan.guidance()
    return Study(findings, derive(inventory, occurrences, guidance), guidance)
