r"""How many of the terms that authors mark as defined get a definition in a real build, with and without the markup.

    python benchmarks/definitions.py [leinster] [stacks] [--misses]

The marked terms are Leinster's `\demph{…}` and the `{\it …}` inside the Stacks project's definition environments.
One is found if a name of a concept with a definition contains its words. The data is read from MATHKG_DATA.
"""

import argparse
import json
import os
import re
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import kg
from extractors.identity import term_key
from extractors.identity.formulas import FORMULA
from extractors.language.words import split_words
from kg.sources import read

# The rules were tuned on other chapters.
STACKS_CHAPTERS = ("brauer", "curves", "derived", "etale", "groupoids", "properties", "schemes", "spaces", "stacks")

_DEFINED = "SELECT ?concept { ?definition <https://w3id.org/mathkg/ontology#defines> ?concept }"
_GROUP = r"((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)"
_MARKED = re.compile(rf"(?:\\demph\{{|\{{\\it\s){_GROUP}\}}")
_EMPHASIS = re.compile(r"\\(?:demph|emph)(?=\{)|(?<=\{)\\(?:it|em)\s")
_INDEX = re.compile(rf"\\index\{{{_GROUP}\}}")
_COMMENT = re.compile(r"%.*\n[ \t]*")
_DEFINITION = re.compile(r"\\begin\{definition\}.*?\\end\{definition\}", re.DOTALL)
_DANGLING = re.compile(r"(?:(?:^| )(?:of|in|on|over|at|to|for|from|with|by|along|between|is|has|relative))+$")


def leinster(data: Path) -> tuple[dict[str, str], list[str]]:
    """The work's files by name, and its marked phrases."""
    files = {path.name: path.read_text() for path in sorted((data / "leinster").glob("*.tex"))}
    return files, [phrase for name in files if name != "macros.tex" for phrase in _MARKED.findall(files[name])]


def stacks(data: Path) -> tuple[dict[str, str], list[str]]:
    wanted = {f"{chapter}.tex" for chapter in (*STACKS_CHAPTERS, "preamble")}
    files = {}
    with tarfile.open(data / "stacks.tar.xz") as archive:
        for member in archive:
            if (name := Path(member.name).name) in wanted and (file := archive.extractfile(member)):
                files[name] = file.read().decode()
    blocks = (block for source in files.values() for block in _DEFINITION.findall(source))
    return files, [phrase for block in blocks for phrase in _MARKED.findall(block)]


def marked_key(phrase: str) -> str:
    """The key of a marked phrase's first run of words: "fpqc covering of $X$" marks "fpqc covering"."""
    runs: list[list[str]] = [[]]
    for word in split_words(_INDEX.sub("", _COMMENT.sub("", phrase)))[0]:
        if FORMULA.fullmatch(word):
            runs.append([])
        else:
            runs[-1].append(word)
    keys = (_DANGLING.sub("", term_key(" ".join(run))) for run in runs)
    return re.sub("^(?:is|has) ", "", next(filter(None, keys), ""))


def versions(files: dict[str, str], folder: Path) -> Iterator[tuple[str, Path]]:
    """The work as written, without emphasis and index entries, and as bare text without its environments either."""
    yield "as written", _saved(files, folder / "written", str)
    yield "terms unmarked", _saved(files, folder / "unmarked", _unmarked)
    documents = read([folder / "written"], data=folder, on_problem=lambda problem: None)
    records = ({"id": each.id, "title": each.title, "text": each.body} for each in documents)
    (folder / "bare.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
    yield "no markup at all", folder / "bare.jsonl"


def _unmarked(source: str) -> str:
    keep = re.compile(r"\\(?:re)?newcommand")
    lines = _INDEX.sub("{}", source).splitlines(keepends=True)
    return "".join(line if keep.match(line) else _EMPHASIS.sub("", line) for line in lines)


def _saved(files: dict[str, str], folder: Path, change: Callable[[str], str]) -> Path:
    folder.mkdir()
    for name, source in files.items():
        (folder / name).write_text(change(source))
    return folder


def main() -> None:
    works = {"leinster": leinster, "stacks": stacks}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("works", nargs="*", default=list(works), metavar="WORK")
    parser.add_argument("--misses", action="store_true", help="list the marked terms that have no definition")
    arguments = parser.parse_args()
    for work in arguments.works:
        files, phrases = works[work](Path(os.environ["MATHKG_DATA"]))
        marked = sorted(set(map(marked_key, phrases)) - {""})
        with tempfile.TemporaryDirectory() as folder:
            for version, source in versions(files, Path(folder)):
                graph = kg.build(source, Path(folder, version), jobs=1)
                iris = {row["concept"] for row in graph.query(_DEFINED)}
                concepts = [concept for concept in graph.terms() if concept.iri in iris]
                defined = [f" {term_key(name)} " for concept in concepts for name in (concept.label, *concept.synonyms)]
                missed = [key for key in marked if not any(f" {key} " in label for label in defined)]
                found = len(marked) - len(missed)
                print(
                    f"{work}, {version}: {found} of {len(marked)}, {found / len(marked):.2f} ({len(concepts)} defined)"
                )
                if arguments.misses:
                    print("   ", "; ".join(missed))


if __name__ == "__main__":
    main()
