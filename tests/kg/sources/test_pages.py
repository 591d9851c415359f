import pytest

import kg
from kg.model.document import locate
from kg.sources.nlab import is_clone, page_index

MARKDOWN = r"""---
title: Notes on *sites*
author: [A. One, B. Two]
keywords: [sieve]
---
Covers
------
A **Grothendieck topology** on $C_*$ or $D_*$ is _not_ a *-algebra or C*-algebra [@key], see [sheaves](http://x.org/a_(b)).
It costs $5 &amp; more.<!-- hidden

words -->

```python
import nothing
```

::: {.definition #sieve}
A *sieve* is
closed.
:::

- one `snake_case()` ![figure](a.png)
- $$x

  \to y$$

## References
A book.
"""
PAGE = r"""+-- {: .rightHandSide}
+--{: .hide}
[[!include category theory - contents]]
=--
#### Sidebar
=--
#Contents#
* table of contents
{:toc}

## Idea {#Idea}
An __&#233;tale space__ gives [[sheaf|sheaves]] and [[local
homeomorphism]]s.

+-- {: .num_defn #One}
###### Definition
It is *discrete* over $X$.
=--

\begin{defn}\label{Two}
See Def. \ref{One} and [[other:a page]].
\end{defn}
\begin{tikzcd} A \ar[r, "word"] & B \end{tikzcd}

[[!redirects étale spaces]]
[[!redirects étale space]]
category: topology
"""
CLONE = {
    f"pages/{number}/0/0/0/{number}/{file}": text
    for number, page in enumerate(
        [
            ("étale space", PAGE),
            ("A. One", "Works.\n\ncategory: people"),
            ("topos > history", "Old."),
            ("x - contents", "X"),
        ]
    )
    for file, text in zip(("name", "content.md"), page, strict=True)
}
HTML = r"""<!DOCTYPE html><html><head><title>Site | Notes</title><style>p { color: red }</style>
<meta name="citation_author" content="One, Anne"><meta name="keywords" content="sieve, site">
<link rel="canonical" href="https://example.org/sites"></head>
<body class="has-sidebar"><nav><a href="/">Home</a></nav><h1>Sites</h1>
<div class="definition"><p>A <dfn>sieve</dfn> on <math alttext="X_1"><mi>X</mi></math> is
closed if $a<b$ and \(c>d\)<sup class="reference">[1]</sup>.</div>
<p>See <a href="b.html">&eacute;tale maps</a> of <span class="katex"><math><mi>Y</mi>
<annotation encoding="application/x-tex">\mathcal Y</annotation></math><span class="katex-html">Y</span></span>.
<ul><li>one<li>two</ul><script>var x = 1 < 2;</script><footer>Contact</footer>"""


def test_markdown(read_files):
    reading = read_files({"a.md": MARKDOWN})
    document = reading.only
    assert (document.authors, document.keywords) == (("A. One", "B. Two"), ("sieve",))
    assert document.body.split("\n\n") == [
        "Covers",
        "A Grothendieck topology on $C_*$ or $D_*$ is not a *-algebra or C*-algebra [key], see sheaves. "
        "It costs ＄5 & more.",
        "A sieve is closed.",
        "one snake_case()",
        r"$$x \to y$$",
    ]
    assert [text for text, _ in reading.marked("emphasis")] == ["Grothendieck topology", "not", "sieve"]
    assert reading.marked("definition") == [("A sieve is closed.", "")]
    assert locate(document.origins, document.body.index("topology")) == ("a.md", MARKDOWN.index("topology"))


def test_an_opening_heading_is_the_title(read_files):
    document = read_files({"a.md": "# On $n$-groups\n\nText."}).only
    assert (document.title, document.body) == ("On $n$-groups", "Text.")


def test_nlab_pages(read_files):
    reading = read_files(CLONE)
    (page,) = reading.documents
    assert page.id == "https://ncatlab.org/nlab/show/%C3%A9tale+space"
    assert (page.title, page.aliases) == ("étale space", ("étale spaces",))
    assert page.body.split("\n\n") == [
        "Idea",
        "An étale space gives sheaves and local homeomorphisms.",
        "It is discrete over $X$.",
        "See Def. 1.1 and a page.",
        r'$$\begin{tikzcd} A \ar[r, "word"] & B \end{tikzcd}$$',
    ]
    assert reading.marked("link")[:2] == [("sheaves", "sheaf"), ("local homeomorphisms", "local homeomorphism")]
    assert [text for text, _ in reading.marked("definition")] == page.body.split("\n\n")[2:4]
    assert reading.complaints.count("not about a concept") == 3


def nlab(*pages):
    files = (
        (number, file, text)
        for number, page in enumerate(pages)
        for file, text in zip(("name", "content.md"), page, strict=True)
    )
    return {f"pages/{number}/{file}": text for number, file, text in files}


