from pathlib import Path

import pytest

from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.model.vocabulary import nlab_url
from kg.sources.indexes import STARTER, load_indexes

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


def test_each_index_falls_back_to_the_starter_on_its_own(tmp_path):
    starter = load_indexes(tmp_path)
    assert starter.starter == ("nlab", "wikidata")
    assert starter.nlab_names["kan extension"] == "Kan extension"
    assert [sense.qid for sense in starter.catalogue.senses["monad"]] == ["Q1630568"]
    write_extract(tmp_path)
    assert load_indexes(tmp_path).starter == ("nlab",)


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


@pytest.mark.parametrize("index", ["nlab/page_names.txt", "wikidata/extract.nt"])
def test_every_fact_of_the_starter_index_is_in_the_public_data(data, index):
    starter, public = (set(Path(folder, index).read_text(encoding="utf-8").splitlines()) for folder in (STARTER, data))
    assert len(starter) > 200
    assert starter <= public
