"""Markdown's dialects, notebooks, HTML, and pages that refer to each other."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.model.document import locate


def blocks(document):
    return [(block.heading, block.name, document.body[block.start : block.end]) for block in document.structure.blocks]


@pytest.mark.parametrize(
    "hidden",
    [
        "%% SECRET\n\n```\nSECRET\n```\n\nSECRET %%",
        "<!-- SECRET\n\n# SECRET -->",
        '<div style="display:none">\n\nSECRET\n\n- SECRET\n\n</div>',
        "<span hidden>SECRET</span> ~~SECRET~~ <del>SECRET</del> {>> SECRET <<} {--SECRET--} [SECRET]{.hidden}",
        "% SECRET",
        "[//]: # (SECRET)",
        "[^unused]: SECRET",
        "{% comment %}\nSECRET\n\n{% endcomment %} {{< comment >}}SECRET{{< /comment >}} {/* SECRET */}",
        "::: {.content-hidden}\nSECRET\n:::",
        "```{solution} a\n:hidden:\n\nSECRET\n```",
        ":::{todo}\nSECRET\n:::",
        "<%* let a = 'SECRET' %> #secret status:: x\nsource:: SECRET",
        "<style>.draft { display: none }</style>\n\n<p class='draft'>SECRET</p>",
        "![SECRET](/home/SECRET.png) ![[SECRET.png|300]]",
    ],
)
def test_what_markdown_does_not_show_is_not_read(read_files, hidden):
    document = read_files({"a.md": f"A ring.\n\n{hidden}\n\nA field."}).only
    assert "secret" not in repr(document).lower()
    assert document.body.startswith("A ring.")
    assert document.body.endswith("A field.")


@pytest.mark.parametrize(
    "hidden",
    [
        "<div hidden><p>SECRET<p>SECRET<div>SECRET</div></div>",
        '<P STYLE="color: red; VISIBILITY : hidden">SECRET <b>SECRET</b>',
        '<span style="font-size:0">SECRET</span><span class="d-none">SECRET</span>',
        '<div class="note x"><p>SECRET</p></div><p id="cut">SECRET</p><p class="linked">SECRET',
        "<template><p>SECRET</p></template><dialog>SECRET</dialog><textarea>SECRET</textarea><video>SECRET</video>",
        '<h2 hidden>SECRET</h2><input type="hidden" value="SECRET"><!-- <p>SECRET</p> --><script>"</p>SECRET"</script>',
        '<div class="theorem"><b>Theorem <span hidden>SECRET</span></b></div>',
    ],
)
def test_what_a_browser_does_not_show_is_not_read(read_files, hidden):
    style = "<style>/* a */ .x > p, #cut { display: none } @media print { p { display: none } }</style>"
    page = f'<head>{style}<link rel="stylesheet" href="a.css"></head><p>A ring.</p>{hidden}<p>A field.'
    (document,) = read_files({"a.html": page, "a.css": "p.linked{display:none}"}).documents
    assert document.body == "A ring.\n\nA field."


@pytest.mark.parametrize(
    "markup",
    [
        "````{prf:lemma} Wobble\n:label: w\n\nIt is *flat*.\n```{code-cell}\nx = 1\n```\n````",
        ":::{prf:lemma} Wobble\n---\nlabel: w\n---\nIt is *flat*.\n:::",
        "::: {#lem-w}\n## Wobble\n\nIt is *flat*.\n:::",
        '::: {.lemma #w name="Wobble"}\nIt is *flat*.\n:::',
        "> [!lemma]- Lemma 1: (Wobble)\n> It is *flat*.",
        '!!! lemma "Lemma 1 (Wobble)"\n\n    It is *flat*.',
        '{{< box kind="lemma" title="Lemma 1. Wobble" >}}\nIt is *flat*.\n{{< /box >}}',
        "\\begin{lemma}[Wobble]\nIt is *flat*.\n\\end{lemma}",
        "**Lemma 1** (Wobble). It is *flat*.",
        '::: lemma\n**Lemma 1** (Wobble). It is [*flat*](#a){reference-type="ref"\nreference="a"}.\n:::',
        '<div class="lemma">\n<b>Lemma 1 (Wobble).</b> It is *flat*.\n</div>',
        "```ad-lemma\ntitle: Lemma 1 (Wobble)\nIt is *flat*.\n```",
    ],
)
def test_every_dialect_gives_the_same_block(read_files, markup):
    text = f"- Before.\n\n{markup}\n\nAfter."
    reading = read_files({"a.md": text})
    assert reading.only.body == "Before.\n\nWobble\n\nIt is flat.\n\nAfter."
    assert blocks(reading.only) == [("Lemma 1", "Wobble", "Wobble\n\nIt is flat.")]
    assert reading.marked("emphasis") == [("flat", "")]
    assert reading.only.place(reading.only.body.index("flat")).offset == text.index("flat")


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="proof lemma admonition" id="w"><p class="admonition-title"><span>Lemma 2.1 </span> (Wobble)</p>',
        '<div id="w" class="ltx_theorem ltx_theorem_lem">'
        '<h6 class="ltx_title"><span class="ltx_tag">Lemma 2.1</span> (Wobble).</h6>',
        '<div id="w" class="theorem lemma"><p><span class="theorem-title"><strong>Lemma 2.1 (Wobble)</strong></span>',
        '<div class="num_lemma" id="w"><h6>Lemma 2.1</h6><p><strong>(Wobble)</strong>',
    ],
)
def test_the_blocks_of_generated_html(read_files, markup):
    page = f"""<title>Site</title><div>Banner</div><main><h1>2. Rings</h1><h2>2.1 Flat rings</h2>
        {markup}<p>It is flat:</p>
        <div class="math" id="e"><span class="eqno">(2.4)</span>\\[x &lt; y\\]</div></div>
        <div class="proof"><p><em>Proof.</em> By <a href="#e">(2.4)</a>, and <a href="a.html#w">Lemma 2.1</a>.</div>
        <ol type="a"><li>One<ul><li>Two</ul></ol></main>"""
    reading = read_files({"a.html": page})
    document = reading.only
    assert (document.title, [section[4:6] for section in document.structure.sections]) == (
        "Rings",
        [("Flat rings", "2.1")],
    )
    assert blocks(document) == [
        ("Lemma 2.1", "Wobble", "Wobble\n\nIt is flat: $$x < y$$"),
        ("Equation 2.4", "", "$$x < y$$"),
        ("Proof", "", "By (2.4), and Lemma 2.1."),
    ]
    assert [reference.target.serial for reference in document.structure.references] == [2, 1]
    assert document.structure.blocks[2].proves.serial == 1
    assert [marker for _, marker in reading.marked("item")] == ["(a)", "•"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It costs $5 or $10, and $x_1$ and $ y_2 $ are free.", "It costs ＄5 or ＄10, and $x_1$ and $y_2$ are free."),
        ("Let $x be a ring and $y$ a field.", "Let ＄x be a ring and $y$ a field."),
        ("The sum\n\n$$\na\n+ b\n=\n$$\n\nis even.", "The sum $$a + b =$$ is even."),
        ("> - It is\n>   $$a\n>   > b$$ here.", "It is $$a > b$$ here."),
        (r"Both \(a_1*b_1*c\) and {math}`d` and \[1\].", "Both $a_1*b_1*c$ and $d$ and [1]."),
        ("| $a|b$ | c |\n|---|---|\n| d | e |", "$a|b$\n\nc\n\nd\n\ne"),
        ("$$\\newcommand{\\R}{\\mathbb{R}}$$\n\nOn $\\R$.", r"On $\mathbb{R}$."),
        ("The group <a> and Čech's **étale** map -- no ~x~.", "The group <a> and Čech's étale map – no ~x~."),
        (
            "A ==flat== ring[^1] [see @doe2020flat, p. 3].\n\n[^1]: Or not.",
            "A flat ring [see Doe 2020, p. 3].\n\nOr not.",
        ),
        ("A ring^[Or not.] is [[dfn - Flat ring#Idea]], or [[a|flat]].", "A ring is Flat ring, or flat.\n\nOr not."),
        ('See [this]({{< ref "a.md" >}}) {{ site.title }} page.', "See this page."),
        (
            "Code:\n\n    x = f(y)\n\nProse:\n\n    Every ring $R$ is *flat*.",
            "Code:\n\nProse:\n\nEvery ring $R$ is flat.",
        ),
        ("**Lemma 2** shows that it is flat.", "Lemma 2 shows that it is flat."),
    ],
)
def test_markdown_reads_as_it_is_shown(read_files, markup, text):
    assert read_files({"a.md": markup}).only.body == text


@given(
    st.lists(
        st.sampled_from(["é ", "𝒞 ", "*a* ", "$x$ ", "`c` ", "\n", "\n\n", "> ", "- ", "&amp; ", "[[b]] "]), max_size=12
    )
)
def test_a_word_keeps_its_place_whatever_precedes_it(read_files, pieces):
    text = "".join(pieces) + "flabby"
    document = read_files({"a.md": text}).only
    assert locate(document.origins, document.body.index("flabby")) == ("a.md", text.index("flabby"))


def test_a_notebook_gives_its_markdown_cells(read_files):
    cells = [
        {"cell_type": "markdown", "source": ["# Rings\n", 'An "étale" $\\alpha$ is\n', "*flat*."]},
        {"cell_type": "code", "source": ["SECRET"], "outputs": [{"text": "SECRET"}]},
        {"cell_type": "markdown", "metadata": {"tags": ["remove-cell"]}, "source": "SECRET"},
        {"cell_type": "markdown", "source": "So\nit is."},
    ]
    text = json.dumps({"cells": cells}, indent=1)
    document = read_files({"a.ipynb": text}).only
    assert (document.title, document.body) == ("Rings", 'An "étale" $\\alpha$ is flat.\n\nSo it is.')
    assert document.place(document.body.index("it is")).offset == text.index("it is")
    assert "not a Jupyter notebook" in read_files({"a.ipynb": text[:40]}).complaints


BOOK = {
    "intro.md": "# Algebra\n\nWelcome.",
    "b/rings.md": "# Rings\n\n(ideals)=\n## Ideals\n\n"
    "```{prf:lemma}\n:label: flat\nIt is flat.\n```\n\n$$x = y$$ (same)",
    "b/more.md": "---\ntitle: More rings\n---\nThey exist.",
    "a.md": "# Fields\n\n```{prf:theorem}\nBy {prf:ref}`flat`, {eq}`same`, {ref}`ideals` and {doc}`b/rings`.\n```",
    "old.md": "SECRET",
}
PARTS = "- {caption: Basics, numbered: true, chapters: [{file: b/rings, sections: [file: b/more]}, file: a]}"


def test_a_table_of_contents_makes_a_book(read_files):
    reading = read_files(BOOK | {"_toc.yml": f"root: intro\nparts:\n{PARTS}", "_config.yml": "author: Jane Doe"})
    assert [(part.id, part.number, part.title) for part in reading.documents] == [
        ("intro.md", "", "Algebra"),
        ("intro.md#basics", "", "Basics"),
        ("b/rings.md", "1", "Rings"),
        ("b/rings.md#ideals", "1.1", "Ideals"),
        ("b/more.md", "1.2", "More rings"),
        ("a.md", "2", "Fields"),
    ]
    assert {(part.work_title, part.authors) for part in reading.documents} == {("Algebra", ("Jane Doe",))}
    last = reading.documents[-1]
    assert blocks(last) == [("Theorem 2.1", "", "By Lemma 1.1, (1.1), Ideals and Rings.")]
    assert [reference.target.kind for reference in last.structure.references] == [
        "block",
        "block",
        "section",
        "section",
    ]
    assert "_toc.yml: does not list old.md" in reading.complaints


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("_quarto.yml", "book:\n  title: Algebra\n  chapters: [b/rings.md, a.md]"),
        ("myst.yml", "project:\n  toc:\n  - file: intro.md\n  - file: b/rings.md\n  - file: a.md"),
        (
            "SUMMARY.md",
            "# Summary\n\n[Algebra](intro.md)\n- [Rings](b/rings.md)\n- [Fields](a.md)\n<!-- - [Old](old.md) -->",
        ),
    ],
)
def test_other_tables_of_contents(read_files, name, contents):
    reading = read_files(BOOK | {name: contents})
    assert [part.title for part in reading.documents] == ["Algebra", "Rings", "Ideals", "Fields"]


def test_notes_rest_on_each_other(read_files):
    notes = {
        "x/thm - Wobble theorem.md": "> [!theorem]\n> It wobbles.",
        "y/Several results.md": "> [!lemma]\n> It is.\n\n> [!lemma]\n> It is flat.\n\n^ab12",
        "z.md": "> [!proof]\n> By [[thm - Wobble theorem]], [[Several results#^ab12|flatness]] and {prf:ref}`nowhere`.",
        "draft.md": "---\ndraft: true\n---\nSECRET",
    }
    reading = read_files(notes)
    assert [note.title for note in reading.documents] == ["Wobble theorem", "Several results", ""]
    proof = reading.documents[-1]
    assert proof.body == "By Wobble theorem, flatness and ??."
    targets = [each.target for each in proof.structure.references if each.target]
    assert [(target.work, target.serial) for target in targets] == list(zip(notes, (1, 2), strict=False))
    assert "draft.md: a draft" in reading.complaints


def test_metadata_that_would_grow_without_end_is_refused(read_files):
    levels = "".join(f"k{level + 1}: &k{level + 1} [{f'*k{level}, ' * 9}]\n" for level in range(12))
    reading = read_files({"a.md": f"---\nk0: &k0 x\n{levels}draft: *k12\n---\nA ring."})
    assert [document.body for document in reading.documents] == ["A ring."]
    assert "a.md:1: the metadata" in reading.complaints
