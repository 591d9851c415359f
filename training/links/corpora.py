"""The corpora that the linker learns from, and what a build of each hands to it. None of them is a test set."""

import gzip
import json
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import kg.knowledge.stages
from kg.model.records import Concept
from training.held_out import INSPEC_TESTS

STACKS = {
    "topology": ("topology", "sets"),
    "algebra": ("fields", "brauer", "dpa", "smoothing"),
    "geometry": ("varieties", "curves"),
    "categories": ("categories", "homology"),
}
NAMES = (*STACKS, "planetmath", "arxiv", "nlab", "inspec")


def linker_input(name: str, data: Path) -> tuple[Sequence[Concept], Mapping[str, Sequence[str]]]:
    """The entries and their neighbours, from a default build of one of `NAMES`."""
    with TemporaryDirectory() as scratch, patch("kg.knowledge.links.stage.link", return_value={}) as link:
        kg.build(_source(name, data, Path(scratch)), Path(scratch, "graph"), data=data, jobs=1)
    return link.call_args.args[:2]


def _source(name: str, data: Path, scratch: Path) -> Path:
    if name == "planetmath":
        return data / "planetmath" / "18"
    if name in STACKS:
        with tarfile.open(data / "stacks.tar.xz") as archive:
            wanted = [f"stacks/{chapter}.tex" for chapter in STACKS[name]]
            archive.extractall(scratch, (member for member in archive if member.name in wanted), filter="data")
        return scratch / "stacks"
    texts: Iterable[str]
    if name == "arxiv":
        texts = (
            gzip.decompress((data / "arxiv-definitions/definitions-CT-all.txt.gz").read_bytes())
            .decode()
            .split("\n")[::6]
        )
    elif name == "nlab":
        texts = (data / "nlab/nlab_examples.csv").read_text(encoding="utf-8").splitlines()[::12]
    else:
        records = (data / "background/inspec.jsonl").read_text(encoding="utf-8").splitlines()
        texts = (json.loads(record)["text"] for record in records[INSPEC_TESTS::2])
    lines = (json.dumps({"id": str(number), "text": text}) + "\n" for number, text in enumerate(texts) if text.strip())
    (scratch / "corpus.jsonl").write_text("".join(lines))
    return scratch / "corpus.jsonl"
