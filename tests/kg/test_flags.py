"""Which terms are flagged, and why. The texts are model-written."""

import json
from importlib.resources import files

import pytest

import kg
from benchmarks.mixtures import INTRUDERS, flagged_share, group_theory, mixed_into_tac, needed_for, without_keywords

OFF_TOPIC = {"lithium-ion battery", "alpine glacier"}
SAMPLE = files("kg").joinpath("sample/abstracts.jsonl").read_text(encoding="utf-8").splitlines()
OTHER_FIELDS = [
    "We prove that the simple random walk on a Cayley graph has a spectral gap, and bound its mixing time.",
    "Every bounded sequence in a reflexive Banach space has a weakly convergent subsequence.",
    "We show that every planar graph without triangles has chromatic number at most three.",
    "A first-order theory with an infinite model has models of every larger cardinality, by the compactness theorem.",
]


def labels(terms):
    return {term.label for term in terms}


def far(graph):
    return labels(term for term in graph.terms("flagged") if term.flag.startswith("far"))


def built(folder, lines, **options):
    (folder / "texts.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return kg.build(folder / "texts.jsonl", folder / "graph", jobs=1, **options)


def records(*texts):
    return [json.dumps({"text": text}) for text in texts]


def test_off_topic_terms_are_flagged_with_a_reason_and_are_no_concepts(sample_graph):
    assert far(sample_graph) >= OFF_TOPIC
    assert "little of mathematics" in (reason := sample_graph.entry("alpine glacier").term.flag)
    assert "“meltwater”" in reason
    assert labels(sample_graph.terms()).isdisjoint(OFF_TOPIC)
    assert not sample_graph.query("ASK { ?term a skos:Concept ; mk:flag ?flag }").boolean


def test_a_clean_corpus_loses_nothing_however_many_fields_it_has(tmp_path):
    graph = built(tmp_path, SAMPLE[:56] + records(*OTHER_FIELDS))
    assert labels(graph.terms()) >= {"spectral gap", "Banach space", "chromatic number", "compactness theorem"}
    assert not far(graph)


@pytest.mark.parametrize("native", [1, 12])
def test_a_small_or_heavily_mixed_corpus_is_cleaned(tmp_path, native):
    assert far(built(tmp_path, SAMPLE[:native] + SAMPLE[-2:])) >= OFF_TOPIC


def test_a_corpus_without_mathematics_is_its_own_domain(tmp_path):
    assert labels(built(tmp_path, SAMPLE[-4:]).terms()) >= OFF_TOPIC


def test_a_defined_name_stays_a_concept(tmp_path):
    recipe = "A roux is defined as a paste of flour and butter. Stir the roux into hot milk, and season the sauce."
    graph = built(tmp_path, SAMPLE[:12] + records(recipe))
    assert graph.entry("roux").term.connectivity < 0.3
    assert "roux" in labels(graph.terms())


def test_a_section_of_a_mathematical_work_is_given_the_benefit_of_the_rest(tmp_path):
    example = "A lithium-ion battery is defined as a battery of cells. " + json.loads(SAMPLE[-1])["text"]
    sections = [json.loads(line)["text"] for line in SAMPLE[:12]] + [example]
    chapters = (f"\\section{{Part {number}}}\n{text}\n" for number, text in enumerate(sections))
    (tmp_path / "book.tex").write_text("".join(chapters), encoding="utf-8")
    book, apart = (
        kg.build(tmp_path / "book.tex", tmp_path / "book"),
        built(tmp_path, records(*sections)),
    )
    alone, within = (graph.entry("lithium-ion battery").term.connectivity for graph in (apart, book))
    assert within > alone + 0.1


def test_the_threshold_moves_the_flags(sample_graph, tmp_path):
    assert labels(kg.build("sample", tmp_path / "graph", flag_below=0).terms()) >= OFF_TOPIC | {"equivalent"}
    strict = kg.build("sample", tmp_path / "graph", flag_below=0.9)
    assert far(strict) == labels(term for term in strict.terms("all") if term.connectivity < 0.9) > far(sample_graph)


def test_the_users_anchors_decide_the_domain(tmp_path):
    (tmp_path / "anchors.txt").write_text("\n".join(OFF_TOPIC))
    graph = kg.build("sample", tmp_path / "graph", anchors=tmp_path / "anchors.txt")
    assert labels(graph.terms()) >= OFF_TOPIC
    assert "anchors" in graph.entry("monad").term.flag


def test_generic_wording_is_flagged_and_no_key_term(tac_graph):
    terms = {term.label: term for term in tac_graph.terms("all")}
    generic = ["construction", "characterization", "uniqueness", "general theory", "categorical structure"]
    for label in (*generic, "equivalent", "well-behaved", "categorical approach", "counterexample"):
        assert terms[label].flag.startswith("generic wording")
    assert not any(term.key for term in terms.values() if "generic" in (term.flag or ""))
    assert not any(terms[label].key for label in ("theory", "functorial", "2-dimensional"))
    assert not any(terms[label].flagged for label in ("Chu construction", "algebraic theory", "smooth space", "model"))
    assert "borceux" not in terms


def test_a_generic_word_that_a_text_studies_is_a_concept(tmp_path):
    text = "Let a theory $T$ be given. A structure $M$ is a model of the theory $T$. Every theory $S$ has a completion."
    graph = built(tmp_path, records(*[text] * 3))
    assert "theory" in labels(graph.terms())


def test_boilerplate_of_another_extractor_is_flagged_as_a_hub(data, tmp_path):
    graph = kg.build("tac", tmp_path / "graph", data=data, extractors=["termhood", "textrank"])
    flags = {term.label: term.flag for term in graph.terms("all", extractor="textrank")}
    assert "hub with no specific ties" in flags["main result"]
    assert flags["monad"] is flags["Kan extension"] is None


def test_a_corpus_that_is_half_another_science_is_cleaned(data, tmp_path):
    inspec = without_keywords(data / "background/inspec.jsonl", tmp_path, needed_for(0.5))
    mixture = mixed_into_tac([inspec], data, tmp_path)
    assert flagged_share(mixture.strange) >= 0.85
    assert flagged_share(mixture.keywords) <= 0.01


def test_other_kinds_of_intruder_are_flagged(data, tmp_path):
    (tmp_path / "own").mkdir()
    strangers = [
        without_keywords(INTRUDERS, tmp_path / "own"),
        without_keywords(data / "background/sciences.jsonl", tmp_path),
    ]
    assert flagged_share(mixed_into_tac(strangers, data, tmp_path).strange) >= 0.85


def test_a_second_field_keeps_its_terms(data, tmp_path):
    assert flagged_share(mixed_into_tac(group_theory(data, needed_for(0.05)), data, tmp_path).strange) <= 0.01
