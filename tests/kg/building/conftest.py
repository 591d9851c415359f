import json
import random
from importlib.resources import files

import pytest


@pytest.fixture(scope="session")
def records():
    """Enough text for several batches: the sample's sentences, shuffled into new documents."""
    lines = files("kg").joinpath("sample/abstracts.jsonl").read_text(encoding="utf-8").splitlines()
    sentences = [part.rstrip(".") + "." for line in lines for part in json.loads(line)["text"].split(". ")]
    shuffle = random.Random(0)
    return [{"id": f"d{number}", "text": " ".join(shuffle.sample(sentences, 25))} for number in range(170)]


@pytest.fixture(scope="session")
def write_corpus():
    def write(path, records):
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def triples_of():
    def read(folder):
        return (folder / json.loads((folder / "mathkg.json").read_text())["triples"]).read_bytes()

    return read


@pytest.fixture(scope="session")
def corpus(records, write_corpus, tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "corpus.jsonl", records)


@pytest.fixture(scope="session")
def built(corpus, tmp_path_factory):
    """The corpus, built in one process."""
    import kg

    folder = tmp_path_factory.mktemp("built") / "graph"
    kg.build(corpus, folder, jobs=1)
    return folder
