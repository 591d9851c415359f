import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.model.diagrams import Arrow, Grid
from kg.sources.diagrams import diagrams_in, linear

SQUARE = Grid(
    (("A", "B"), ("C", r"\mathbf{D}")),
    (
        Arrow((0, 0), (0, 1), left="f"),
        Arrow((0, 0), (1, 0), right=r"\bar g"),
        Arrow((0, 1), (1, 1), line="double", head="none"),
        Arrow((1, 1), (1, 0), left="h"),
    ),
)


def grid_of(tex):
    (diagram,) = diagrams_in(f"So $${tex}$$ commutes.")
    assert (diagram.start, diagram.end) == (5, 5 + len(tex))
    return diagram.grid


@pytest.mark.parametrize(
    "tex",
    [
        r"\xymatrix@C=2em{A \ar[r]^-{f} \ar_(.3){\bar g}[d] & *+[F]{B} \ar@{=}[d] \\ C & \mathbf{D} \ar[l]^h}",
        r"""\begin{tikzcd}[sep=1em] A \ar[r, "f"] \dar["\bar g"'] &[2pt] B \arrow[equal]{d} \\
        C \ar[r, leftarrow, "h"'] & \mathbf{D}\end{tikzcd}""",
        r"""\begin{tikzcd} A & B \\ C & {\mathbf{D}} \arrow["f", from=1-1, to=1-2] \arrow["{\bar g}"', from=1-1, to=2-1]
        \arrow[Rightarrow, no head, from=1-2, to=2-2] \arrow["h", from=2-2, to=2-1]\end{tikzcd}""",
        r"\begin{CD} A @>f>> B \\ @V{\bar g}VV @| \\ C @<<h< \mathbf{D} \end{CD}",
    ],
)
def test_every_notation_gives_the_same_square(tex):
    assert grid_of(tex) == SQUARE


@pytest.mark.parametrize(
    ("xy", "cd", "look"),
    [
        ("@{^{(}->}", "hook", {"tail": "hook"}),
        ("@{-->>}", "dashed, two heads", {"line": "dashed", "head": "two arrows"}),
        ("@{|.>}", "maps to, dotted", {"line": "dotted", "tail": "bar"}),
        ("@{}", "phantom", {"line": "none", "head": "none"}),
        ("@<-2pt>@/_1pc/", "shift right=2pt, bend right", {"shift": -2, "bend": -30}),
    ],
)
def test_an_arrow_keeps_its_look(xy, cd, look):
    both = grid_of(rf"\xymatrix{{A \ar{xy}[r] & B}}"), grid_of(rf"\begin{{tikzcd}}A \ar[r, {cd}] & B\end{{tikzcd}}")
    assert [grid.arrows for grid in both] == [(Arrow((0, 0), (0, 1), **look),)] * 2


def test_a_two_cell_runs_between_its_arrows():
    named = (
        r'A \ar[r, bend left, "F"{name=U}] \ar[r, bend right, "G"{swap, name=V}] \ar[from=U, to=V, Rightarrow, "t"] & B'
    )
    grid = grid_of(r"\xymatrix{A \rtwocell^F_G{t} & B}")
    assert grid == grid_of(rf"\begin{{tikzcd}}{named}\end{{tikzcd}}")
    assert grid.arrows[2] == Arrow((-0.2, 0.5), (0.2, 0.5), "t", line="double")


@pytest.mark.parametrize("matrix", [r'A \save "1,1"."2,2"*[F]\frm{} \restore', r"A \ar[u]", r'A \ar"x";"y"', ""])
def test_what_a_grid_cannot_hold_has_none(matrix):
    assert grid_of(rf"\xymatrix{{{matrix}}}") is None


def test_an_upper_and_a_lower_two_cell_share_an_arrow():
    grid = grid_of(r"\xymatrix{A \ruppertwocell^F{s} \rlowertwocell_H{t} \ar[r]|G & B}")
    assert (grid.rows, [arrow.bend for arrow in grid.arrows]) == ((("A", "B"),), [30, 0, -30, 0, 0])


def test_a_two_cell_needs_no_label():
    assert grid_of(r"\xymatrix{A \rtwocell^F_G & B}") == grid_of(r"\xymatrix{A \rtwocell^F_G{} & B}")


def test_a_diagram_as_a_line():
    assert linear(r"\xymatrix{A \ar[r]^f \ar@{|->}[d] & B \\ C}") == r"A \overset{f}{\longrightarrow} B,\; A \mapsto C"


PIECES = r'A & \\ \ar [r] [d] [ ] { } ^ _ | @ @{=>} " , from=1-1 bend left= \rtwocell @>>> @VVV'


@given(st.lists(st.sampled_from(PIECES.split())))
def test_any_matrix_gives_a_sound_grid_or_none(pieces):
    body = " ".join(pieces)
    for tex in (rf"\xymatrix{{{body}}}", rf"\begin{{tikzcd}}{body}\end{{tikzcd}}", rf"\begin{{CD}}{body}\end{{CD}}"):
        for grid in filter(None, (diagram.grid for diagram in diagrams_in(tex))):
            assert all(
                row < len(grid.rows) and column < len(grid.rows[0]) for each in grid.arrows for row, column in each[:2]
            )
