"""The build, stage by stage."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from extractors.errors import MathkgError
from kg.building.changes import Contents
from kg.building.choosing import choose_names
from kg.building.claim_triples import claim_orders
from kg.building.corpus import Corpus, examine_corpus
from kg.building.document_triples import document_orders
from kg.building.examining import Job
from kg.building.interpreter import release_memory, tuned_for_building
from kg.building.knowledge_triples import knowledge_orders
from kg.building.limit import check_size, files_of, within_limit
from kg.building.mention_triples import mention_orders
from kg.building.occurrences import find_occurrences
from kg.building.options import Location, Options
from kg.building.plan import Plan, make_plan
from kg.building.reading import Performer
from kg.building.recipe import Recipe, words_of_settings
from kg.building.record import Record, read_record
from kg.building.staging import Staging, staged
from kg.building.stamps import code_stamp, digest_of
from kg.building.summary import Counts, OnProgress, Stages, Summary, count
from kg.building.tallying import tally_corpus
from kg.building.term_triples import term_records
from kg.building.workers import Workers, jobs_for, workers
from kg.knowledge.census import Census
from kg.knowledge.curation import unmatched
from kg.knowledge.stages import derive
from kg.model.document import Problem
from kg.model.terms import best_first
from kg.sources import ReadOptions
from kg.sources.corpora import find_source
from kg.sources.datafolder import data_folder
from kg.sources.stream import Listing, list_sources, read_packed
from kg.store.folder import current_edition
from kg.store.listing import save_listing


def build_folder(
    sources: Sequence[Location], folder: Path, options: Options, on_progress: OnProgress | None
) -> Summary:
    stages = Stages(on_progress)
    stages.start("reading and tagging")
    plan = make_plan(options, folder)
    listings = list_sources(sources, data_folder(options.data), _reading(options))
    check_size(files := files_of(listings))
    jobs = options.jobs or jobs_for(sum(file.size for file in files))
    recipe, stamp = Recipe.of(sources, folder, options), code_stamp()
    left_out: list[Problem] = []
    with staged(folder) as staging, workers(jobs, options.scheduler, staging.scratch) as pool, tuned_for_building():
        earlier = read_record(folder)
        corpus = _read(listings, plan, stamp, pool, staging, stages, left_out)
        start_writing = partial(staging.start_writing, list(document_orders(corpus, plan.iris)), earlier, stamp, pool)
        counts, contents, idle = _work_out(corpus, plan, pool, staging, stages, start_writing)
        pieces = staging.written()
        stages.start("indexing")
        release_memory()
        left_behind = _left_behind(folder, earlier, recipe, plan)
        staging.publish(plan.settings(), Record(recipe, contents, stamp, pieces))
    return Summary(
        counts=counts,
        triples=sum(piece.triples for piece in pieces.values()),
        left_out=tuple(left_out),
        curated=len(plan.curation.decisions) - len(idle),
        unmatched=idle,
        seconds=stages.seconds(),
        sources=tuple(find_source(source, data_folder(options.data)) for source in sources),
        changes=contents.since(earlier.contents) if earlier else None,
        left_behind=left_behind,
    )


def _work_out(
    corpus: Corpus, plan: Plan, pool: Workers, staging: Staging, stages: Stages, start_writing: Callable[[], None]
) -> tuple[Counts, Contents, tuple[Problem, ...]]:
    """The corpus-wide stages. Each sets its triples going, and all that they hold is let go before the indexing."""

    def write_mentions(census: Census) -> None:
        release_memory()
        staging.write(mention_orders(census, corpus, plan.iris))

    stages.start("choosing terms")
    choice = choose_names(tally_corpus(corpus, pool, staging.shelve), corpus.keywords, plan, staging.index)
    stages.start("finding their uses")
    release_memory()
    occurrences = find_occurrences(corpus, choice.inventory, choice.wanted(), pool)
    stages.start("linking and relating")
    release_memory()
    start_writing()
    knowledge = derive(choice.inventory, occurrences, plan.guidance(staging.cache), write_mentions)
    records, attested = term_records(knowledge, plan.iris), occurrences.attested
    del occurrences
    release_memory()
    staging.write(knowledge_orders(records, knowledge, choice, attested, corpus, plan))
    staging.write(claim_orders(knowledge, plan.iris))
    stages.start("writing")
    listing = best_first(record for record in records.values() if record.score is not None)
    save_listing(listing, staging.index)
    release_memory()
    return (
        count(listing, len(corpus.sources), corpus.reused, len(knowledge.census.document_of)),
        Contents.of(corpus.texts, listing, knowledge),
        tuple(unmatched(plan.curation, knowledge.meanings, plan.indexes())),
    )


def _reading(options: Options) -> ReadOptions:
    return ReadOptions(dict(sorted(options.columns.items())), options.input_format, comments=False)


def _read(
    listings: Sequence[Listing],
    plan: Plan,
    stamp: str,
    pool: Workers,
    staging: Staging,
    stages: Stages,
    left_out: list[Problem],
) -> Corpus:
    job, perform = Job(plan.extractors, plan.options.spacy_model), Performer(pool, staging.cache, stamp)
    documents = within_limit(read_packed(listings, _reading(plan.options), perform, left_out.append))
    stamp = digest_of(stamp, job.stamp())
    return examine_corpus(documents, job, stamp, pool, staging.cache, staging.shelve, stages.reach, left_out)


def _left_behind(folder: Path, earlier: Record | None, recipe: Recipe, plan: Plan) -> tuple[str, ...]:
    """The sources and settings of the graph that is being replaced, and not of this one."""
    before, now = list[str](), set(recipe.words() if earlier else words_of_settings(plan.settings()))
    with suppress(MathkgError):
        before += earlier.recipe.words() if earlier else words_of_settings(current_edition(folder).settings)
    return tuple(word for word in before if word not in now)
