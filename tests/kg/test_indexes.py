import pytest

import kg.sources.indexes
from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.model.vocabulary import nlab_url
from kg.sources.indexes import SHIPPED, load_indexes
from training.links.index import derive

EXTRACT = """
wd:Q1 rdfs:label "monade"@fr .
wd:Q1 rdfs:label "monad"@en .
wd:Q1 skos:altLabel "standard construction"@en .
wd:Q1 wdt:P279 wd:Q2 .
wd:Q1 <http://wikiba.se/ontology#sitelinks> "12"^^<http://www.w3.org/2001/XMLSchema#integer> .
wd:Q2 rdfs:label "monoid object"@mul .
wd:Q3 rdfs:label "Euclid"@en .
wd:Q3 wdt:P31 wd:Q5 .
wd:Q3 wdt:P4215 "Euclidian" .
wd:Q4 wdt:P4215 "type (in model theory)" .
wd:Q6 rdfs:label "free action"@en .
wd:Q6 <http://schema.org/description> "2003 album by a band"@en .
"""
PREFIXES = {
    "wd:": "http://www.wikidata.org/entity/",
    "wdt:": "http://www.wikidata.org/prop/direct/",
    "rdfs:": "http://www.w3.org/2000/01/rdf-schema#",
    "skos:": "http://www.w3.org/2004/02/skos/core#",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_extract(data):
    def expand(word):
        return next((f"<{iri}{word[len(name) :]}>" for name, iri in PREFIXES.items() if word.startswith(name)), word)

    write(data / "wikidata/extract.nt", "\n".join(" ".join(map(expand, line.split())) for line in EXTRACT.splitlines()))


def test_each_shipped_index_gives_way_to_the_data_folders(tmp_path):
    shipped = load_indexes(tmp_path)
    assert shipped.fetched == ()
    assert shipped.nlab_names["kan extension"] == "Kan extension"
    assert [sense.qid for sense in shipped.catalogue.senses["kan extension"]] == ["Q1723418"]
    assert "Q864475" in shipped.superclasses(shipped.catalogue.senses["exact functor"][0].qid)
    write_extract(tmp_path)
    mixed = load_indexes(tmp_path)
    assert (mixed.fetched, mixed.nlab_names) == (("wikidata",), shipped.nlab_names)
    assert "kan extension" not in mixed.catalogue.senses


def test_the_shipped_index_is_small_and_has_no_descriptions_or_people():
    shipped = load_indexes()
    items = shipped.catalogue.items.values()
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 2_000_000
    assert len(items) > 10_000
    assert not any(item.description for item in items)
    names = {*shipped.nlab_names.values(), *(item.label for item in items)}
    assert names.isdisjoint(
        ["Peter Johnstone", "Giordano Bruno", "Bourbaki", "Emmy Noether", "von Staudt", "Aristotle"]
    )


def test_the_shipped_index_is_the_one_that_its_script_derives(data):
    shipped = load_indexes()
    is_current = ((shipped.nlab_names, shipped.nlab_rivals, shipped.nlab_merged), shipped.catalogue) == derive(data)
    assert is_current, "term keys or the indexing have changed: run python -m training.links.index"


@pytest.fixture
def reads(monkeypatch, tmp_path):
    """The sources that have been indexed, with an empty cache folder."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    seen = []
    for name in ("read_pages", "read_catalogue"):
        read = getattr(kg.sources.indexes, name)
        monkeypatch.setattr(kg.sources.indexes, name, lambda path, read=read: seen.append(path.name) or read(path))
    return seen


def test_a_source_is_indexed_once_and_again_when_it_changes(tmp_path, reads):
    data, page = tmp_path / "data", tmp_path / "data/nlab/pages/1/0/0/0/1"
    write_extract(data)
    write(page / "name", "monad")
    write(page / "content.md", "A monoid of endofunctors.")
    files = sorted(data.rglob("*"))
    assert load_indexes(data) == load_indexes(data)
    assert (reads, sorted(data.rglob("*"))) == (["pages", "extract.nt"], files)
    write(page / "content.md", "[[!redirects triple]]")
    assert load_indexes(data).nlab_names["triple"] == "monad"
    assert reads[2:] == ["pages"]


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path, reads, monkeypatch):
    write_extract(tmp_path)
    first = load_indexes(tmp_path)
    (entry,) = (tmp_path / "cache/mathkg/indexes").iterdir()
    entry.write_bytes(entry.read_bytes()[:-20])
    assert load_indexes(tmp_path) == first
    monkeypatch.setenv("XDG_CACHE_HOME", str(entry))
    assert load_indexes(tmp_path) == first
    assert len(reads) == 3


def test_only_concept_pages_are_kept_and_case_matters(tmp_path):
    concepts = ["ring", "Ring", "Lie algebra", "System F", "C-star-algebra", "Grassmannian", "FinSet", "empty set"]
    others = ["Emmy Noether", "Aristotle", "Euclidian", "Higher Topos Theory", "ring > history", "topos - contents"]
    write(tmp_path / "nlab/page_names.txt", "\ufeff" + "\r\n".join([*concepts, "", *others, "empty 042", "Sandbox"]))
    write_extract(tmp_path)
    names = load_indexes(tmp_path).nlab_names
    assert sorted(names.values()) == sorted(concepts)
    assert [names[term_key(phrase)] for phrase in ("Rings", r"$\mathbf{Ring}$", "$C^*$-algebras")] == [
        "ring",
        "Ring",
        "C-star-algebra",
    ]


@pytest.mark.parametrize("clone", ["nlab", "nlab/nlab-content"])
def test_a_clone_gives_redirects_as_aliases(tmp_path, clone):
    pages = {
        "monad": "[[!redirects standard construction]]\n[[!redirects triple]]",
        "triple": "Three things.",
        "Aristotle": "[[!redirects the philosopher]]\n\ncategory: people",
    }
    for number, (name, content) in enumerate(pages.items(), 1):
        write(tmp_path / clone / f"pages/{number}/0/0/0/{number}/name", name)
        write(tmp_path / clone / f"pages/{number}/0/0/0/{number}/content.md", content)
    assert load_indexes(tmp_path).nlab_names == {"monad": "monad", "standard construction": "monad", "triple": "triple"}


def test_a_names_further_pages_and_merged_pages_are_kept(tmp_path):
    pages = ["loop", "loop (algebra)", "frame (disambiguation)", "poset > history", "opposite poset", "foo > history"]
    write(tmp_path / "nlab/page_names.txt", "\n".join([*pages, "lens (in computer science)", "loop > history"]))
    indexes = load_indexes(tmp_path)
    assert indexes.nlab_rivals == {"loop": ["loop (algebra)"], "lens": ["lens (in computer science)"]}
    assert indexes.nlab_merged == {"poset": "poset"}
    offered = [indexes.namesake(key) for key in ("loop", "poset", "lens", "frame")]
    assert offered == ["loop", "poset", "lens (in computer science)", ""]


def test_the_catalogue_has_english_names_of_concepts_alone(tmp_path):
    write_extract(tmp_path)
    indexes = load_indexes(tmp_path)
    assert set(indexes.catalogue.senses) == {"monad", "standard construction", "monoid object", "type"}
    assert indexes.catalogue.items["Q1"].sitelinks == 12
    assert (list(indexes.superclasses("Q1")), list(indexes.superclasses("Q99"))) == (["Q2"], [])


def test_a_damaged_index_is_named(tmp_path):
    write(tmp_path / "wikidata/extract.nt", "<html>Too many requests")
    with pytest.raises(MathkgError, match=r"extract\.nt.*line 1.*mathkg fetch wikidata"):
        load_indexes(tmp_path)


def test_page_urls_are_the_nlabs_own():
    assert nlab_url("étale space") == "https://ncatlab.org/nlab/show/%C3%A9tale+space"
    assert nlab_url("Z+ ring") == "https://ncatlab.org/nlab/show/Z%2B+ring"
