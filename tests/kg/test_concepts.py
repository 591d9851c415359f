"""Senses, synonyms and the definition shown, in a model-written library."""

import json

import networkx as nx
import pytest

import kg

PAGES = {
    "a-rings": """# Rings
Let $R$ be a commutative ring. An **ideal** of $R$ is a submodule of the ring $R$.
A ring is **Noetherian** if every ideal is finitely generated. A **unique factorization domain**, abbreviated UFD, is a
ring in which elements factor uniquely. Polynomials over a UFD form a UFD. A Noetherian ring has ideals.""",
    "b-modules": """# Modules
A module over a commutative ring has an annihilator, which is an ideal of the ring. The ring of integers is Noetherian.
Each submodule of a Noetherian ring is an ideal.""",
    "c-lattices": """# Lattices
A **poset** is a set with a partial order. A **lattice** is a poset in which each pair has a meet and a join.
Let $L$ be a lattice. An **ideal** of $L$ is a lower set of the poset $L$ that is closed under joins.""",
    "d-joins": """# Joins
In a distributive lattice the join of each ideal is an upper bound in the poset. Each lattice has an ideal.""",
    "e-monads": """# Monads
A **monad** (also called a *triple*) is an endofunctor with a unit and a multiplication. Each triple has algebras.
A **limit** is a universal cone, and a **colimit** is a universal cocone.
A functor is called a **bifunctor** or **trifunctor** if it has $2$ or $3$ arguments.
A **Mal'cev category** is a category in which reflexive relations are symmetric. A Mal'tsev category may be regular.""",
    "f-pullbacks": "# Squares\nLet $C$ be a category. A **pullback** in $C$ is a limit of a cospan of morphisms.",
    "g-pullbacks": """# Cones
A **pullback** (also called an *amalgamated sum*) is an object with two projections through which
any other such pair of morphisms factors.""",
}


def build(folder, pages=PAGES, decisions=""):
    (folder / "notes").mkdir(exist_ok=True)
    for name, text in pages.items():
        (folder / "notes" / f"{name}.md").write_text(text)
    (folder / "decisions.csv").write_text(f"term,decision,value\nideal,accept,\n{decisions}")
    return kg.build(folder / "notes", folder / "graph", curation=folder / "decisions.csv")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("library")


@pytest.fixture(scope="module")
def graph(folder):
    return build(folder)


def senses(graph, name):
    return {entry.term.qualifier: {use.title for use in entry.uses} for entry in graph.entries(name)}


def test_each_use_goes_to_the_sense_of_its_branch(graph):
    assert senses(graph, "ideal") == {"ring theory": {"Rings", "Modules"}, "order theory": {"Lattices", "Joins"}}
    assert "lower set" in graph.entry("ideal (order theory)").term.definition


def test_two_wordings_of_one_notion_are_one_sense_with_both_definitions(graph):
    [entry] = graph.entries("pullback")
    assert len(entry.definitions) == 2


def test_show_gives_every_sense(graph, folder, mathkg):
    entries = json.loads(mathkg("show", folder / "graph", "ideal", "--format", "json").stdout)
    assert "ring theory" in json.dumps(entries)
    assert "order theory" in json.dumps(entries)


def test_adding_a_document_does_not_hand_the_plain_iri_to_another_sense(tmp_path):
    later = {name: text for name, text in PAGES.items() if name > "c"}
    plain = build(tmp_path, later).entry("ideal").term.iri
    assert build(tmp_path).entry("ideal (order theory)").term.iri == plain


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("triple", "monad"),
        ("Mal'tsev category", "Mal'cev category"),
        ("UFD", "unique factorization domain"),
        ("Noetherian", "Noetherian ring"),
    ],
)
def test_other_names_lead_to_the_concept(graph, name, other):
    assert graph.entry(name).term.iri == graph.entry(other).term.iri


def test_a_merged_name_keeps_its_iri_and_has_its_evidence(graph):
    query = """SELECT ?why {
        ?name skos:prefLabel 'triple'@en ; mk:synonymOf ?to . [] rdf:subject ?name ; mk:statedIn/nif:anchorOf ?why }"""
    assert ["also called" in row["why"] for row in graph.query(query)] == [True]


def test_a_sum_is_no_name_for_a_limit(graph):
    assert not graph.entry("pullback").term.synonyms


def test_alternatives_are_no_synonyms(graph):
    assert graph.entry("bifunctor").term.iri != graph.entry("trifunctor").term.iri


def test_a_name_with_brackets_offers_both(graph):
    assert {entry.term.label for entry in graph.entries("(co)limit")} == {"limit", "colimit"}


