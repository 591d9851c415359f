"""The structure that any reader can build."""

from extractors.language import load
from kg.model.document import Document
from kg.model.structure import Target
from kg.sources.pointers import Anchor, pointer
from kg.sources.prose import Prose
from kg.sources.sections import documents


def write_block(prose, kind, text, label="", **about):
    prose.open_block(kind, **about)
    if label:
        prose.label(label)
    prose.add(text)
    prose.close_block()


def write_heading(prose, title, level, number):
    start = prose.length
    prose.add(title)
    prose.heading(start, level, number)


def test_a_reference_reads_as_it_prints_wherever_its_label_is():
    prose = Prose()
    for label, style in [("a", "number"), ("a", "heading"), ("a", "name"), ("far", "bracketed"), ("none", "number")]:
        prose.refer(label, style)
        prose.add("; ")
    prose.add("end.", "a.md", 100)
    write_block(prose, "theorem", "It is full.", "a", word="Lemma", number="4.2", name="Yoneda")
    body = prose.finish({"far": Anchor("7", target=Target("block", 3, "other.md"))}.get)
    assert body.text == "4.2; Lemma 4.2; Yoneda; (7); ??; end.\n\nYoneda\n\nIt is full."
    assert [each.target for each in body.structure.references] == [
        *[Target("block", 1)] * 3,
        Target("block", 3, "other.md"),
        None,
    ]
    assert body.origins == ((body.text.index("end"), "a.md", 100),)


def test_a_proof_belongs_to_its_statement_or_to_none():
    prose = Prose()
    write_block(prose, "theorem", "A.", "a", name="Snake lemma")
    write_block(prose, "theorem", "B.")
    write_block(prose, "remark", "Nice.")
    for name in ("", "", f"Proof of Theorem {pointer('a')}", "Proof of the snake lemma", "Proof of something else"):
        write_block(prose, "proof", "Clear.", name=name)
    proved = [block.proves and block.proves.serial for block in prose.finish().structure.blocks[3:]]
    assert proved == [2, None, 1, 1, None]


def test_a_long_work_keeps_order_numbers_nesting_and_lines():
    source = "one\ntwo\nthree"
    prose = Prose()
    prose.source("a.md", source)
    write_heading(prose, "Sites", 0, "1")
    write_heading(prose, "Covers", 1, "1.1")
    prose.add("three", "a.md", source.index("three"))
    write_block(prose, "definition", "A cover is a sieve.")
    write_heading(prose, "Topoi", 0, "2")
    prose.add("Logic.")
    parts = list(documents(Document("a.md", "", "Book"), prose.finish()))
    assert [(part.position, part.number, part.title, part.work_title) for part in parts] == [
        (0, "", "Book", "Book"),
        (1, "1", "Sites", "Book"),
        (2, "1.1", "Covers", "Book"),
        (3, "2", "Topoi", "Book"),
    ]
    covers = parts[2]
    assert covers.place(0) == ("a.md", 8, 3, None)
    assert covers.structure.sections[0].within == Target("section", 1)
    assert covers.structure.block_at(covers.body.index("sieve")).within == Target("section", 2)


def test_a_citation_is_one_token_that_ends_no_sentence():
    prose = Prose()
    prose.add("A flat [")
    prose.cite("Mac Lane 1971, Ch. IV. Adjoint functors")
    prose.add("] module is free. So it is.")
    (document,) = documents(Document("a", ""), prose.finish())
    [(tokens, _)] = load().tag([document.text()])
    assert (tokens.words[3], tokens.keys[3]) == ("Mac Lane 1971, Ch. IV. Adjoint functors", "#")
    assert list(map(len, tokens.sentences)) == [9, 4]
