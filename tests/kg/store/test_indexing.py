"""The stores that we write are those that Oxigraph's own loader would."""

import gzip

import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.building.ntriples import decimal, english, integer, name, text
from kg.store.indexing import Runs, run_of

IRIS = st.sampled_from(["<a:b>", "<https://example.org/a/long/one>", "<https://example.org/é>", "<a:c>"])
TEXTS = st.text(st.characters(codec="utf-8"), max_size=20) | st.sampled_from(["https://example.org/é", 'x" .\n"@en'])
VALUES = st.one_of(
    IRIS,
    TEXTS.map(text),
    TEXTS.map(english),
    st.integers(-(2**40), 2**40).map(integer),
    st.floats(-1e6, 1e6).map(decimal),
    st.sampled_from([f'"{truth}"^^{name("xsd:boolean")}' for truth in ("true", "false")]),
)
LINES = st.lists(st.builds("{} {} {} .\n".format, IRIS, IRIS, VALUES).map(str.encode), max_size=25, unique=True)


def assert_holds(place, lines):
    ours, theirs = ox.Store.read_only(str(place)), ox.Store()
    theirs.load(b"".join(lines), ox.RdfFormat.N_TRIPLES)
    assert sorted(map(str, ours)) == sorted(map(str, theirs))
    for subject, predicate, value, _ in theirs:
        for pattern in ((subject, None, None), (None, predicate, value), (None, None, value)):
            assert set(ours.quads_for_pattern(*pattern)) == set(theirs.quads_for_pattern(*pattern))


def merged(folder, runs, earlier=None, triples=0):
    waiting = Runs(folder)
    for run in runs:
        waiting.add(run)
    waiting.merge(folder / "store", earlier, triples)
    return folder / "store"


@settings(max_examples=15, derandomize=True, deadline=None)
@given(LINES, LINES, LINES)
def test_a_store_and_its_amendment(tmp_path_factory, kept, old, new):
    old, new = ([line for line in lines if line not in kept] for lines in (old, new))
    first = merged(tmp_path_factory.mktemp("a"), [run_of([b"".join(each)], []) for each in (kept, old)])
    # What is kept moves from one piece to another.
    runs = [run_of([b"".join(new), b"".join(kept)], [b"".join(old)]), run_of([], [b"".join(kept)])]
    second = merged(tmp_path_factory.mktemp("b"), runs, first, len(kept + new))
    assert_holds(first, kept + old)
    assert_holds(second, kept + new)


def test_an_amendment_that_loses_a_triple_of_two_pieces_is_refused(tmp_path_factory):
    twice = b"<a:b> <a:c> <a:d> .\n"
    first = merged(tmp_path_factory.mktemp("a"), [run_of([twice], [])] * 2)
    with pytest.raises(OSError, match="out of step"):
        merged(tmp_path_factory.mktemp("b"), [run_of([], [twice])], first, 1)


def test_oxigraph_finds_a_built_index_sound(sample_graph):
    edition = sample_graph.embedded.edition
    theirs = ox.Store()
    theirs.load(gzip.decompress(edition.triples.read_bytes()), ox.RdfFormat.N_TRIPLES)
    assert set(ox.Store.read_only(str(edition.index / "oxigraph"))) == set(theirs)