def test_the_blocks_of_an_nlab_page(read_files):
    content = r"""## Idea
#Contents#
## Properties
 {#Facts}

\begin{prop}\label{P}
**(wobble criterion)**
\linebreak
A ring wobbles if
\[
  \label{E} x = y
\]
\end{prop}

+-- {: .proof}
###### Proof
By (eq:E), as in [Doe & Roe (2013), p. 5](#DR13), and [above](#Facts).
=--

\begin{imagefromfile}
  "file_name": "a.jpg", "caption": "From a book"
\end{imagefromfile}

\begin{xymatrix@C=2pt}
  A \ar[r] & B
\end{xymatrix}

+-- {: .query}
Is this right?
=--
"""
    reading = read_files(nlab(("wobbly ring", content)))
    page = reading.only
    statement, equation, proof = page.structure.blocks
    assert (statement.heading, statement.name, statement.labels) == ("Proposition 2.1", "wobble criterion", ("P",))
    assert (equation.number, proof.proves.serial) == ("1", statement.serial)
    assert page.body[proof.start : proof.end] == "By (1), as in Doe & Roe (2013), p. 5, and above."
    assert [each.target and each.target.kind for each in page.structure.references] == ["block", None, "section"]
    assert reading.marked("emphasis") == []
    assert "file_name" not in page.body
    assert page.body.endswith("$$")


def test_an_nlab_pages_name_is_a_concept(write_files, tmp_path):
    pages = [
        ("Ring", "**Ring** is the category of [[rings]].\n\n[[!redirects Rings]]\ncategory: category"),
        ("being", "This is discussed by Hegel, and in [[Ring]].\n\n[[!redirects beings]]"),
        ("core (of a monoid)", "It is what remains. Every ring has one."),
        ("Stone Spaces", "A book."),
    ]
    graph = kg.build(write_files(nlab(*pages)), tmp_path / "graph", flag_below=0)
    terms = {term.label: term for term in graph.terms()}
    assert {"𝐑𝐢𝐧𝐠", "being", "core"} <= terms.keys()
    assert terms["ring"].definition is None
    assert [term.label for term in terms.values() if "name of a page" in term.reason and "tone" in term.label] == []
    assert graph.query('ASK { ?page dcterms:title "being" ; dcterms:alternative "beings" }').boolean


def test_a_clone_is_an_index(write_files):
    clone = write_files(CLONE)
    assert is_clone(clone)
    assert not is_clone(clone / "pages")
    assert list(page_index(clone)) == [("étale space", ("étale spaces",))]


def test_html(read_files):
    reading = read_files({"a.html": HTML})
    document = reading.only
    assert (document.id, document.title) == ("https://example.org/sites", "Sites")
    assert (document.authors, document.keywords) == (("Anne One",), ("sieve", "site"))
    definition = "A sieve on $X_1$ is closed if $a<b$ and $c>d$[1]."
    assert document.body.split("\n\n") == [definition, r"See étale maps of $\mathcal Y$.", "one", "two"]
    assert reading.marked("definition") == [(definition, "")]
    assert (reading.marked("emphasis"), reading.marked("link")) == ([("sieve", "")], [("étale maps", "")])
    assert locate(document.origins, document.body.index("closed")) == ("a.html", HTML.index("closed"))


def pdf_of(pages):
    """Each page is a list of lines, and each line a string of PDF text operators."""
    fonts = " ".join(
        f"/{name} << /Subtype /Type1 /Type /Font /BaseFont /Times-{style} >>"
        for name, style in (("R", "Roman"), ("B", "Bold"), ("I", "Italic"))
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for lines in pages:
        stream = f"BT 12 TL 72 700 Td {' T* '.join(lines)} ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << {fonts} >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode("latin-1")


def test_pdf(read_files):
    first = [
        "/R 18 Tf (Sheaf theory) Tj",
        "/B 10 Tf (De\xaenition 1.1 ) Tj /R 10 Tf (A ) Tj /B 10 Tf (\xafat module ) Tj /R 10 Tf (over ) Tj "
        "/I 10 Tf (R ) Tj /R 10 Tf (is a set-) Tj",
        "(valued functor, and every set-valued func-) Tj",
        "(tor gives a cate-) Tj",
        "(1) Tj",
    ]
    later = [
        [f"/R 10 Tf ({number} Running head) Tj", f"({text}) Tj", "(That is all.) Tj"]
        for number, text in ((2, "gory of modules."), (3, "It is small."))
    ]
    reading = read_files({"a.pdf": pdf_of([first, *later])})
    assert reading.only.title == "Sheaf theory"
    assert reading.only.body == (
        "A flat module over $R$ is a set-valued functor, and every set-valued functor gives a category of modules. "
        "That is all. It is small. That is all."
    )
    assert reading.marked("emphasis") == [("flat module", "")]
    assert len(reading.marked("definition")) == 1


@pytest.mark.parametrize(("content", "complaint"), [(b"%PDF-1.4 cut", "not a PDF that can"), (pdf_of([[]]), "OCR")])
def test_a_pdf_without_text_says_why(read_files, content, complaint):
    assert complaint in read_files({"a.pdf": content}).complaints
