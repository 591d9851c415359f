import csv
import io
import json
from dataclasses import replace

import pytest

import kg
from extractors.grounding.catalogue import Catalogue, Item
from extractors.identity import term_key
from kg.exports.sssom import write_sssom
from kg.knowledge.links import link
from kg.knowledge.links.setting import Setting
from kg.model.indexes import Indexes
from kg.model.records import Concept, Links
from kg.model.vocabulary import nlab_url
from kg.sources.indexes import load_indexes

ITEMS = [
    Item("Q101", "category theory"),
    Item("Q102", "functor", "mapping between categories", fields=("Q101",)),
    Item("Q103", "colimit", "dual of a limit", fields=("Q101",)),
    Item("Q104", "limit", "universal cone over a functor", nlab=("limit",), fields=("Q101",), related=("Q102", "Q103")),
    Item("Q105", "real analysis"),
    Item("Q106", "limit", "value that a sequence approaches", fields=("Q105",), related=("Q107",)),
    Item("Q107", "Cauchy sequence", "sequence whose terms draw together", related=("Q106",)),
    Item("Q108", "continuous function", "function without jumps", nlab=("continuous map",), related=("Q106",)),
    Item("Q109", "and", "logic gate"),
    Item("Q110", "C", "speed of light"),
    Item("Q111", "GAP", "computer algebra system"),
    Item("Q112", "Bourbaki", "collective pseudonym", types=("Q16017119",)),
    Item("Q113", "commutative algebra", "study of commutative rings", types=("Q1936384",)),
    Item("Q114", "axiom of choice", "axiom of set theory"),
    *(Item(f"Q{number}", f"theorem {number}", "result in geometry") for number in range(200, 700)),
]
PAGES = ["functor", "colimit", "limit", "frame", "2-group", "Petri net", "normal form", "Cauchy sequence", "C", "PROP"]
INDEXES = Indexes({term_key(page): page for page in PAGES}, Catalogue.from_items(ITEMS))
CATEGORIES = ["functor", "colimit", "category"]
ANALYSIS = ["Cauchy sequence", "continuous function", "real analysis", "convergent sequence"]
CARPENTRY = ["timber", "door hinge", "saw blade", *(f"plank {number}" for number in range(40))]


def links_of(labels, indexes=INDEXES, score=1.0, variants=()):
    keys = [term_key(label) for label in labels]
    entries = [Concept(key, label, variants, score, 3, 2) for key, label in zip(keys, labels, strict=True)]
    return link(entries, {key: [other for other in keys if other != key] for key in keys}, indexes)


def test_the_corpus_chooses_between_senses():
    categorical, analytic = links_of(["limit", *CATEGORIES])["limit"], links_of(["limit", *ANALYSIS])["limit"]
    assert (categorical.wikidata.qid, categorical.wikidata.runners_up) == ("Q104", ("Q106",))
    assert categorical.nlab.page == "limit"
    assert "functor" in categorical.wikidata.reason
    assert (analytic.wikidata.qid, analytic.nlab) == ("Q106", None)
    assert "limit" not in links_of(["limit", *CARPENTRY])


@pytest.mark.parametrize("word", ["frame", "2-group", "PROP"])
def test_an_ambiguous_name_has_its_page_only_in_category_theory(word):
    assert links_of([word, *CATEGORIES])[term_key(word)].nlab.page == word
    assert term_key(word) not in links_of([word, *ANALYSIS])


def test_a_doubtful_everyday_word_needs_a_compound_with_a_page():
    indexes = Indexes({**INDEXES.nlab_names, "regular frame": "regular frame"}, INDEXES.catalogue)
    assert "frame" not in links_of(["frame", *CATEGORIES], indexes, score=0.2)
    assert links_of(["frame", "regular frame", *CATEGORIES], indexes, score=0.2)["frame"].nlab.page == "frame"


def test_outside_mathematics_only_distinctive_names_have_pages():
    assert set(links_of(["Petri net", "normal form", *CARPENTRY])) == {"petri net"}


@pytest.mark.parametrize("label", ["and", "C", "gap", "prop", "Bourbaki"])
def test_never_linked(label):
    assert term_key(label) not in links_of([label, *CATEGORIES])


def test_an_everyday_word_that_is_no_concept_is_not_linked():
    assert set(links_of(["limit", *CATEGORIES], score=0.0)) == {"functor", "colimit"}


def test_a_word_in_the_plural_is_not_a_branch_of_mathematics():
    assert "commutative algebra" in links_of(["commutative algebra", *CATEGORIES])
    assert "commutative algebra" not in links_of(["commutative algebra", *CATEGORIES], variants=("algebras",))


