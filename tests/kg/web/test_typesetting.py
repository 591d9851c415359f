"""Formulas, diagrams and the marks of typewritten text."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.web.typesetting.prose import Equation, Picture, Wrap, label, typeset

COMMANDS = r"\href \style \class \text \mbox \color \unicode \hspace \rule \frac \mathbf \operatorname \left \right"
SIGNS = r"""{ } { } ^ _ & < > " ' $ x 1 <script> &#x3C; &lt; {javascript:x} {99em} {x3C} \begin{matrix} \end{matrix}"""
PIECES = f"{COMMANDS} {SIGNS}".split()
XY = r"A & \\ \ar[r] \ar[d]^f \ar[ul] \ar@{=>}[] \ar@/^/[rr] @ { }"
SQUARE = "Diagram: f from A to B; g from A to C; h from B to D; k from C to D"


def tree(html):
    return ElementTree.fromstring(f"<p>{html}</p>".replace("<wbr>", "<wbr/>"))


def shown(element):
    return "".join(element.itertext()).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("tex", "tag", "text"),
    [
        (r"$T^2$", "msup", "T2"),
        (r"\(\frac{a}{b}\)", "mfrac", "ab"),
        (r"$\mathbf{Set}$", "mi", "𝐒𝐞𝐭"),
        (r"${\cal C} \to \mathbb R$", "mo", "𝒞→ℝ"),
        (r"$\Hom(a<b)$", "mi", "Hom(a<b)"),
        (r"$\overline{XY}$", "mrow[@class='overline']", "XY"),
        (r"$$x$$", "span[@class='display']", "x"),
        (r"$\text{<script>}$", "mtext", "<script>"),
        (r"$a := b \:= c$", "mo", "a≔b=c"),
        (r"$\text{`far' or ``near''}$", "mtext", "‘far’ or “near”"),
        (r"$$\left(\sum_i x\right)$$", "munder", "(∑ix)"),
        (r"$$\arraycolsep=1.4pt\begin{array}{c}a\\b\end{array}$$", "mtable", "ab"),
    ],
)
def test_formulas_are_typeset(tex, tag, text):
    typeset_ = tree(typeset(tex))
    assert typeset_.find(f".//{tag}") is not None
    assert shown(typeset_) == text


@pytest.mark.parametrize("tex", [r"$x^$", r"$\frac{a}$", r"$\def\a{\a\a}\a$", "$" + "{" * 900 + "}" * 900 + "$"])
def test_what_cannot_be_converted_is_shown_as_written(tex):
    assert tree(typeset(tex)).find("code").text == tex


@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_tex_gives_anything_but_inert_mathml(pieces):
    classes = (None, "tex", "overline", "group", "run", "long scrolls", "display", "formula scrolls")
    for element in tree(typeset(f"${''.join(pieces)}$ {' '.join(pieces)}")).iter():
        assert element.tag in ("p", "code", "span", "wbr") or element.tag.startswith("m")
        assert not {"href", "style", "mathcolor", "mathbackground", "height"} & set(element.keys())
        assert element.get("class") in classes
        assert element.get("width") != "99em"


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        (r"F(A, B, C, D) \cong (A \to B) = G(A, B, C, D)", ["F(A,B,C,D)", "≅(A→B)", "=G(A,B,C,D)"]),
        (r"\begin{aligned}F(A, B, C, D, E) &= G(A, B, C, D, E)\end{aligned}", ["F(A,B,C,D,E)", "=G(A,B,C,D,E)"]),
        (r"\text{whatever object \(A\) whenever possible}", ["whatever ", "object ", "A whenever ", "possible"]),
    ],
)
def test_a_long_formula_may_break_where_a_printer_would(tex, pieces):
    assert list(map(shown, tree(typeset(f"$${tex}$$")).iter("math"))) == pieces


@pytest.mark.parametrize(
    ("rows", "alignments"),
    [(r"a &=& b \\ &=& c", ["right", None, "left"]), (r"a &= b && c \\ &= d && e", ["right", "left", "right", "left"])],
)
def test_only_a_lone_relation_is_centred(rows, alignments):
    first = tree(typeset(rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$")).find(".//mtr")
    assert [cell.get("columnalign") for cell in first] == alignments


@pytest.mark.parametrize(
    "tex",
    [
        r"\xymatrix{A \ar[r]^f \ar[d]_g & B \ar[d]^h \\ C \ar[r]_k & D}",
        r'\begin{tikzcd}A \ar[r, "f"] \ar[d, "g"] & B \ar[d, "h"] \\ C \ar[r, "k"] & D\end{tikzcd}',
        r"\begin{CD}A @>f>> B \\ @VgVV @VVhV \\ C @>>k> D\end{CD}",
    ],
)
def test_a_square_is_drawn_as_a_square(tex):
    (picture,) = tree(typeset(f"$${tex}$$")).iter("svg")
    centres = {
        shown(frame)[-1]: tuple(round(float(frame.get(at)) + float(frame.get(size)) / 2) for at, size in sides)
        for sides in [(("x", "width"), ("y", "height"))]
        for frame in picture.iter("foreignObject")
    }
    (left, top), (right, bottom) = centres["A"], centres["D"]
    assert picture.get("aria-label") == SQUARE
    assert (centres["B"], centres["C"]) == ((right, top), (left, bottom))
    assert left < centres["f"][0] < right and top < centres["g"][1] < bottom


@given(st.lists(st.sampled_from(XY.split()), max_size=12))
def test_any_diagram_is_drawn_or_says_that_it_is_one(pieces):
    typeset_ = tree(typeset(rf"$$\xymatrix{{A {' '.join(pieces)}}}$$"))
    assert typeset_.find(".//svg") is not None or "Diagram, not drawn here" in shown(typeset_)


def test_a_picture_says_that_it_is_one_and_opens_to_its_source():
    (fold,) = tree(typeset(r"$$\text{[picture]}$$", pictures=[Picture(2, r"\draw (0,0) <b>;")])).iter("details")
    assert (fold.findtext("summary")[:8], fold.findtext("code")) == ("Picture,", r"\draw (0,0) <b>;")


def test_an_equation_has_its_tag():
    tag = tree(typeset("$$x$$", equations=[Equation(2, "block-1", r"$\ast$<")])).find(".//span[@id='block-1']")
    assert shown(tag) == "(∗<)"


def test_typewritten_marks_and_scripts_are_set():
    assert typeset(r"``Eilenberg--Moore'' \v{C}ech --> $5 or $10") == "“Eilenberg–Moore” Čech --&gt; $5 or $10"
    assert typeset("a `map' isn't a 'word'", [Wrap(3, 6)]) == "a ‘<mark>map</mark>’ isn’t a ‘word’"
    assert shown(tree(typeset("`$x$'"))) == "‘x’"
    assert label("E_n-operad <b>") == "E<sub>n</sub>-operad &lt;b&gt;"


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=5))
def test_any_marks_keep_the_text(spans):
    assert shown(tree(typeset("a <b> & $x^2$ and so", [Wrap(*span) for span in spans]))) == "a <b> & x2 and so"
