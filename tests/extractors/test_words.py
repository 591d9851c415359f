import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.identity.formulas import FORMULA
from extractors.language.sentences import LONGEST_SENTENCE, split_sentences
from extractors.language.words import split_words

PIECES = [*"$\\{}()[]-'.,*^_ \n\té∞1aS", "$$", "\\(", "\\)", "\\[", "\\]", "\n\n", "(co)", "functor", "i.e.", "\\text{"]
TEX = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def words(content):
    return split_words(content)[0]


def sentences(content):
    tokens, starts = split_words(content)
    return [
        content[starts[sentence.start] : starts[sentence[-1]] + len(tokens[sentence[-1]])]
        for sentence in split_sentences(content, tokens, starts)
    ]


@pytest.mark.parametrize(
    "word",
    [
        r"$(\infty,1)$-category",
        "(∞,1)-category",
        "(n, r)-category",
        "(-1)-category",
        "C*-algebra",
        "$R$ -module",
        "*-autonomous",
        r"A_\infty-algebra",
        "Eilenberg--Moore",
        "Eilenberg–Moore",
        "(co)homology",
        "(pre-)Hilbert",
        r"\'etale",
        r"{\'e}tale",
        r"\v{C}ech",
        r"G\"odel",
        "e\u0301tale",
        "d'Alembert",
        "i.e.",
        "3.14",
        "$n$th",
        "$ f : A \\to\n B $",
        r"$\{x \mid \text{$x$ is even}\}$",
        r"$$a = \$1.$$",
        r"\(R\)-module",
        r"\[ a \\[2pt] b \]",
    ],
)
def test_one_token(word):
    assert words(f"the {word}, too") == ["the", word, ",", "too"]
    assert words(f"({word})") == ["(", word, ")"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Kan's and $X$’s", "Kan 's and $X$ ’s"),
        (r"\$5 or \$6", r"\$ 5 or \$ 6"),
        ("$5 or $10", "$ 5 or $ 10"),
        ("monads---and more", "monads --- and more"),
        ("left- and right-exact", "left - and right-exact"),
        ("(ii)The map", "( ii ) The map"),
        ("a $b\n\nc $d$ e", "a $ b c $d$ e"),
    ],
)
def test_several_tokens(content, expected):
    assert words(content) == expected.split()


def test_formula_pattern_passes_over_money():
    assert FORMULA.findall(r"\$5 buys $x$, \(y\) and $$z$$ for \$6") == ["$x$", r"\(y\)", "$$z$$"]


@given(TEX | st.text())
def test_tokens_and_sentences_cover_the_text(content):
    tokens, starts = split_words(content)
    assert all(content.startswith(word, start) for word, start in zip(tokens, starts, strict=True))
    assert "".join("".join(tokens).split()) == "".join(content.split())
    ranges = split_sentences(content, tokens, starts)
    assert all(ranges)
    assert [i for sentence in ranges for i in sentence] == list(range(len(tokens)))


@given(TEX, TEX)
def test_a_paragraph_cannot_affect_the_next(first, second):
    assert sentences(f"{first}\n\n{second}") == sentences(f"{first}\n") + sentences(second)


@pytest.mark.parametrize(
    "unit", ["\\(", "\\[ ", "$1 ", "(", "a-", "a.", "\\text{", "$\\text{$", "*", " ", "\n ", "(co)"]
)
def test_splitting_takes_linear_time(unit):
    began = time.process_time()
    sentences("$$ x" + unit * 30_000)
    assert time.process_time() - began < 2


@pytest.mark.parametrize(
    "expected",
    [
        ["It is small, i.e. Set-valued (cf. Kelly).", "So is $X$."],
        ["This is due to F. W. Lawvere and A. Kock.", "Both use topoi."],
        ["Take a category C.", "Then it has limits."],
        ["We have $$x = y.$$", "Monads follow."],
        ["We have $$x = y$$ for all Kan complexes."],
        ["Let $f(x) = 1.$", "Limits exist."],
        ["Rings, fields, etc. are algebras, as are groups, etc.", "We study them."],
        ["See J. Pure Appl. Algebra, vol. 3.", "Is it true?", "(Yes.)", "$X$ is one."],
        ["1. Every monad splits.", "p-adic fields do not."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_blank_line_ends_a_sentence():
    assert sentences("A title, i.e.\r\n \r\nits text\ngoes on") == ["A title, i.e.", "its text\ngoes on"]


def test_a_run_on_is_cut_at_commas():
    parts = sentences("rings and their modules, " * 1000)
    assert max(len(words(part)) for part in parts) <= LONGEST_SENTENCE
    assert all(part.endswith(",") for part in parts)