def test_only_an_items_own_label_is_an_exact_match():
    links = links_of(["axiom of choice", "choice axiom", "continuous map", *ANALYSIS])
    assert links["axiom of choice"].wikidata.exact
    for key, qid in [("choice axiom", "Q114"), ("continuous map", "Q108")]:
        assert (links[key].wikidata.qid, links[key].wikidata.exact) == (qid, False)
    assert links["continuous function"].nlab.page == "continuous map"


def senses_of(label, indexes=INDEXES, **contexts):
    """The links of a name's senses by qualifier, each sense with its own neighbours and company."""
    key, around = term_key(label), {sense: list(map(term_key, labels)) for sense, labels in contexts.items()}
    senses = [Concept(key, label, (), 1, 3, 2, qualifier=sense, sense=sense) for sense in contexts]
    others = [Concept(term_key(each), each, (), 1, 3, 2) for each in sorted(set().union(*contexts.values()))]
    neighbours = {sense.id: around[sense.sense] for sense in senses}
    setting = Setting({}, {name: dict.fromkeys(keys, 2) for name, keys in neighbours.items()})
    links = link([*senses, *others], neighbours, indexes, setting=setting)
    return {sense.sense: links.get(sense.id, Links()) for sense in senses}


def test_each_sense_has_its_own_links():
    links = senses_of("limit", cones=CATEGORIES, numbers=ANALYSIS)
    assert (links["cones"].wikidata.qid, links["cones"].nlab.page) == ("Q104", "limit")
    assert (links["numbers"].wikidata.qid, links["numbers"].nlab) == ("Q106", None)


@pytest.mark.parametrize("name", ["limit", "colimit", "Petri net"])
def test_senses_that_nothing_tells_apart_share_no_page_or_item(name):
    assert senses_of(name, one=["functor", "category"], other=["functor", "category"]) == {
        "one": Links(),
        "other": Links(),
    }


def test_a_sense_takes_the_page_whose_qualifier_it_has():
    shipped = load_indexes()
    links = senses_of("loop", shipped, algebra=["quasigroup", "Moufang loop"], topology=["fundamental group", "path"])
    assert [each.nlab.page for each in links.values()] == ["loop (algebra)", "loop (topology)"]


@pytest.mark.parametrize(
    ("around", "page"),
    [
        (["smooth manifold", "connection", "vector bundle", "functor"], "tangent bundle category"),
        (["Beck module", "abelian group object", "slice category"], "tangent category"),
    ],
)
def test_a_name_may_be_short_for_another_pages(around, page):
    assert links_of(["tangent category", *around], load_indexes())["tangent category"].nlab.page == page


def test_of_two_pages_for_a_name_none_is_chosen_without_context():
    indexes = replace(INDEXES, nlab_rivals={"petri net": ["Petri net (biology)"]})
    assert "petri net" not in links_of(["Petri net", *CATEGORIES], indexes)
    assert links_of(["Petri net", "systems biology", *CATEGORIES], indexes)["petri net"].nlab.page.endswith("(biology)")


def test_synonyms_are_candidates_but_an_everyday_one_gives_no_page():
    concepts = [
        Concept("fundamental sequence", "fundamental sequence", (), 1, 3, 2, synonyms=("cauchy sequence",)),
        Concept("complete heyting algebra", "complete Heyting algebra", (), 1, 3, 2, synonyms=("frame",)),
        *(Concept(term_key(label), label, (), 1, 3, 2) for label in CATEGORIES),
    ]
    links = link(concepts, {concept.key: CATEGORIES for concept in concepts}, INDEXES)
    page, item = links["fundamental sequence"]
    assert (page.page, item.qid, item.exact) == ("Cauchy sequence", "Q107", False)
    assert "complete heyting algebra" not in links


@pytest.mark.parametrize(
    ("adjective", "definition", "compounds", "page"),
    [
        ("associative", "", {}, "associativity"),
        ("cocomplete", "", {"cocomplete category": 9}, "cocomplete category"),
        ("regular", "A category $C$ is called *regular* if it has images.", {}, "regular category"),
        ("semisimple", "An algebra over a field is semisimple if so.", {}, "semisimple algebra"),
        ("locally compact", "", {"locally compact groupoid": 3}, None),
        ("relative", "", {}, None),
    ],
)
def test_an_adjective_is_linked_by_its_noun(adjective, definition, compounds, page):
    concepts = [Concept(adjective, adjective, (), 1, 10, 2, definition=definition)]
    concepts += [Concept(key, key, (), 1, uses, 2) for key, uses in (compounds | dict.fromkeys(CATEGORIES, 3)).items()]
    links = link(concepts, {adjective: CATEGORIES}, load_indexes()).get(adjective, Links())
    assert (links.nlab and links.nlab.page) == page


