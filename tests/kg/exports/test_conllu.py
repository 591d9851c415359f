import io

from kg.building.workers import spread
from kg.exports.conllu import SCHEME, write_conllu


def blocks(documents):
    out = io.StringIO()
    write_conllu(documents, out)
    *sentences, rest = out.getvalue().split("\n\n")
    assert rest == ""
    return [sentence.splitlines() for sentence in sentences]


def test_a_sentence():
    assert blocks([("urn:d", [("urn:s", "Functors preserve isomorphisms.")])]) == [
        [
            f"# deprel_scheme = {SCHEME}",
            "# newdoc id = urn:d",
            "# sent_id = s",
            "# sent_iri = urn:s",
            "# text = Functors preserve isomorphisms.",
            "1\tFunctors\tfunctor\tNOUN\tNNS\t_\t2\tnsubj\t_\t_",
            "2\tpreserve\tpreserve\tVERB\tVBP\t_\t0\troot\t_\t_",
            "3\tisomorphisms\tisomorphism\tNOUN\tNNS\t_\t2\tdobj\t_\tSpaceAfter=No",
            "4\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_",
        ]
    ]


def test_awkward_sentences_stay_one_tree_each():
    texts = ["Let $f :\tA \\to\n B$ be (co)continuous. It is. So.", " ", "# an odd $ sign", "another $\u2028one"]
    written = blocks([("urn:empty", []), ("urn:d", [(f"urn:s{i}", text) for i, text in enumerate(texts)])])
    assert written[0][1] == "# newdoc id = urn:d"
    for lines, text in zip(written, filter(str.strip, texts), strict=True):
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        assert all(len(row) == 10 and all(row) and 0 <= int(row[6]) <= len(rows) for row in rows)
        assert [row[7] for row in rows if row[6] == "0"] == ["root"]
        rebuilt = "".join(row[1] + " " * (row[9] == "_") for row in rows).strip()
        assert rebuilt == " ".join(text.split())
        assert f"# text = {rebuilt}" in lines


def test_other_processes_give_the_same_file(monkeypatch):
    monkeypatch.setattr("kg.exports.conllu.BATCH_CHARACTERS", 30)
    documents = [(f"urn:d{i}", [(f"urn:s{i}", f"There are {i} monads.")]) for i in range(14)]
    here, there = io.StringIO(), io.StringIO()
    write_conllu(documents, here)
    write_conllu(documents, there, spread)
    assert here.getvalue() == there.getvalue()
