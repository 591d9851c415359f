"""The build, stage by stage."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from extractors.protocol import Explaining
from extractors.registry import DEFAULT
from kg.building.corpus import Corpus, examine_corpus
from kg.building.document_triples import document_triples
from kg.building.examining import Job
from kg.building.membership_triples import Run, imported_run, membership_triples
from kg.building.name_triples import retired_names
from kg.building.occurrences import find_occurrences
from kg.building.options import Location, Options
from kg.building.people_triples import people_triples, subject_triples
from kg.building.plan import Plan, make_plan, opentapioca_server
from kg.building.references import Reference, by_key, references
from kg.building.staging import Staging, staged
from kg.building.summary import OnProgress, Stages, Summary, count
from kg.building.term_triples import term_records, term_triples
from kg.knowledge.curation import unmatched
from kg.knowledge.guidance import Guidance
from kg.knowledge.inventory import Inventory, take_inventory
from kg.knowledge.network.domain import Domain
from kg.knowledge.occurrences import Occurrences
from kg.knowledge.stages import Knowledge, derive
from kg.model.document import Document, Problem
from kg.model.findings import Findings
from kg.model.terms import TermRecord, best_first
from kg.sources import ReadOptions, read
from kg.sources.datafolder import data_folder
from kg.store.listing import save_listing
from kg.store.rejections import save_rejections


class Choice(NamedTuple):
    """The names that the graph will hold, the runs that gave them, and the lists that they are scored against."""

    inventory: Inventory
    runs: list[Run]
    lists: list[Reference]


def build_folder(
    sources: Sequence[Location], folder: Path, options: Options, on_progress: OnProgress | None
) -> Summary:
    stages = Stages(on_progress)
    stages.start("reading and tagging")
    plan = make_plan(options, folder)
    left_out: list[Problem] = []
    reading = ReadOptions(options.columns, options.input_format)
    documents = read(sources, data=data_folder(options.data), options=reading, on_problem=left_out.append)
    with staged(folder) as staging, _rare_collections():
        corpus = examine_corpus(
            documents,
            Job(plan.extractors, options.spacy_model),
            staging.cache,
            staging.scratch / "spool",
            jobs=options.jobs,
            scheduler=options.scheduler,
            on_documents=stages.reach,
            before_waiting=plan.indexes,
            left_out=left_out,
        )
        stages.start("choosing terms")
        choice = _choose_names(corpus, plan, staging)
        stages.start("finding their uses")
        occurrences = _find_uses(corpus, choice, plan, staging)
        stages.start("linking and relating")
        knowledge = derive(choice.inventory, occurrences, _guidance(plan, staging))
        stages.start("writing")
        listing = _write_knowledge(knowledge, choice, occurrences.attested, plan, staging)
        stages.start("indexing")
        staging.publish(plan.settings())
    counts = count(listing, occurrences.documents, corpus.reused, len(occurrences.document_of))
    idle = tuple(unmatched(plan.curation, knowledge.meanings, plan.indexes()))
    applied = len(plan.curation.decisions) - len(idle)
    return Summary(counts, staging.triples, tuple(left_out), applied, idle, stages.seconds())


def _choose_names(corpus: Corpus, plan: Plan, staging: Staging) -> Choice:
    verbatim, unranked, first = plan.options.verbatim, plan.options.unranked, plan.extractors[0]
    runs = [
        Run(extractor.name, extractor.description, extractor.informed_by, extractor.select(tally))
        for extractor, tally in zip(plan.extractors, corpus.tallies, strict=True)
    ]
    if isinstance(first, Explaining):
        save_rejections(first.rejections(corpus.tallies[0]), staging.index)
    imported = {} if verbatim else by_key(line for lines in plan.imported.values() for line in lines)
    selections, is_default = [run.terms for run in runs], first.name == DEFAULT
    return Choice(
        take_inventory(selections, corpus.tallies, corpus.spoken, imported, plan.curation, adds_spoken=is_default),
        runs + [imported_run(name, lines, verbatim, name not in unranked) for name, lines in plan.imported.items()],
        references(corpus.keywords, plan.indexes(), corpus.noun_pairs, plan.references, verbatim),
    )


def _find_uses(corpus: Corpus, choice: Choice, plan: Plan, staging: Staging) -> Occurrences:
    """The triples of the documents are written on the way."""
    wanted = [key for reference in choice.lists if not reference.verbatim for key in reference.entries]
    bylines = {}

    def write(document: Document, findings: Findings) -> None:
        staging.write(document_triples(document, findings, plan.iris) + subject_triples(document, plan.iris))
        if document.authors:
            bylines[document.id] = document.authors

    occurrences = find_occurrences(corpus, choice.inventory, wanted, write)
    staging.write_all(people_triples(bylines, plan.iris))
    staging.flush()
    return occurrences


def _guidance(plan: Plan, staging: Staging) -> Guidance:
    domain = Domain(plan.anchors, plan.options.flag_below)
    server = opentapioca_server(plan.options, staging.cache)
    return Guidance(plan.indexes(), plan.curation, domain, plan.lexicon, plan.plain_senses, server)


def _write_knowledge(
    knowledge: Knowledge, choice: Choice, attested: Mapping[str, tuple[int, int]], plan: Plan, staging: Staging
) -> list[TermRecord]:
    """Returns the listing of the first extractor's terms."""
    records = term_records(knowledge, plan.iris)
    staging.write_all(term_triples(records, knowledge, plan.iris))
    staging.flush()
    staging.write_all(
        membership_triples(
            choice.runs,
            choice.lists,
            # A list may spell a sense as its IRI does, "algebra (module)", and then means that sense.
            labels={knowledge.census.concepts[row].id: record.label for row, record in records.items()}
            | {knowledge.census.concepts[row].key: record.label for row, record in records.items()}
            | {each.key: each.label for each in retired_names(knowledge)},
            attested=attested,
            anchored_by_nlab=knowledge.standing.anchored_by_nlab,
            namesake=plan.indexes().namesake,
            iris=plan.iris,
        )
    )
    listing = best_first(record for record in records.values() if record.score is not None)
    save_listing(listing, staging.index)
    return listing


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A build makes millions of tuples and no cycles to speak of: searching them for garbage is wasted time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 50)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
