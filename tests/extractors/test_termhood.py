"""The default extractor, with the shipped tagger and scorer. The texts are model-written."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.analysis import analyse
from extractors.identity import choose_label, term_key
from extractors.language import load
from extractors.tally import forms_by_key, merge, tally
from extractors.termhood import Termhood
from extractors.text import Mark, Text
from kg.sources import read

ABSTRACT = """Kan Extensions In Enriched Categories

In this recent paper we study left and right adjoints between locally presentable categories. Our main result, due
in part to R. Street and Kelly, says that a large class of functors on a cartesian closed category C preserve filtered
colimits. The key idea is to use Day convolution and the category of fractions. Finite (co)limits in an
$(\\infty,1)$-topos are treated in the next section, and Gray-categories are left for future work."""


def analysed(*contents):
    titles = [(Mark("title", 0, each.index("\n\n")),) if "\n\n" in each else () for each in contents]
    return analyse([Text(content, marks) for content, marks in zip(contents, titles, strict=True)], load())


def counted(analyses):
    return tally([Termhood().find(each) for each in analyses], sum(len(each.tokens.words) for each in analyses))


def labels(*contents):
    counts = counted(analysed(*contents))
    forms = forms_by_key(counts, [term.key for term in Termhood().select(counts)])
    return [choose_label(each) for each in forms.values()]


def mentioned(content):
    return {mention.key for mention in Termhood().find(*analysed(content))}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    documents = read(["sample"], data=tmp_path_factory.mktemp("data"), on_problem=print)
    return analyse([document.text() for document in documents], load())


def test_one_abstract_gives_its_concepts_with_index_labels():
    assert set(labels(ABSTRACT)) >= {
        "Kan extension", "enriched category", "left adjoint", "right adjoint", "locally presentable category",
        "cartesian closed category", "filtered colimit", "Day convolution", "category of fractions", "finite limit",
        "finite colimit", "(∞,1)-topos", "Gray-category",
    }  # fmt: skip


@pytest.mark.parametrize("copies", [1, 30])
def test_boilerplate_names_and_variables_are_never_concepts(copies):
    unwanted = ["main result", "future work", "next section", "recent paper", "large class", "key idea", "and", "C"]
    accepted = set(map(term_key, labels(*[ABSTRACT] * copies)))
    assert not accepted & set(map(term_key, [*unwanted, "Street", "Kelly", "R. Street", "infty", "part"]))


@pytest.mark.parametrize(
    "phrase", ["open problem", "general framework", "special case", "simple proof", "first step", "natural question"]
)
def test_boilerplate_stays_out_however_often_it_is_used(phrase):
    texts = [f"A {phrase} for monads\n\nWe give a {phrase} for {n}-monads. The {phrase} is new." for n in range(20)]
    assert phrase not in labels(*texts)


@pytest.mark.parametrize(
    ("everyday", "technical", "word"),
    [
        ("To this end we prove a lemma.", "The end of a functor is a limit.", "end"),
        ("We give a variety of examples.", "Groups form a variety of algebras.", "variety"),
        ("We use monads in order to simplify it.", "Every group of prime order is cyclic.", "order"),
        ("It is stated in terms of monads.", "Each term has a type.", "term"),
        ("We proved it in a series of papers.", "The series converges.", "series"),
        ("From this point of view it is clear.", "Every point is closed.", "point"),
        ("This is an active field of research.", "Every field is a ring.", "field"),
        ("We prove it in Section 3.", "The bundle has a global section.", "section"),
        ("We give an extension of Quillen's theorem.", "The extension of the field is finite.", "extension"),
        ("We explore connections with shape theory.", "A connection on a bundle has a curvature.", "connection"),
        ("There are two types of fibration.", "Take an element of this type.", "type"),
        ("It is the first paper in a series.", "The factors of the series are simple.", "series"),
        ("The other case follows by symmetry.", "Each symmetry of the square is linear.", "symmetry"),
        ("Then the morphism $f$ factors through $g$.", "The factor $p$ is prime.", "factor"),
        ("Choose a point $u$ mapping to $x$.", "The mapping $f$ is continuous.", "mapping"),
        ("It is obtained by lifting the resolution.", "The lifting of the path is unique.", "lifting"),
        ("The relation $R$ partitions the group.", "Every partition of the group is finite.", "partition"),
        ("Here time does not loop.", "Every loop is contractible.", "loop"),
    ],
)
def test_an_everyday_use_is_no_mention(everyday, technical, word):
    assert word not in mentioned(everyday)
    assert word in mentioned(technical)


def test_a_surname_that_citations_write_in_lower_case_is_no_term():
    assert not mentioned("It is a result of Borceux, of Rosicky and of Streicher.") & {
        "borceux",
        "rosicky",
        "streicher",
    }


def test_adjectives_and_verbs_can_name_a_notion():
    assert mentioned("The category is locally presentable, and the functor preserves limits.") >= {
        "locally presentable",
        "preserve limit",
    }


def test_a_defined_term_is_a_concept_even_when_its_words_are_apart():
    content = "We say that a functor is snug if it is injective on objects."
    (analysis,) = analysed(content)
    (mention,) = [each for each in Termhood().find(analysis) if each.key == "snug functor"]
    assert content[mention.start : mention.end] == "snug"
    assert "snug functor" in labels(content)


def test_an_abbreviation_is_an_alias_of_its_long_form():
    counts = counted(analysed("We study cartesian closed categories (CCCs).", "Every CCC has a terminal object."))
    terms = {term.key: term for term in Termhood().select(counts)}
    assert terms["cartesian closed category"].aliases == ("ccc",)
    assert "ccc" not in terms


def test_every_candidate_is_accepted_or_rejected_with_a_reason(sample):
    extractor, counts = Termhood(), counted(sample)
    terms, rejections = extractor.select(counts), dict(extractor.rejections(counts))
    assert sorted([*rejections, *(term.key for term in terms)]) == [key for key in counts.keys if ":=" not in key]
    assert all("cut-off" in reason or "abbreviation" in reason for reason in rejections.values())
    assert terms == sorted(terms, key=lambda term: (-term.score, term.key))
    assert all(0 <= term.score <= 1 and term.reason for term in terms)
    assert 0 < sum(term.is_key for term in terms) < len(terms) / 2


def test_terms_do_not_depend_on_how_the_corpus_was_divided(sample):
    parts = merge([counted(sample[1::2]), counted(sample[::2])])
    assert Termhood().select(parts) == Termhood().select(counted(sample))


def test_no_candidates_give_no_terms():
    assert labels("") == labels("It is so.") == []


def test_it_pickles_without_its_last_judgement(sample):
    extractor = Termhood()
    extractor.select(counted(sample))
    assert len(pickle.dumps(extractor)) < 200


@pytest.mark.parametrize(
    ("content", "phrase", "cause"),
    [
        ("To this end we prove a lemma.", "end", "everyday"),
        ("Choose a point $u$ mapping to $x$.", "mapping", "verb"),
        ("Our main result is new.", "main result", "boilerplate"),
        ("This is due to Grothendieck and others.", "Grothendieck", "name"),
        ("Then the functor commutes with it.", "functor commutes", '"commutes" is a verb'),
        ("Take a small strict braided monoidal closed category.", "small strict braided monoidal closed category", "5"),
    ],
)
def test_it_says_why_a_phrase_was_no_candidate(content, phrase, cause):
    assert term_key(phrase) not in mentioned(content)
    assert cause in Termhood().why_no_candidate(*analysed(content), term_key(phrase))


PIECES = "a the of and , . ( ) 's left Kan monads locally closed is called preserves $x$ $n$-cells (co)end CCC $ \n\n"


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=25).map(" ".join))
def test_mentions_lie_in_their_text_and_have_their_forms_key(content):
    for mention in Termhood().find(*analysed(content)):
        assert 0 <= mention.start < mention.end <= len(content)
        assert mention.key == term_key(mention.form) or ":=" in mention.key
