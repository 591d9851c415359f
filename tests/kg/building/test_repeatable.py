"""The triples file depends on the documents and the settings, and on nothing else."""

import os
import shutil
import signal

import pytest

import kg


def test_processes_and_hash_seeds_do_not_matter(corpus, built, triples_of, mathkg, tmp_path):
    done = mathkg("build", corpus, "-o", tmp_path / "g", "--jobs", 3, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert done.returncode == 0, done.stderr
    assert triples_of(tmp_path / "g") == triples_of(built)


def test_a_rebuild_after_changes_reuses_the_rest_and_equals_a_fresh_build(
    records, built, write_corpus, triples_of, tmp_path
):
    edited = {"id": "d5", "text": "A wobbly monad is a monad whose unit is invertible."}
    added = {"id": "new", "text": "Every wobbly monad preserves filtered colimits."}
    changed = write_corpus(tmp_path / "corpus.jsonl", [added, *records[:5], edited, *records[9:]])
    shutil.copytree(built, tmp_path / "again")
    again = kg.build(changed, tmp_path / "again", jobs=1)
    kg.build(changed, tmp_path / "fresh", jobs=1)
    assert again.summary.counts.reused == len(records) - 4
    assert triples_of(tmp_path / "again") == triples_of(tmp_path / "fresh") != triples_of(built)


def test_an_interrupted_build_resumes(corpus, built, triples_of, tmp_path):
    def interrupt(stage, documents):
        if documents > 60:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kg.build(corpus, tmp_path / "g", jobs=1, on_progress=interrupt)
    assert kg.build(corpus, tmp_path / "g", jobs=1).summary.counts.reused > 60
    assert triples_of(tmp_path / "g") == triples_of(built)


@pytest.mark.parametrize("place", [0, 0.03, 0.5])
def test_a_damaged_cache_is_recomputed(sample_folder, triples_of, tmp_path, place):
    folder = shutil.copytree(sample_folder, tmp_path / "g")
    cache = folder / ".mathkg" / "cache.sqlite"
    with cache.open("r+b") as file:
        file.seek(int(cache.stat().st_size * place))
        file.write(b"\xa5" * 9000)
    assert kg.build("sample", folder).summary.counts.reused < 60
    assert triples_of(folder) == triples_of(sample_folder)


def test_other_settings_do_not_read_the_cache(sample_folder, tmp_path):
    folder = shutil.copytree(sample_folder, tmp_path / "g")
    assert kg.build("sample", folder, extractors=["opentapioca"]).summary.counts.reused == 0


def test_a_cluster_gives_the_same_triples_even_if_a_worker_is_killed(corpus, built, triples_of, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster:
        address, victims = cluster.scheduler_address, [cluster.workers[0].pid]

        def kill_a_worker(stage, documents):
            if documents and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        kg.build(corpus, tmp_path / "killed", scheduler=address, on_progress=kill_a_worker)
        kg.build(corpus, tmp_path / "calm", scheduler=address)
        functions_run = cluster.scheduler.n_tasks
    assert not victims
    assert functions_run >= 10
    assert triples_of(tmp_path / "killed") == triples_of(tmp_path / "calm") == triples_of(built)
