"""The build, stage by stage."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from kg.absence import save_rejections
from kg.building.corpus import Corpus, examine_corpus
from kg.building.document_triples import document_triples
from kg.building.findings import Job
from kg.building.inventory import take_inventory
from kg.building.knowledge import derive
from kg.building.membership_triples import Run, imported_run, membership_triples
from kg.building.occurrences import find_occurrences
from kg.building.options import Location, Options
from kg.building.plan import Plan, make_plan
from kg.building.references import by_key, references
from kg.building.staging import Staging, staged
from kg.building.summary import Counts, OnProgress, Stages, Summary, count
from kg.building.term_triples import term_records, term_triples
from kg.datafolder import data_folder
from kg.document import Problem
from kg.graph import Graph
from kg.linking import link
from kg.sources import ReadOptions, read
from kg.store.embedded import EmbeddedStore
from kg.terms import best_first, save_listing


def build(
    sources: Location | Sequence[Location], output: Location, *, on_progress: OnProgress | None = None, **options: Any
) -> Graph:
    """Build a graph in the folder `output` from files, folders or named corpora. The options are those of `Options`.

    Any graph already there is replaced atomically. Raises `MathkgError` for what a user can mend; records that had
    to be left out are in the result's `summary`.
    """
    stages, folder = Stages(on_progress), Path(output)
    stages.start("reading and tagging")
    plan = make_plan(Options(**options), folder)
    left_out: list[Problem] = []
    documents = read(
        [sources] if isinstance(sources, str | Path) else sources,
        data=data_folder(plan.options.data),
        options=ReadOptions(plan.options.columns, plan.options.input_format),
        on_problem=left_out.append,
    )
    with staged(folder) as staging, _rare_collections():
        corpus = examine_corpus(
            documents,
            Job(plan.extractors, plan.options.spacy_model),
            staging.cache,
            staging.scratch / "spool",
            jobs=plan.options.jobs,
            scheduler=plan.options.scheduler,
            on_documents=stages.reach,
            meanwhile=plan.indexes,
            left_out=left_out,
        )
        counts, unmatched = _write_graph(corpus, plan, staging, stages)
        stages.start("indexing")
        staging.publish(plan.settings())
    applied, starter = len(plan.curation.decisions) - len(unmatched), plan.indexes().starter
    summary = Summary(counts, staging.triples, starter, tuple(left_out), applied, unmatched, stages.seconds())
    return Graph(EmbeddedStore(folder), summary)


def _write_graph(corpus: Corpus, plan: Plan, staging: Staging, stages: Stages) -> tuple[Counts, tuple[Problem, ...]]:
    """Returns what was written, and the rows of the curation that matched nothing."""
    options, names, indexes = plan.options, plan.names, plan.indexes()

    stages.start("choosing terms")
    runs = [
        Run(extractor.name, extractor.description, extractor.informed_by, extractor.select(tally))
        for extractor, tally in zip(plan.extractors, corpus.tallies, strict=True)
    ]
    save_rejections(plan.extractors[0], corpus.tallies[0], staging.index)
    imported = {} if options.verbatim else by_key(line for lines in plan.imported.values() for line in lines)
    inventory = take_inventory([run.terms for run in runs], corpus.tallies, imported, plan.curation)
    runs += [imported_run(name, lines, options.verbatim) for name, lines in plan.imported.items()]
    lists = references(corpus.keywords, indexes, corpus.noun_pairs, plan.references, options.verbatim)

    stages.start("finding their uses")
    iris = [names.term(term.key) for term in inventory.terms]
    triples_of = partial(document_triples, names=names, terms=[f"<{iri}>" for iri in iris], judged=inventory.judged)
    wanted = [key for reference in lists if not reference.verbatim for key in reference.entries]
    occurrences = find_occurrences(corpus, inventory, wanted, lambda *found: staging.write(triples_of(*found)))
    staging.flush()

    stages.start("linking and relating")
    knowledge = derive(
        inventory,
        occurrences,
        link=partial(link, indexes=indexes, server=options.opentapioca, cache=staging.cache),
        indexes=indexes,
        curation=plan.curation,
        anchor_keys=plan.anchors,
        threshold=options.flag_below,
    )

    stages.start("writing")
    records = term_records(inventory, knowledge, iris)
    labels = {knowledge.entries[row].key: record.label for row, record in records.items()}
    merges = plan.curation.merges()
    staging.write_all(term_triples(records, knowledge, names))
    staging.flush()
    staging.write_all(
        membership_triples(
            runs,
            lists,
            labels=labels,
            attested=occurrences.attested,
            merges=merges,
            anchored_by_nlab=knowledge.anchored_by_nlab,
            names=names,
        )
    )
    listing = best_first(record for record in records.values() if record.score is not None)
    save_listing(listing, staging.index)
    matched = labels.keys() | {key for key in merges if any(key in counted for counted in inventory.counted)}
    unmatched = tuple(plan.curation.unmatched(matched | (occurrences.attested & merges.keys()), indexes))
    return count(listing, occurrences.documents, corpus.reused, len(occurrences.document_of)), unmatched


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A build makes millions of tuples and no cycles to speak of: searching them for garbage is wasted time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 50)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