def test_reading_order_puts_each_concept_after_those_that_it_requires(graph):
    order = [row["label"] for row in graph.query("reading-order", term="ideal (order theory)")]
    assert order.index("poset") < order.index("lattice") < order.index("ideal")
    assert "ring" not in order


def test_prerequisites_never_run_in_a_circle(tac_graph, sample_graph):
    for each in (tac_graph, sample_graph):
        needs = nx.DiGraph((row["a"], row["b"]) for row in each.query("SELECT * { ?a mk:requires ?b }"))
        assert needs.edges
        assert nx.is_directed_acyclic_graph(needs)


@pytest.mark.parametrize("name", ["model", "groupoid", "completion"])
def test_one_papers_convention_is_not_the_corpuss(tac_graph, name):
    assert tac_graph.entry(name).term.definition is None


def test_curation_splits_merges_and_defines(tmp_path):
    rows = """pullback,split,of cones: Cones
ideal (order theory),merge,ideal (ring theory)
monad,define,A monoid of endofunctors."""
    curated = build(tmp_path, decisions=rows)
    assert senses(curated, "pullback")["of cones"] == {"Cones"}
    assert list(senses(curated, "ideal")) == [None]
    assert curated.entry("monad").term.definition == "A monoid of endofunctors."
    assert len(curated.entry("monad").definitions) == 2


def test_the_definition_shown_is_whole_and_of_the_name_itself(tmp_path):
    pages = {
        "a": "# Groupoids\nA **groupoid** is a category satisfying the following axioms.\n\n## Remarks\nNone is given.",
        "b": "# Higher groupoids\nAn **$n$- groupoid** is an $n$-category whose cells are invertible.",
        "c": "# Inverses\nA **groupoid** is a category in which every morphism is invertible.",
    }
    assert "every morphism is invertible" in build(tmp_path, pages).entry("groupoid").term.definition


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    early = "Each tree of a category has a subset of its lenses. A function is injective here, and each object too. "
    sections = [
        r"\begin{defn}A \emph{dependent lens} (or simply \emph{lens}) is a map of polynomials.\end{defn} A lens acts.",
        *[early * 12] * 6,
        r"A \emph{bimorphic lens} (or simply \emph{lens}) is a map of monomials.",
        r"\begin{defn}A \emph{tree} on $p$ is a rooted tree whose vertices are positions of $p$.\end{defn}",
        r"An object is \emph{injective} if maps to it extend. An injective object is a retract of any extension.",
        r"Intuitively, a subset\index{subset} is a bag of points that lie in a set.",
    ]
    body = "".join(f"\\section{{Part {number}}}\n{text}\n\n" for number, text in enumerate(sections))
    folder = tmp_path_factory.mktemp("book")
    preamble = r"\documentclass{book}\newtheorem{defn}{Definition}\begin{document}\chapter{All}"
    (folder / "book.tex").write_text(preamble + body + "Filler words stand here. " * 4000 + r"\end{document}")
    (folder / "decisions.csv").write_text("term,decision\nsubset,accept\ntree,accept\n")
    return kg.build(folder / "book.tex", folder / "graph", curation=folder / "decisions.csv")


def test_a_late_special_case_is_not_a_books_definition(book):
    entry = book.entry("tree")
    assert (entry.term.definition, [each.general for each in entry.definitions]) == (None, [False])


def test_a_picture_in_words_is_no_definition(book):
    assert not book.entry("subset").definitions


def test_a_short_name_keeps_the_first_meaning_that_its_book_gives_it(book):
    assert book.entry("dependent lens").term.documents > 6 > book.entry("bimorphic lens").term.documents


def test_an_adjective_is_not_yet_what_a_later_section_defines(book):
    assert book.entry("injective object").term.documents == 1


def test_of_a_widespread_names_definitions_the_general_one_is_shown(tmp_path):
    pages = {
        "a": """Let $f$ be a morphism of formal stacks. We say $f$ is a **snug immersion** if it is representable and
a snug immersion of sheaves. The underlying **snug space** of a scheme is the set of its points.""",
        "b": """Let $f$ be a morphism of schemes. We say $f$ is a **snug immersion** if it is closed and flat.
A **snug space** is a set with a family of open subsets.""",
    }
    uses = "A snug immersion of schemes gives a snug space for the scheme. So each scheme has {} points."
    graph = build(tmp_path, pages | {f"use-{number}": uses.format(number) for number in range(30)})
    assert graph.entry("snug immersion").term.definition.endswith("closed and flat.")
    assert graph.entry("snug space").term.definition.endswith("open subsets.")
