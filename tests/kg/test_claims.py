"""What a graph claims of a model-written book, and the proofs that it gives."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from kg.knowledge.claims.order import Order

DEFINITIONS = [
    r"A \emph{ring} is an abelian group with an associative multiplication.",
    r"A ring is \emph{Noetherian} if its ideals are finitely generated.",
    r"A ring is \emph{Artinian} if its descending chains of ideals stop.",
    r"A ring is \emph{coherent} if its finitely generated ideals are finitely presented.",
    r"A \emph{local ring} is a ring with one maximal ideal.",
    r"A \emph{field} is a ring in which nonzero elements are units.",
    r"A category is \emph{complete} if it has all limits.",
    r"A category is \emph{Cauchy complete} if its idempotents split.",
    r"An \emph{abelian category} is an additive category with kernels and cokernels.",
    r"A \emph{crossed groupoid} is a groupoid internal to groups.",
    r"A \emph{Lie $2$-group} is a category internal to Lie groups.",
    r"A \emph{partial differential equation} is a differential equation in several variables.",
    r"A \emph{submartingale} is a process whose conditional expectations increase.",
    r"A \emph{martingale} is a process whose conditional expectations are constant.",
]
THEOREMS = [
    "Let $K$ be a field. Then $K$ is Artinian.",
    "Every Artinian ring is Noetherian.",
    "Every Noetherian ring is coherent.",
    "Not every Noetherian ring is Artinian.",
    "Let $R$ be a local ring. If $R$ is finite, then $R$ is Artinian.",
    "The category of abelian groups is an abelian category.",
    "The category of groups is not abelian.",
    "The category of Stone spaces is equivalent to the category of profinite sets.",
    "A category with kernels is Cauchy complete.",
]
PROSE = """Is every coherent ring Noetherian? Finite limits matter, and so do limits. Some rings are Artinian.
A compact Hausdorff space is a compact space. Each compact Hausdorff space has a point, as a Hausdorff space may.
A $\\sigma$-compact space and a direct limit appear beside a compact space and a limit. A complete category and a
Cauchy complete category appear beside a differential equation, and a Noetherian local ring beside a springy ring."""
ACCEPTED = """compact space, Hausdorff space, $\\sigma$-compact space, direct limit, limit, finite limit, kernel,
category, differential equation, springy ring, Noetherian local ring"""


def build(folder, decisions="", **options):
    blocks = [f"\\begin{{defn}}{each}\\end{{defn}}" for each in DEFINITIONS]
    blocks += [f"\\begin{{thm}}{each}\\end{{thm}}" for each in THEOREMS]
    preamble = r"\documentclass{article}\title{Facts}\newtheorem{thm}{Theorem}\newtheorem{defn}[thm]{Definition}"
    (folder / "facts.tex").write_text("\n\n".join([preamble, r"\begin{document}", *blocks, PROSE, r"\end{document}"]))
    accepted = "".join(f"{name.strip()},accept,\n" for name in ACCEPTED.split(","))
    (folder / "decisions.csv").write_text(f"term,decision,value\n{accepted}{decisions}")
    return kg.build(folder / "facts.tex", folder / "graph", curation=folder / "decisions.csv", **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("facts")


@pytest.fixture(scope="module")
def graph(folder):
    return build(folder)


def related(graph, name, path="skos:broader+"):
    return {
        row["l"] for row in graph.query(f"SELECT * {{ <{graph.entry(name).term.iri}> {path} [ skos:prefLabel ?l ] }}")
    }


def test_yes_comes_with_each_step_and_its_hypotheses(graph):
    steps = [
        (row["answer"], row["because"], row["block"])
        for row in graph.query("implies", term="field", other="coherent ring")
    ]
    assert steps == [
        ("yes", "Let $K$ be a field. Then $K$ is Artinian.", "Theorem 15"),
        ("yes", "Every Artinian ring is Noetherian.", "Theorem 16"),
        ("yes", "Every Noetherian ring is coherent.", "Theorem 17"),
    ]


def test_no_comes_with_the_counterexample(graph):
    rows = graph.query("implies", term="coherent ring", other="field")
    assert [(row["answer"], row["because"]) for row in rows] == [
        ("no", "Every Noetherian ring is coherent."),
        ("no", "Not every Noetherian ring is Artinian."),
        ("no", "Let $K$ be a field. Then $K$ is Artinian."),
    ]


def test_the_command_quotes_each_source_whole(graph, folder, mathkg):
    assert mathkg("query", folder / "graph", "implies", "field", "Artinian ring").stdout.splitlines() == [
        "answer  subject  claim         object",
        "yes     field    is a kind of  Artinian ring",
        "        “Let $K$ be a field. Then $K$ is Artinian.” [Theorem 15 of Facts]",
    ]


def test_a_question_leaves_it_unknown(graph):
    assert [row["answer"] for row in graph.query("implies", term="coherent ring", other="Noetherian ring")] == [
        "unknown"
    ]


def test_a_claim_under_hypotheses_is_kept_and_not_asserted(graph):
    assert "Artinian ring" not in related(graph, "local ring")


def test_all_the_conditions_of_a_definition_are_claims(graph):
    assert related(graph, "abelian category", "mk:has") == {"kernel", "cokernel"}
    assert "additive category" in related(graph, "abelian category")


def test_a_theorem_applies_to_what_meets_its_conditions(graph):
    assert "Cauchy complete category" in related(graph, "abelian category")
    assert related(graph, "Noetherian local ring") >= {"local ring", "Noetherian ring"}
    assert related(graph, "complete category", "mk:has") == {"limit", "finite limit"}


def test_examples_are_instances(graph):
    assert [row["example"] for row in graph.query("examples", term="abelian category")] == [
        "category of abelian groups"
    ]
    assert [row["counterexample"] for row in graph.query("counterexamples", term="abelian category")] == [
        "category of groups"
    ]
    assert related(graph, "category of abelian groups") == set()


def test_equivalences(graph):
    [row] = graph.query("equivalences")
    assert {row["one"], row["other"]} == {"category of Stone spaces", "category of profinite sets"}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("compact space", "Hausdorff space"),
        (r"$\sigma$-compact space", "compact space"),
        ("Cauchy complete category", "complete category"),
        ("direct limit", "limit"),
        ("submartingale", "martingale"),
        ("Lie 2-group", "category"),
    ],
)
def test_no_false_kind_is_claimed(graph, name, other):
    assert graph.entry(other).term.label not in related(graph, name)


def test_an_author_outranks_the_word_lists(graph):
    assert "differential equation" in related(graph, "partial differential equation")


def test_show_gives_what_is_known_with_its_source(graph, folder, mathkg):
    shown = mathkg("show", folder / "graph", "field").stdout
    shown = " ".join(shown.split())
    assert "Every field is an Artinian ring" in shown
    assert "Theorem 15 of Facts" in shown


def test_a_user_extends_the_modifiers(graph, tmp_path):
    (tmp_path / "mine.toml").write_text('[altering]\nweakens = "springy"')
    assert related(graph, "springy ring") >= {"ring"}
    assert related(build(tmp_path, modifiers=tmp_path / "mine.toml"), "springy ring") == set()


def test_a_mistyped_list_is_named(tmp_path):
    (tmp_path / "mine.toml").write_text('doubtfull = "springy"')
    with pytest.raises(kg.MathkgError, match=r"mine\.toml: there is no list 'doubtfull'"):
        build(tmp_path, modifiers=tmp_path / "mine.toml")


def test_curation_adds_and_removes_claims(tmp_path):
    rows = "field,broader,local ring\nArtinian ring,not-broader,Noetherian ring\nabelian category,unlink,kernel\n"
    curated = build(tmp_path, rows)
    assert "local ring" in related(curated, "field")
    assert "Noetherian ring" not in related(curated, "field")
    assert related(curated, "abelian category", "mk:has") == {"cokernel"}


def test_validate_reports_a_contradiction(graph, folder, mathkg, tmp_path):
    mathkg("export", folder / "graph", "-o", tmp_path / "graph.nt")
    assert mathkg("validate", tmp_path / "graph.nt").returncode == 0
    field, coherent = (graph.entry(name).term.iri for name in ("field", "coherent ring"))
    with (tmp_path / "graph.nt").open("a") as file:
        file.write(f"<{field}> <https://w3id.org/mathkg/ontology#notBroader> <{coherent}> .\n")
    report = mathkg("validate", tmp_path / "graph.nt")
    assert report.returncode == 1
    assert "No path of the hierarchy leads" in report.stdout


PAIRS = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=25)


@given(PAIRS, PAIRS)
def test_any_edges_give_an_order_that_keeps_to_its_counterexamples(edges, barred):
    order = Order(barred)
    taken = nx.DiGraph(edge for edge in edges if order.add(*edge))
    assert nx.is_directed_acyclic_graph(taken)
    assert all(b not in nx.descendants(taken, a) for a, b in barred if a in taken)


def test_a_statement_about_some_functors_is_not_about_all(tmp_path):
    (tmp_path / "note.tex").write_text(r"A functor $G \to \mathbf{Set}$ is a group action. Every monad is a functor.")
    (tmp_path / "decisions.csv").write_text("term,decision\nfunctor,accept\ngroup action,accept\nmonad,accept")
    graph = kg.build(tmp_path / "note.tex", tmp_path / "graph", curation=tmp_path / "decisions.csv")
    assert related(graph, "monad") == {"functor"}


def claims_of(folder, *blocks, prose=""):
    """The edges of a paper in which every emphasised word is a concept."""
    preamble = r"\documentclass{article}\newtheorem{thm}{Theorem}\newtheorem{defn}[thm]{Definition}\begin{document}"
    written = [f"\\begin{{{kind}}}{text}\\end{{{kind}}}" for kind, text in blocks]
    (folder / "paper.tex").write_text("\n\n".join([preamble, *written, prose, r"\end{document}"]))
    rows = kg.build(folder / "paper.tex", folder / "graph").query(
        "SELECT ?a ?b { [] skos:prefLabel ?a ; skos:broader+|mk:has|mk:equivalentTo [ skos:prefLabel ?b ] }"
    )
    return {(row["a"], row["b"]) for row in rows}


def items(*texts):
    return r"\begin{enumerate}" + "".join(rf"\item {text} " for text in texts) + r"\end{enumerate}"


MODULES = [
    ("defn", r"A module is \emph{snug} if tensoring with it is exact."),
    ("defn", r"A module is \emph{free} if it has a basis."),
    ("defn", r"A module is \emph{projective} if surjections onto it split."),
    ("thm", "Every free module is projective."),
]
SNUG = "Let $M$ be a snug module. "


@pytest.mark.parametrize(
    "theorem",
    [
        SNUG + "If" + items("$R$ is perfect, and", "$R$ is local,") + "then $M$ is free.",
        SNUG + "Say we are given" + items("a basis of $M/IM$, and", "a nilpotent ideal $I$.") + "Then $M$ is free.",
        SNUG + "Then" + items("$M$ has infinite rank, or", "$M$ is free."),
        SNUG + items("The following are equivalent" + items("$M/IM$ has a basis,", "$M$ is free.")),
    ],
    ids=["if", "hypotheses", "alternatives", "inner list"],
)
def test_no_list_of_conditions_is_lost(theorem, tmp_path):
    claims = claims_of(tmp_path, *MODULES, ("thm", theorem))
    assert ("free module", "projective module") in claims
    assert ("snug module", "free module") not in claims


def test_alternatives_in_prose_assert_neither(tmp_path):
    claims = claims_of(tmp_path, *MODULES, prose="We have" + items("$R$ is infinite, or", "every snug module is free."))
    assert ("free module", "projective module") in claims
    assert ("snug module", "free module") not in claims


def test_a_dual_is_no_kind_even_if_it_is_defined_as_one(tmp_path):
    claims = claims_of(
        tmp_path,
        ("defn", r"A \emph{cone} on $D$ is an object with compatible maps to $D$."),
        ("defn", r"A \emph{limit} of $D$ is a cone that is terminal."),
        ("defn", r"A \emph{colimit} of $D$ is a limit of $D^{op}$."),
    )
    assert ("limit", "cone") in claims
    assert ("colimit", "limit") not in claims


def test_definitions_side_by_side_are_no_kinds_of_each_other(tmp_path):
    cases = items(
        r"We say $f$ is a \emph{universal quotient} if all its pullbacks are quotients.",
        r"We say $f$ is a \emph{uniform quotient} if its flat pullbacks are quotients.",
    )
    claims = claims_of(tmp_path, ("defn", "Let $f$ be a projection. " + cases), *MODULES)
    assert ("free module", "projective module") in claims
    assert ("uniform quotient", "universal quotient") not in claims


def test_wikidata_makes_no_hypothesis_needless(tmp_path):
    blocks = [
        ("defn", r"A space is \emph{Hausdorff} if points have disjoint neighbourhoods."),
        ("defn", r"A space is \emph{compact} if it is quasi-compact and Hausdorff."),
        ("defn", r"A space is \emph{quasi-compact} if open covers have finite subcovers."),
        ("defn", r"A space is \emph{spectral} if it is the spectrum of a ring."),
        ("defn", r"A space is \emph{profinite} if it is a limit of finite discrete spaces."),
    ]
    prose = "Each spectral space, compact space and Hausdorff space is a topological space with open sets."
    theorem = ("thm", "Let $X$ be a spectral space. If $X$ is Hausdorff, then $X$ is profinite.")
    assert ("spectral space", "compact space") in claims_of(tmp_path, *blocks, prose=prose)
    above = {b for a, b in claims_of(tmp_path, *blocks, theorem, prose=prose) if a == "spectral space"}
    assert above.isdisjoint({"compact space", "Hausdorff space", "profinite space"})


NO_KINDS = [
    ("square integrable function", "integrable function"),
    ("first countable space", "countable space"),
    ("piecewise linear map", "linear map"),
    ("right continuous function", "continuous function"),
    ("finite extension field", "finite field"),
    ("quotient space", "vector space"),
    ("forgetful functor", "faithful functor"),
]
KINDS = [("long exact sequence", "exact sequence"), ("bounded linear map", "linear map"), ("quotient space", "space")]


def test_a_word_that_qualifies_its_neighbour_does_not_narrow_the_whole(tmp_path):
    names = {name for pair in NO_KINDS + KINDS for name in pair} | {"finite extension"}
    (tmp_path / "a.txt").write_text(" ".join(f"We study each {name} in algebra." for name in sorted(names)))
    (tmp_path / "c.csv").write_text("term,decision\n" + "".join(f"{name},accept\n" for name in sorted(names)))
    graph = kg.build(tmp_path / "a.txt", tmp_path / "graph", curation=tmp_path / "c.csv")
    assert [pair for pair in NO_KINDS + KINDS if pair[1] in related(graph, pair[0])] == KINDS


def test_show_gives_a_claim_under_hypotheses_in_its_authors_words(sample_folder, mathkg):
    shown = " ".join(mathkg("show", sample_folder, "extensive category").stdout.partition("Examples")[0].split())
    assert "“Every extensive category with finite products is distributive.” [Theorem 2.3 of Notes" in shown
    assert "Every extensive category is a distributive" not in shown


@pytest.mark.parametrize(
    "prose",
    [
        r"An early draft claimed the following, which is false. \begin{quote}Every snug module is free.\end{quote}",
        "Every snug module is free. However, this turns out to be false.",
        r"From now on all modules are finitely presented. \begin{thm}Every snug module is free.\end{thm}",
        r"We assume that every module is graded. \begin{thm}Let $M$ be a snug module. Then $M$ is free.\end{thm}",
    ],
)
def test_other_sentences_can_take_a_statement_back(prose, tmp_path):
    claims = claims_of(tmp_path, *MODULES, prose=prose)
    assert ("free module", "projective module") in claims
    assert ("snug module", "free module") not in claims


def test_a_convention_on_other_things_takes_nothing_back(tmp_path):
    prose = r"From now on all rings are local. \begin{thm}Every snug module is free.\end{thm}"
    assert ("snug module", "free module") in claims_of(tmp_path, *MODULES, prose=prose)


def test_a_variant_that_an_author_makes_a_kind_bars_nothing(tmp_path):
    claims = claims_of(
        tmp_path,
        ("defn", r"A \emph{category} consists of objects and morphisms."),
        ("thm", r"Every $C$-category is a snug category."),
        ("defn", r"A \emph{$C$-category} is a snug category with exact sums."),
        prose="We study a snug category. Each snug category matters.",
    )
    assert claims >= {("C-category", "snug category"), ("snug category", "category")}


@pytest.mark.parametrize(
    ("term", "other", "objects"),
    [("topos", "regular", ["regular category"]), ("Set", "topos", ["topos"]), ("topos", "toposes", [None])],
)
def test_a_question_is_taken_as_it_is_meant(sample_graph, term, other, objects):
    rows = sample_graph.query("implies", term=term, other=other)
    assert [(row["answer"], row["object"]) for row in rows] == [("yes", each) for each in objects]


def test_unknown_comes_with_a_next_step(sample_graph):
    assert "facts" in sample_graph.query("implies", term="topos", other="monad").notice