def test_a_phrase_that_is_no_concept_is_offered_its_page(mathkg, tmp_path):
    (tmp_path / "a.txt").write_text("We compute the equivariant sheaf cohomology groups of a topos.")
    (tmp_path / "curation.csv").write_text("action,term\nreject,topos\n")
    kg.build(tmp_path / "a.txt", tmp_path / "graph", curation=tmp_path / "curation.csv")
    for phrase in ("sheaf cohomology", "topos", "Kan extension"):
        assert nlab_url(phrase) in mathkg("show", tmp_path / "graph", phrase).stdout


def test_no_terms_no_links():
    assert link([], {}, INDEXES) == {}


def test_the_sample_is_linked_by_the_shipped_index(tmp_path):
    terms = {term.label: term for term in kg.build("sample", tmp_path / "graph", data=tmp_path).terms()}
    assert terms["monad"].wikidata.endswith("/Q1630568")
    assert terms["Kan extension"].nlab == nlab_url("Kan extension")
    assert sum(bool(term.wikidata) for term in terms.values()) > 100


def test_links_on_tac(tac_graph):
    terms = {term_key(term.label): term for term in tac_graph.terms()}
    items = {"monad": 1630568, "category": 719395, "functor": 864475, "limit": 1322614, "module": 18848}
    items["kan extension"] = 1723418
    assert {key: terms[key].wikidata for key in items} == {
        key: f"http://www.wikidata.org/entity/Q{number}" for key, number in items.items()
    }
    assert sum(bool(term.nlab) for term in terms.values()) >= 1000
    assert sum(bool(term.wikidata) for term in terms.values()) >= 500


def test_pages_with_spelt_out_symbols(data):
    pages = {
        "(∞,1)-category": "(infinity,1)-category",
        "C*-algebra": "C-star-algebra",
        "*-autonomous category": "star-autonomous category",
        "set": "set",
        "étale groupoid": "étale groupoid",
    }
    links = links_of(list(pages), load_indexes(data))
    assert {label: links[term_key(label)].nlab.page for label in pages} == pages


def test_accuracy_on_agda_unimath(data, tmp_path):
    mentions = [json.loads(line) for line in (data / "linking/wikidata.jsonl").read_text("utf-8").splitlines()]
    corpus = tmp_path / "corpus.json"
    corpus.write_text(json.dumps([{"id": str(number), "text": row["text"]} for number, row in enumerate(mentions)]))
    terms = kg.build(corpus, tmp_path / "graph", data=data).terms()
    items = {term_key(term.label): term.wikidata.rpartition("/")[2] for term in terms if term.wikidata}
    listed = {(row["mention"], row["qid"]) for row in mentions}
    linked = [(row["mention"], items[key]) for row in mentions if (key := term_key(row["mention"])) in items]
    right = sum(pair in listed for pair in linked)
    assert right / len(linked) >= 0.85
    assert right / len(mentions) >= 0.30


def test_sssom_has_a_header_curies_and_safe_cells():
    row = {
        "term": "https://example.org/g/term/monad",
        "label": '=1+1\t"x"\nmore',
        "predicate": "http://www.w3.org/2004/02/skos/core#exactMatch",
        "item": "http://www.wikidata.org/entity/Q1630568",
        "itemLabel": None,
        "confidence": 0.956,
        "reason": "linked by curation",
    }
    out = io.StringIO()
    write_sssom([row], out, base="https://example.org/g/")
    lines = out.getvalue().splitlines()
    assert '#  term: "https://example.org/g/"' in lines
    assert list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")) == [
        {
            "subject_id": "term:term/monad",
            "subject_label": '\'=1+1 "x" more',
            "predicate_id": "skos:exactMatch",
            "object_id": "wikidata:Q1630568",
            "object_label": "",
            "mapping_justification": "semapv:ManualMappingCuration",
            "confidence": "0.956",
            "comment": "linked by curation",
        }
    ]


def test_senses_in_a_build_have_their_own_links_and_one_label_each(tmp_path):
    records = [
        {"id": "a", "text": "A limit of a functor is a universal cone, dual to a colimit. Each category has limits."},
        {"id": "b", "text": "The limit of a Cauchy sequence is a real number.", "keywords": ["limit (analysis)"]},
        {"id": "c", "text": "Right adjoint functors preserve limits. See also limit (analysis) in any textbook."},
    ]
    (tmp_path / "a.json").write_text(json.dumps(records))
    (tmp_path / "curation.csv").write_text("action,term,value\nsplit,limit,analysis: b\n")
    graph = kg.build(tmp_path / "a.json", tmp_path / "graph", curation=tmp_path / "curation.csv")
    pages = {term.qualifier == "analysis": term.nlab for term in graph.terms() if term.label == "limit"}
    assert pages[True] != nlab_url("limit")
    assert graph.query("ASK { ?sense mk:qualifier ?qualifier ; mk:listedIn/mk:name 'author' }")
    assert graph.validate() == []
