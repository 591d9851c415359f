import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import extractors.language
from extractors.errors import MathkgError
from extractors.identity import word_key
from extractors.language import load, load_spacy
from extractors.text import Text

PROSE = (
    "We show that the quasicategories of crossed modules have (co)limits  and are bicomplete.\n\n"
    "Every left adjoint $F : C \\to D$ between $\\infty$-topoi categorifies a monotone map."
)


def analysed(content, **options):
    return load(**options).tag([Text(content)])[0]


def test_tags_of_mathematical_words():
    tokens, doc = analysed(PROSE)
    tags = dict(zip(tokens.words, tokens.tags, strict=True))
    assert doc is None
    assert [tags[word] for word in ["quasicategories", "(co)limits", "adjoint", "bicomplete", "categorifies"]] == [
        "NNS", "NNS", "NN", "JJ", "VBZ",
    ]  # fmt: skip
    assert tags["$F : C \\to D$"] == "SYM"
    assert tokens.keys == list(map(word_key, tokens.words))


def test_the_parse_has_the_same_tokens_tags_and_sentences():
    tokens, doc = analysed(PROSE, parse=True)
    assert tokens == analysed(PROSE)[0]
    assert [(token.text, token.tag_) for token in doc] == list(zip(tokens.words, tokens.tags, strict=True))
    assert [range(sentence.start, sentence.end) for sentence in doc.sents] == tokens.sentences
    assert [sentence.root.text for sentence in doc.sents] == ["show", "categorifies"]
    assert {"crossed modules", "a monotone map"} <= {chunk.text for chunk in doc.noun_chunks}


def test_lemmas():
    lemmas = {token.text: token.lemma_ for token in analysed(PROSE, parse=True)[1]}
    expected = {"quasicategories": "quasicategory", "crossed": "crossed", "left": "left", "(co)limits": "(co)limit"}
    expected |= {"categorifies": "categorify", "are": "be", "We": "we"}
    assert {word: lemmas[word] for word in expected} == expected


@settings(max_examples=40)
@given(st.text() | st.lists(st.sampled_from([*PROSE.split(), "\n\n", ".", ")"])).map(" ".join))
def test_any_text_gives_one_tree_a_sentence(content):
    tokens, doc = analysed(content, parse=True)
    assert [range(sentence.start, sentence.end) for sentence in doc.sents] == tokens.sentences
    assert sum(token.dep_ == "ROOT" for token in doc) == len(tokens.sentences)


def test_as_a_spacy_language():
    nlp = load_spacy()
    assert isinstance(nlp, spacy.Language)
    for content in [PROSE, f" \n{PROSE} \n", "", "\n"]:
        assert nlp(content).text == content
    doc = nlp(PROSE)
    assert [sentence.root.lemma_ for sentence in doc.sents] == ["show", "categorify"]
    assert "crossed modules" in [chunk.text for chunk in doc.noun_chunks]


def test_tagging_does_not_import_spacy():
    script = "import sys, extractors.language as l, extractors.text as t; l.load().tag([t.Text('A set.')])"
    subprocess.run([sys.executable, "-c", f"{script}; assert 'spacy' not in sys.modules"], check=True)


def test_tags_do_not_depend_on_the_batch(data):
    texts = [Text(json.loads(line)["text"]) for line in (data / "tac/corpus.jsonl").read_text("utf-8").splitlines()]
    assert load().tag(texts) == [load().tag([text])[0] for text in texts]


def test_a_long_text_takes_little_more_memory_than_its_tokens():
    pipeline, text = load(), Text(PROSE * 1500)
    tracemalloc.start()
    [(tokens, _)] = pipeline.tag([text])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * len(tokens.words)


def test_the_models_fit_in_12_megabytes():
    files = Path(extractors.language.__file__).parent.rglob("*")
    assert sum(path.stat().st_size for path in files if path.is_file()) < 12e6


def test_an_installed_pipeline_is_given_our_tokens():
    pytest.importorskip("en_core_web_sm")
    ours = analysed(PROSE)[0]
    tokens, doc = analysed(PROSE, model="en_core_web_sm", parse=True)
    assert (tokens.words, tokens.sentences) == (ours.words, ours.sentences)
    assert tokens.tags[:2] == ["PRP", "VBP"]
    assert [sentence.start for sentence in doc.sents] == [sentence.start for sentence in ours.sentences]


def test_a_missing_pipeline_is_named():
    with pytest.raises(MathkgError, match="'en_no_such_model' is not installed"):
        load("en_no_such_model")


def test_a_pipeline_that_lacks_a_component_is_refused(tmp_path):
    nlp = spacy.blank("en")
    nlp.to_disk(tmp_path / "blank")
    with pytest.raises(MathkgError, match="has no tagger"):
        load(str(tmp_path / "blank"))
    nlp.add_pipe("tagger").add_label("NN")
    nlp.initialize()
    nlp.to_disk(tmp_path / "tagger")
    assert analysed("of sets", model=str(tmp_path / "tagger"))[0].tags == ["NN", "NN"]
    with pytest.raises(MathkgError, match="has no parser"):
        load(str(tmp_path / "tagger"), parse=True)
    with pytest.raises(MathkgError, match="cannot be loaded"):
        load(str(tmp_path))
