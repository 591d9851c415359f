"""The figures of docs/concepts.md and docs/claims.md. The data is read from MATHKG_DATA.

python -m benchmarks.knowledge [wiki] [senses] [categories] [rings]
python -m benchmarks.knowledge --sample SEED    # the lists that were labelled, to read again
"""

import argparse
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import kg
from benchmarks.judges import defcheck, factcheck, sensecheck
from extractors.identity import term_key

DATA = Path(os.environ.get("MATHKG_DATA", "")).resolve()
MIX = [DATA / "planetmath", DATA / "planetmath-more"]
FACTS: dict[str, tuple[list[Path | str], str]] = {
    "categories": (["tac", "nlab", DATA / "leinster", DATA / "planetmath/18"], "catdat"),
    "rings": ([DATA / "stacks.tar.xz"], "dart"),
}
MERGES = """SELECT DISTINCT ?name ?concept ?reason {
  [] rdf:predicate mk:synonymOf ; rdf:subject/skos:prefLabel ?name ; rdf:object/skos:prefLabel ?concept ;
    mk:reason ?reason }"""
SPLITS = """SELECT ?name ?one ?other ?definition ?otherDefinition {
  ?a mk:homonym ?b ; skos:prefLabel ?name ; mk:qualifier ?one . ?b mk:qualifier ?other .
  FILTER (?one < ?other && STR(?one) != "other uses" && STR(?other) != "other uses")
  OPTIONAL { ?a skos:definition ?definition } OPTIONAL { ?b skos:definition ?otherDefinition } }"""
CLAIMS = """SELECT ?subject ?claim ?object ?confidence (EXISTS { ?e mk:given [] } AS ?conditional) ?text {
  VALUES (?property ?claim) {
    (skos:broader "is") (mk:notBroader "need not be") (mk:has "has") (mk:instanceOf "is one") (mk:notInstanceOf "is no")
    (mk:equivalentTo "is equivalent to") (mk:leftAdjointTo "is left adjoint to") (mk:preserves "preserves")
    (mk:generalizes "generalizes") }
  ?e rdf:predicate ?property ; rdf:subject/skos:prefLabel ?subject ; rdf:object/skos:prefLabel ?object ;
    mk:confidence ?confidence .
  OPTIONAL { ?e prov:hadPrimarySource/nif:anchorOf ?text } }"""


def built(sources: list[Path | str], folder: Path, data: Path = DATA) -> str:
    kg.build(sources, folder, data=data)
    return str(folder)


def without_wikidata(folder: Path) -> Path:
    """A data folder whose extract has no items, so that the shipped one is not used either."""
    (folder / "wikidata").mkdir(parents=True, exist_ok=True)
    (folder / "wikidata/extract.nt").touch()
    for name in ("tac", "nlab"):
        if not (folder / name).exists():
            (folder / name).symlink_to(DATA / name)
    return folder


def figures(names: list[str], scratch: Path) -> Iterator[str]:
    if "wiki" in names:
        found, _ = defcheck.check(built([DATA / "wiki/pages.tar.xz"], scratch / "wiki"), DATA / "wiki/links.jsonl")
        yield "wiki: " + " ".join(f"{name}={found[name]:.3f}" for name in ("precision", "recall", "f1"))
    if "senses" in names:
        found, _ = sensecheck.check(built([*MIX], scratch / "mix"), Path(sensecheck.__file__).with_name("senses.toml"))
        yield "senses: " + " ".join(f"{name}={value:.3f}" for name, value in found.items())
    for name in (each for each in FACTS if each in names):
        sources, judge = FACTS[name]
        database = factcheck.Database(DATA / judge / "facts.json")
        for note, data in (("", DATA), (" without Wikidata", without_wikidata(scratch / "data"))):
            counts, claims = factcheck.check(built(sources, scratch / name, data), database)
            yield f"{name}{note}: {factcheck.summary(counts)}"
            yield from (f"  {claim}" for claim in claims if claim.startswith("False"))


def samples(seed: int, scratch: Path) -> Iterator[str]:
    def drawn(title: str, rows: list[dict], size: int) -> Iterator[str]:
        lines = sorted(" | ".join(str(cell)[:200] for cell in row.values() if cell is not None) for row in rows)
        yield f"\n# {title}: {min(size, len(lines))} of {len(lines)}"
        yield from random.Random(seed).sample(lines, min(size, len(lines)))

    mix, tac = kg.open(built([*MIX], scratch / "mix")), kg.open(built(["tac"], scratch / "tac"))
    algebra = kg.open(built([DATA / "planetmath/20", DATA / "planetmath-more"], scratch / "algebra"))
    yield from drawn("Merges in PlanetMath", list(mix.query(MERGES)), 100)
    yield from drawn("Pairs of senses in PlanetMath", list(mix.query(SPLITS)), 100)
    defined = sorted((term for term in tac.terms() if term.definition), key=lambda term: (-term.documents, term.label))
    yield from drawn("TAC's commonest definitions", [{0: each.label, 1: each.definition} for each in defined[:30]], 30)
    yield from drawn("Claims from TAC's text", [row for row in tac.query(CLAIMS) if row["text"]], 100)
    kinds = [row for row in algebra.query(CLAIMS) if row["claim"] == "is" and not row["conditional"]]
    kinds = [row for row in kinds if not {*term_key(row["object"]).split()} <= {*term_key(row["subject"]).split()}]
    yield from drawn("Broader edges in PlanetMath's classes 06, 13 and 20 that do not repeat the name", kinds, 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["wiki", "senses", *FACTS])
    parser.add_argument("--sample", type=int, metavar="SEED")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        lines = (
            figures(options.names, Path(scratch)) if options.sample is None else samples(options.sample, Path(scratch))
        )
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    main()
