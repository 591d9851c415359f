import json

import pytest

import kg
from extractors.protocol import Term
from extractors.termhood import Termhood

# Model-written, like the lists below.
TEXTS = [
    "Every monad has a Kleisli category and induces an adjunction between two categories.",
    "A sheaf on a topos has a Kan extension along each functor that we meet.",
    "The coffee break follows the limit and the colimit in the programme.",
]
LISTS = {
    "author": ["Monads", "sheaves", "Kan extension", "topos", "quantum gravity"],
    "nlab": ["monad", "topos", "functor", "limit"],
    "nps": ["Kan extensions", "coffee break"],
}


class Chosen(Termhood):
    """Finds phrases as the default does, and keeps four."""

    name = "chosen"
    informed_by = frozenset({"nps"})

    def select(self, tally):
        return [
            Term("monad", 0.9, "", 0.9, True),
            Term("sheaf", 0.8, "", 0.2),
            Term("adjunction", 0.7, "", 0.8, True),
            Term("coffee break", 0.6, "", 0.1),
        ]


@pytest.fixture(scope="session")
def build_small(tmp_path_factory):
    """Builds three sentences, with lists given as their lines."""

    def build(references, imports, texts=TEXTS, **options):
        folder = tmp_path_factory.mktemp("small")

        def saved(name, lines):
            (folder / name).write_text("\n".join(lines), encoding="utf-8")
            return folder / name

        return kg.build(
            saved("corpus.jsonl", [json.dumps({"id": f"d{n}", "text": text}) for n, text in enumerate(texts)]),
            folder / "graph",
            references={name: saved(f"list-{name}.txt", lines) for name, lines in references.items()},
            import_terms={name: saved(f"run-{name}.txt", lines) for name, lines in imports.items()},
            curation=saved("curation.csv", ["term,action", "coffee break,reject"]),
            **{"extractors": [Chosen()], "jobs": 1, "flag_below": 0} | options,
        )

    return build


@pytest.fixture(scope="session")
def small(build_small):
    """Small enough to count by eye: "coffee break" is flagged, and "quantum gravity" is not in the corpus."""
    return build_small(LISTS, {"other": ["functors", "colimit", "monad", "unicorn"], "idle": ["unicorn"]})
